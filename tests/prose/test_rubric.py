"""A slip in a TOML file would fail silently, so the files are checked against each other."""

import re
from pathlib import Path
from string import Formatter

import pytest

import lsq_exact.prose
from lsq_exact.prose.context import KINDS
from lsq_exact.prose.signs import rubric
from lsq_exact.prose.vocabulary import table

PACKAGE = Path(lsq_exact.prose.__file__).parent
CUES = [
    group for file in PACKAGE.glob("cues/*.toml") for group in table(file.stem, "cues").values()
]
CONCEPTS = {*table("grammar"), *table("statistics")}
# The tags whose names the code puts together.
COMPOSED = {"OF_X", "OF_Y", "PLAIN", "PERCENT", "ODDS", "ABOUT", "ABOVE", "BELOW", "STOP", "PAUSE"}


def rules(kind):
    r = rubric(kind)
    return [
        r.idea,
        r.unclear,
        *r.required.values(),
        *r.forbidden.values(),
        *r.other_ideas,
        *r.doubts,
    ]


def tags(text):
    return {tag.removeprefix("NOT_") for tag in re.findall(r"\b[A-Z][A-Z_0-9]*\b", text)}


def tags_in_patterns():
    patterns = [
        p for k in KINDS[:5] for r in rules(k) for p in (*r.signs, *r.faint_signs, *r.unless)
    ]
    patterns += [pattern for group in CUES for cue in group.values() for pattern in cue]
    return tags(" ".join([*patterns, str(table("shapes"))]))


def tags_in_code():
    source = "".join(file.read_text(encoding="utf-8") for file in PACKAGE.rglob("*.py"))
    return tags(" ".join(re.findall(r'"([A-Z_0-9 ]+)"', source)))


def test_every_tag_in_a_pattern_is_defined():
    defined = CONCEPTS.union(*CUES) | tags_in_code() | COMPOSED
    assert tags_in_patterns() - defined == set()


def test_every_concept_and_cue_is_used():
    assert CONCEPTS.union(*CUES) - tags_in_patterns() - tags_in_code() == set()


@pytest.mark.parametrize("kind", KINDS[:5])
def test_replies_name_only_facts_that_exist(kind):
    facts = "x y n on_line observational range_without_zero r2 r slope intercept s mean_y"
    sentences = [sentence for rule in rules(kind) for sentence in rule.reply]
    named = {name for sentence in sentences for _, name, _, _ in Formatter().parse(sentence)}
    assert named <= {None, *facts.split()}


@pytest.mark.parametrize("kind", KINDS[:5])
def test_every_key_is_described_and_answered(kind):
    keyed = [*rubric(kind).required.values(), *rubric(kind).forbidden.values()]
    assert all(rule.description and rule.reply for rule in keyed)
    assert "wrong-value" in rubric(kind).misreadings
    assert "___" in rubric(kind).hints[1]
