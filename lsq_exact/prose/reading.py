"""An answer read through every step, ready to be asked what it says."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from lsq_exact.prose.clauses import with_clauses
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.keyword_lists import is_salad
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.patterns import Passage
from lsq_exact.prose.roles.associations import NEAR_ZERO
from lsq_exact.prose.roles.passes import with_all_roles
from lsq_exact.prose.runs import Run, Scope, passage, split, where
from lsq_exact.prose.signs import Rule
from lsq_exact.prose.stance import with_stance


class Reading(NamedTuple):
    mentions: Run
    stretches: Mapping[Scope, list[tuple[Run, Passage]]]
    circumstances: frozenset[str]
    is_salad: bool

    def excuses(self, rule: Rule) -> bool:
        return not self.circumstances.isdisjoint(rule.excused)

    @property
    def is_unfamiliar(self) -> bool:
        """Mostly words that the tutor does not know: another language, as a rule."""
        return len(where(self.mentions, "UNKNOWN")) > max(4, len(self.mentions) * 3 // 5)

    def find(self, rule: Rule, faintly: bool = False) -> Run:
        """The first stretch of the answer that shows one of the rule's signs; empty if none."""
        signs = rule.faint_signs if faintly else rule.signs
        for run, words in () if self.excuses(rule) else self.stretches[rule.within]:
            sign = next(filter(words.shows, signs), None)
            if sign and not any(map(words.shows, rule.unless)):
                clauses = {run[index].clause for index in words.marked(sign)}
                return [mention for mention in run if mention.clause in clauses]
        return []


def read(kind: Kind, text: str, context: Context) -> Reading:
    found = find_mentions(text, context)
    mentions = with_all_roles(with_stance(with_clauses(found)), kind, context)
    stretches = {
        scope: [(run, passage(run)) for run in split(mentions, scope)] for scope in get_args(Scope)
    }
    return Reading(mentions, stretches, _circumstances(context), is_salad(found))


def _circumstances(context: Context) -> frozenset[str]:
    size = abs(context.value)
    holding = {
        "randomised": context.design == "randomised",
        "zero": size == 0,
        "near-zero": size < NEAR_ZERO,
        "one": size == 1,
    }
    return frozenset(name for name, holds in holding.items() if holds)
