"""Whether an answer follows from the student's own earlier ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, product

from lsq_exact.exact.values import Real, negate, sign
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.carrying import (
    MOST_OPTIONS,
    Carried,
    Earlier,
    Source,
    carried_values,
    combined,
)
from lsq_exact.marking.figures import (
    AGREEMENTS,
    Agreement,
    Figure,
    agreement,
    entries,
    joint_agreement,
)
from lsq_exact.marking.typed_number import Reading

_OFTEN_ROUNDED = "mean_x mean_y sxx sxy syy sd_x sd_y slope intercept sse r r2 s se_slope".split()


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
    if answer.reading.fault:
        return []
    matches = []
    for chosen in _candidates(answer, combined(earlier, _shown_in_working(answer))):
        values = entries(*(each.value for each in chosen))
        sources = frozenset(source for each in chosen for source in each.sources)
        if sources and (agreed := joint_agreement(answer.figures, values)):
            matches.append(Following(agreed, values, sources, any(each.barred for each in chosen)))
    return sorted(matches, key=_preference)


def hidden_digits(ways: Sequence[Following]) -> list[tuple[Real, ...]]:
    """What the calculator may have shown: likeliest if it kept full digits throughout, or never."""
    ordered = sorted(
        (way for way in ways if not way.barred),
        key=lambda way: sum(source.as_typed for source in way.sources),
    )
    distinct = list(dict.fromkeys(way.values for way in ordered))
    return distinct[:3] + distinct[3:][-1:]


def _shown_in_working(answer: Answer) -> Earlier:
    """In `20 − 2.24 × 6.5 = 5.44` the rounded slope is written down too."""
    problem = answer.problem
    shown: dict[str, tuple[Carried, ...]] = {}
    for figure in answer.reading.operands:
        for name in _OFTEN_ROUNDED:
            for true in entries(problem.sheet[name]) if name != answer.name else ():
                signed = figure if sign(true) >= 0 else replace(figure, value=negate(figure.value))
                if agreement(signed, true) == "rounded":
                    own = Answer(problem, name, "", Reading((signed,)), (true,))
                    shown.update(own.held((true,), mistaken=False))
    return shown


def _preference(match: Following) -> tuple[bool, int, int]:
    return not match.earns_credit, AGREEMENTS.index(match.agreed), len(match.sources)


def _candidates(answer: Answer, earlier: Earlier) -> Iterator[Sequence[Carried]]:
    problem, name = answer.problem, answer.name
    if name != "line":
        # Such as a slope copied from the line, or SST from Syy.
        restated = [o for o in earlier.get(name, ()) if all(s.name != name for s in o.sources)]
        place = answer.figures[0].place if answer.figures[0].place < 0 else None
        yield from ([each] for each in (*restated, *carried_values(problem, name, earlier, place)))
        return

    def options(part: str, figure: Figure, earlier: Earlier) -> list[Carried]:
        worked = (Carried(problem.sheet[part]), *carried_values(problem, part, earlier))
        near = (
            o for o in (*earlier.get(part, ()), *worked) if agreement(figure, *entries(o.value))
        )
        return list(islice(near, MOST_OPTIONS))

    # The line's intercept may have been worked from the slope as the line itself rounds it.
    intercept, slope = answer.figures
    own_slope = replace(answer, name="slope", reading=Reading((slope,))).held(mistaken=False)
    intercepts = options("intercept", intercept, earlier)
    intercepts += options("intercept", intercept, {**earlier, **own_slope})
    yield from product(intercepts, options("slope", slope, earlier))
