"""An answer read through every step, ready to be asked what it says."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from lsq_exact.prose.clauses import Run, by_clause, by_sentence, read_clauses
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.mentions import find_mentions
from lsq_exact.prose.patterns import Passage
from lsq_exact.prose.roles.associations import NEAR_ZERO, read_correlation
from lsq_exact.prose.roles.points import read_intercept, read_s
from lsq_exact.prose.roles.rates import read_slope
from lsq_exact.prose.roles.shares import read_r2
from lsq_exact.prose.rubric import Rule, Scope
from lsq_exact.prose.salad import is_salad
from lsq_exact.prose.stance import with_stance

_ROLE_READERS: Mapping[Kind, Callable[[Run, Context], Run]] = {
    "r2": read_r2,
    "slope": read_slope,
    "intercept": read_intercept,
    "correlation": read_correlation,
    "s": read_s,
}


class Reading(NamedTuple):
    mentions: Run
    stretches: Mapping[Scope, list[tuple[Run, Passage]]]
    circumstances: frozenset[str]
    is_salad: bool

    def excuses(self, rule: Rule) -> bool:
        return not self.circumstances.isdisjoint(rule.excused)

    def find(self, rule: Rule, faintly: bool = False) -> Run:
        """The first stretch of the answer that shows one of the rule's signs; empty if none."""
        signs = rule.faint_signs if faintly else rule.signs
        for run, passage in () if self.excuses(rule) else self.stretches[rule.within]:
            if any(map(passage.shows, signs)) and not any(map(passage.shows, rule.unless)):
                return run
        return []


def read(kind: Kind, text: str, context: Context) -> Reading:
    found = find_mentions(text, context)
    mentions = _ROLE_READERS[kind](with_stance(read_clauses(found)), context)
    runs: dict[Scope, list[Run]] = {
        "clause": by_clause(mentions),
        "sentence": by_sentence(mentions),
        "answer": [mentions],
    }
    stretches = {
        scope: [(run, Passage([mention.tags for mention in run])) for run in runs[scope]]
        for scope in runs
    }
    return Reading(mentions, stretches, _circumstances(context), is_salad(found))


def _circumstances(context: Context) -> frozenset[str]:
    size = abs(context.value)
    holding = {
        "randomised": context.design == "randomised",
        "zero": size == 0,
        "near-zero": size < NEAR_ZERO,
        "perfect-fit": size == 1,
        "r-equals-r2": size in (0, 1),
    }
    return frozenset(name for name, holds in holding.items() if holds)
