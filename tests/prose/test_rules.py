"""A misspelt tag or key would fail silently, so the rules are checked against each other."""

import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import lsq_exact.prose
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.rubric import rubric
from lsq_exact.prose.vocabulary import table

PACKAGE = Path(lsq_exact.prose.__file__).parent
CUES = [group for f in PACKAGE.glob("cues/*.toml") for group in table(f.stem, "cues").values()]
DEFINED = {*table("grammar"), *table("statistics")}.union(*CUES)
TAGGING = (
    "mentions",
    "other_variables",
    "read_sentence",
    "stance",
    "shares",
    "ranges",
    "referents",
)
# The tags whose names the code puts together.
COMPOSED = {"OF_X", "OF_Y", "X_UNIT", "Y_UNIT", "GROUP_0", "GROUP_1", "STOP", "PAUSE", "OTHER"}
COMPOSED |= {"PLAIN", "PERCENT", "FRACTION", "ODDS", "ABOUT", "ABOVE", "BELOW", "Y_UP", "Y_DOWN"}


def strings(file):
    tree = ast.parse(file.read_text(encoding="utf-8"))
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]


def tags(*texts):
    found = re.findall(r"\b(?:NOT_)?([A-Z][A-Z_0-9]*)\b", " ".join(map(str, texts)))
    return {tag for tag in found if not tag.endswith("_") and tag not in ("XY", "A", "Z")}


def tags_used():
    patterns = [(r.signs, r.two_sided, r.harmless, r.foreign) for r in map(rubric, KINDS)]
    code = [strings(file) for file in PACKAGE.rglob("*.py") if file.stem != "word_forms"]
    return tags(*patterns, *code, *(list(group.values()) for group in CUES))


def test_every_tag_in_a_pattern_is_defined():
    files = [file for file in PACKAGE.rglob("*.py") if file.stem in TAGGING]
    given = {text for file in files for text in strings(file) if text.isidentifier()}
    assert tags_used() - DEFINED - {*table("lexicon")} - given - COMPOSED == set()


def test_every_concept_and_cue_is_used():
    assert DEFINED - tags_used() == set()


@pytest.mark.parametrize("kind", KINDS)
def test_every_fault_and_doubt_has_a_reply(kind):
    source = (PACKAGE / "kinds" / f"{kind}.py").read_text(encoding="utf-8")
    keys = set(re.findall(r'(?:fault|doubt|suspicion)\(\s*"([a-z-]+)"', source))
    keys |= {key for signs in rubric(kind).signs.values() for key in signs}
    assert keys - set(rubric(kind).replies) == set()


@pytest.mark.parametrize("file", sorted(PACKAGE.glob("kinds/*.toml")), ids=lambda file: file.stem)
def test_replies_name_only_facts_that_exist(file):
    facts = "x y x_unit y_unit words relationship n on_line observational range_without_zero"
    facts += " r2 r slope intercept s mean_y"
    given = tomllib.loads(file.read_text(encoding="utf-8"))
    groups = (given.get(group, {}) for group in ("elements", "misreadings", "errors", "doubts"))
    replies = " ".join(" ".join(reply) for group in groups for reply in group.values())
    assert {name for _, name, _, _ in Formatter().parse(replies)} <= {None, *facts.split()}
