"""What earns and loses credit for each kind of answer, read from rubrics/*.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import KINDS, Kind

Scope = Literal["clause", "sentence", "answer"]


@dataclass(frozen=True)
class Rule:
    """Something that an answer may say, how to recognise it, and what to reply."""

    description: str
    signs: list[str]  # patterns, any one of which is enough
    faint_signs: list[str]  # enough to name the fault in an answer that is wrong in any case
    within: Scope  # how much text one pattern may span
    unless: list[str]  # patterns that cancel a sign in the same stretch of text
    excused: list[str]  # circumstances in which the rule does not apply
    reply: list[str]  # sentences, each used only if the facts that it names are known


@dataclass(frozen=True)
class Rubric:
    title: str
    quantity: str
    hints: tuple[str, str]  # the idea; a sentence with blanks
    idea: Rule
    required: Mapping[str, Rule]
    forbidden: Mapping[str, Rule]
    other_ideas: tuple[Rule, ...]  # wrong, though not among the named misreadings
    unclear: Rule  # near enough to the idea that a person should decide

    @property
    def elements(self) -> Mapping[str, str]:
        return {key: rule.description for key, rule in self.required.items()}

    @property
    def misreadings(self) -> Mapping[str, str]:
        return {key: rule.description for key, rule in self.forbidden.items()}


@cache
def rubric(kind: Kind) -> Rubric:
    if kind not in KINDS:
        raise InputError(f"There is no rubric for {kind!r}. Choose from {', '.join(KINDS)}.")
    path = Path(__file__).with_name("rubrics") / f"{kind}.toml"
    table = tomllib.loads(path.read_text(encoding="utf-8"))
    return Rubric(
        title=table["title"],
        quantity=table["quantity"],
        hints=(table["hint"], table["frame"]),
        idea=_rule(table["idea"], "clause"),
        required={key: _rule(rule, "answer") for key, rule in table["elements"].items()},
        forbidden={key: _rule(rule, "clause") for key, rule in table["misreadings"].items()},
        other_ideas=tuple(_rule(rule, "clause") for rule in table.get("other-ideas", ())),
        unclear=_rule(table["unclear"], "answer"),
    )


def _rule(table: Mapping[str, Any], within: Scope) -> Rule:
    optional = {key: [] for key in ("faint_signs", "unless", "excused", "reply")}
    return Rule(**{"description": "", "within": within, **optional, **table})
