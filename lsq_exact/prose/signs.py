"""What earns and loses credit for each kind of answer, read from rubrics/*.toml."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import KINDS, Kind
from lsq_exact.prose.runs import Scope
from lsq_exact.prose.vocabulary import table


@dataclass(frozen=True)
class Rule:
    """Something that an answer may say, how to recognise it, and what to reply."""

    signs: Sequence[str]  # patterns, any one of which is enough
    within: Scope  # how much text one pattern may span
    description: str = ""
    faint_signs: Sequence[str] = ()  # enough to name the fault in an answer that is wrong anyway
    unless: Sequence[str] = ()  # patterns that cancel a sign in the same stretch of text
    excused: Sequence[str] = ()  # circumstances in which the rule does not apply
    reply: Sequence[str] = ()  # sentences, each used only if the facts that it names are known


@dataclass(frozen=True)
class Rubric:
    title: str
    quantity: str
    hints: tuple[str, str]  # the idea; a sentence with blanks
    idea: Rule
    required: Mapping[str, Rule]
    forbidden: Mapping[str, Rule]
    other_ideas: tuple[Rule, ...]  # wrong, though not among the named misreadings
    doubts: tuple[Rule, ...]  # these hold back the credit for an answer that is otherwise sound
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
    rules = table(kind, folder="rubrics")
    return Rubric(
        title=rules["title"],
        quantity=rules["quantity"],
        hints=(rules["hint"], rules["frame"]),
        idea=_rule(rules["idea"], "clause"),
        required={key: _rule(rule, "answer") for key, rule in rules["elements"].items()},
        forbidden={key: _rule(rule, "clause") for key, rule in rules["misreadings"].items()},
        other_ideas=tuple(_rule(rule, "clause") for rule in rules.get("other-ideas", ())),
        doubts=tuple(_rule(rule, "clause") for rule in rules.get("doubts", ())),
        unclear=_rule(rules["unclear"], "answer"),
    )


def _rule(given: Mapping[str, Any], within: Scope) -> Rule:
    return Rule(**{"within": within, **given})
