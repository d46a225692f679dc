"""Whether an answer follows from the student's own earlier ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from lsq_exact.exact.numbers import Real
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.carrying import Carried, Earlier, Source, carried_values
from lsq_exact.marking.figures import AGREEMENTS, Agreement, entries, joint_agreement
from lsq_exact.marking.reading import Reading


@dataclass(frozen=True)
class Following:
    agreed: Agreement
    values: tuple[Real, ...]
    sources: frozenset[Source]
    barred: bool

    @property
    def earns_credit(self) -> bool:
        return self.agreed != "coarse" and not self.barred

    @property
    def mistaken(self) -> bool:
        return any(source.mistaken for source in self.sources)


def following(answer: Answer, earlier: Earlier) -> list[Following]:
    """Each way that it follows: first the closest agreement, from the fewest earlier answers."""
    matches = []
    for chosen in () if answer.reading.fault else _candidates(answer, earlier):
        values = entries(*(each.value for each in chosen))
        sources = frozenset(source for each in chosen for source in each.sources)
        if sources and (agreed := joint_agreement(answer.figures, values)):
            matches.append(Following(agreed, values, sources, any(each.barred for each in chosen)))
    return sorted(matches, key=_preference)


def _preference(match: Following) -> tuple[bool, int, int]:
    return not match.earns_credit, AGREEMENTS.index(match.agreed), len(match.sources)


def _candidates(answer: Answer, earlier: Earlier) -> Iterator[Sequence[Carried]]:
    problem, name = answer.problem, answer.name
    if name != "line":
        # Such as a slope copied from the line, or SST from Syy.
        restated = [o for o in earlier.get(name, ()) if all(s.name != name for s in o.sources)]
        yield from ([each] for each in (*restated, *carried_values(problem, name, earlier)))
        return

    def options(part: str) -> Sequence[Carried]:
        worked = (Carried(problem.sheet[part]), *carried_values(problem, part, earlier))
        return (*earlier.get(part, ()), *worked)

    # The line's intercept may have been worked from the slope as the line itself rounds it.
    own_slope = replace(answer, name="slope", reading=Reading(answer.figures[1:]))
    with_own_slope = {**earlier, **own_slope.held(mistaken=False)}
    intercepts = (*options("intercept"), *carried_values(problem, "intercept", with_own_slope))
    yield from product(intercepts, options("slope"))
