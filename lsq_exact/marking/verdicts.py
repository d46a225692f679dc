"""The verdict on one answer: against the truth first, then against the student's own values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.numbers import Real, Undefined, compare, multiply, to_fraction
from lsq_exact.exact.rounding import unit
from lsq_exact.marking import messages
from lsq_exact.marking.carrying import Carried, Earlier, Source, carried_values, is_trivial, usable
from lsq_exact.marking.diagnosis import MOST_SLIPS_NAMED, Finding, matching_slips, parts
from lsq_exact.marking.figures import (
    AGREEMENTS,
    Agreement,
    Figure,
    agreement,
    as_percentage,
    entries,
    joint_agreement,
)
from lsq_exact.marking.linear import read_line
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.mishaps import long_shots, misprints
from lsq_exact.marking.reading import Reading, read_list, read_number
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES

_SHARES = ("r2", "adjusted_r2", "p")
_SAYS_UNDEFINED = re.compile(
    r"\b(undefined|not defined|does not exist|dne|nan|n/?a)\b|#DIV/0", re.IGNORECASE
)


@dataclass(frozen=True)
class Answer:
    problem: Problem
    name: str
    typed: str
    reading: Reading
    truths: tuple[Real, ...]

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.reading.figures


@dataclass(frozen=True)
class Judged:
    """A mark, and what the student may go on from."""

    mark: Mark
    held: Earlier


def read_answer(problem: Problem, name: str, typed: str) -> Answer | Mark:
    """A Mark if there is no comparing to do: it is unreadable, or the quantity is undefined."""
    results = [problem.sheet[part] for part in parts(name)]
    if isinstance(results[0], Undefined):
        if _SAYS_UNDEFINED.search(typed):
            return Mark(name, typed, "exact", f"It is undefined: {results[0].reason}.")
        return Mark(name, typed, "wrong", remedy=f"It is undefined here: {results[0].reason}.")
    truths = entries(*results)
    # Where y is itself a percentage, the % in "3.5%" is a unit.
    in_percent = name not in _SHARES and re.search("%|percent", problem.y_variable.unit)
    text = typed.replace("%", "") if in_percent else typed
    try:
        if name == "line":
            reading = read_line(text, problem, truths)
        elif QUANTITIES[name].is_column:
            reading = read_list(text, truths)
        else:
            reading = read_number(text, truths[0])
    except UnreadableError as error:
        return unreadable(name, typed, error)
    return Answer(problem, name, typed, reading, truths)


def against_truth(answer: Answer) -> Judged | None:
    agreed = None if answer.reading.fault else joint_agreement(answer.figures, answer.truths)
    if agreed is None or agreed == "coarse" or (answer.name == "n" and agreed != "exact"):
        return None
    mark = credited(answer.name, answer.typed, answer.reading, agreed)
    return Judged(mark, held(answer, answer.truths, mistaken=False))


def against_own(answer: Answer, earlier: Earlier) -> Judged | None:
    found = _best_carried(answer, earlier)
    if found is None or found[0] == "coarse":
        return None
    _, values, sources = found
    names = tuple(name for name in (*QUANTITIES, "line") if name in {s.name for s in sources})
    message, remedy = messages.carried(answer.problem, answer.name, sources)
    mark = Mark(answer.name, answer.typed, "carried", message, remedy, carried_from=names)
    return Judged(mark, held(answer, values, any(source.mistaken for source in sources)))


def refused(answer: Answer, earlier: Earlier) -> Judged:
    problem, name, reading = answer.problem, answer.name, answer.reading
    remedy = messages.remedy(problem, name, answer.figures)
    if reading.fault:
        mark = Mark(name, answer.typed, "wrong", reading.fault, remedy)
        return Judged(mark, held(answer, (), mistaken=True) if answer.figures else {})
    if mark_again := ask_again(name, answer.typed, answer.figures, answer.truths):
        return Judged(mark_again, held(answer, answer.truths, mistaken=False))
    own = {
        key: options[0].value
        for key, options in earlier.items()
        if options and options[0].sources and key not in parts(name)
    }
    slips = matching_slips(problem, name, answer.figures, own)
    findings = _ranked(
        [finding for outcome, finding in slips if outcome.direct],
        list(misprints(answer.figures, answer.truths)),
        [finding for outcome, finding in slips if not outcome.direct],
    )
    if not findings and (near := _best_carried(answer, earlier)):
        mark = Mark(name, answer.typed, "imprecise", messages.TOO_COARSE)
        return Judged(mark, held(answer, near[1], mistaken=True))
    findings = findings or _ranked(list(long_shots(problem, name, answer.figures)))
    message = messages.wrong(problem, name, reading, answer.truths, findings)
    mark = Mark(name, answer.typed, "wrong", message, remedy, tuple(f.key for f in findings))
    return Judged(mark, held(answer, slips[0][0].values if slips else (), mistaken=True))


def mark_value(name: str, typed: str, true: Real) -> Mark:
    """For a number that is none of the standard quantities."""
    try:
        reading = read_number(typed, true)
    except UnreadableError as error:
        return unreadable(name, typed, error)
    if reading.fault:
        return Mark(name, typed, "wrong", reading.fault)
    agreed = agreement(reading.figures[0], true)
    if agreed and agreed != "coarse":
        return credited(name, typed, reading, agreed)
    findings = list(misprints(reading.figures, [true]))
    wrong = Mark(
        name, typed, "wrong", messages.offered(findings), slips=tuple(f.key for f in findings)
    )
    return ask_again(name, typed, reading.figures, [true]) or wrong


def credited(name: str, typed: str, reading: Reading, agreed: Agreement) -> Mark:
    notes = messages.read_as(reading), messages.NOISE if agreed == "noise" else ""
    return Mark(
        name, typed, "exact" if agreed == "exact" else "rounded", " ".join(filter(None, notes))
    )


def ask_again(
    name: str, typed: str, figures: Sequence[Figure], truths: Sequence[Real]
) -> Mark | None:
    if name != "n" and joint_agreement(figures, truths) == "coarse":
        return Mark(name, typed, "imprecise", messages.TOO_COARSE)
    if name in _SHARES and "%" not in typed and agreement(as_percentage(figures[0]), truths[0]):
        return Mark(name, typed, "imprecise", messages.NO_PERCENT_SIGN)
    # 433.750 is over four hundred thousand in much of Europe.
    grouped = len(figures) == 1 and re.fullmatch(r"\D*[1-9]\d{0,2}\.\d{3}\D*", typed)
    if grouped and compare(multiply(figures[0].value, unit(3)), truths[0]) == 0:
        return Mark(name, typed, "unreadable", messages.POINT_OR_THOUSANDS)
    return None


def held(answer: Answer, full_digits: Sequence[Real], mistaken: bool) -> Earlier:
    """The values as typed, and as they would be with the calculator's digits kept."""
    earlier = {}
    versions = [[figure.value for figure in answer.figures], full_digits]
    for index, part in enumerate(parts(answer.name)):
        true = answer.problem.sheet[part]
        values = [_as_result(true, version, index) for version in versions if version]
        options = [
            Carried(value)
            if entries(value) == entries(true)
            else Carried(value, frozenset([Source(answer.name, value, mistaken)]))
            for position, value in enumerate(values)
            if value not in values[:position]
        ]
        earlier[part] = tuple(
            option
            for option in options
            if usable(part, option.value)
            and not (option.sources and is_trivial(part, option.value))
        )
    return earlier


def _as_result(like: Result, values: Sequence[Real], index: int) -> Result:
    return Column.of(map(to_fraction, values)) if isinstance(like, Column) else values[index]


def _best_carried(
    answer: Answer, earlier: Earlier
) -> tuple[Agreement, tuple[Real, ...], frozenset[Source]] | None:
    """The closest agreement, from the fewest earlier answers."""
    if answer.reading.fault:
        return None
    matches = [
        (agreed, values, sources)
        for values, sources in _carried(answer, earlier)
        if sources and (agreed := joint_agreement(answer.figures, values))
    ]
    return min(matches, key=lambda m: (AGREEMENTS.index(m[0]), len(m[2])), default=None)


def _carried(
    answer: Answer, earlier: Earlier
) -> Iterator[tuple[tuple[Real, ...], frozenset[Source]]]:
    problem, name = answer.problem, answer.name
    if name != "line":
        restated = [o for o in earlier.get(name, ()) if all(s.name != name for s in o.sources)]
        for carried in [*restated, *carried_values(problem, name, earlier)]:
            yield entries(carried.value), carried.sources
        return

    def options(part: str, earlier: Earlier) -> Sequence[Carried]:
        return earlier.get(part) or [
            Carried(problem.sheet[part]),
            *carried_values(problem, part, earlier),
        ]

    # The line's intercept may have been worked from the slope as the line itself rounds it.
    own_slope = held(replace(answer, name="slope", reading=Reading(answer.figures[1:])), (), False)
    intercepts = [
        *options("intercept", earlier),
        *carried_values(problem, "intercept", {**earlier, **own_slope}),
    ]
    for intercept, slope in product(intercepts, options("slope", earlier)):
        yield entries(intercept.value, slope.value), intercept.sources | slope.sources


def _ranked(*groups: list[Finding]) -> list[Finding]:
    findings: dict[str, Finding] = {}
    for finding in (finding for group in groups for finding in group):
        findings.setdefault(finding.key, finding)
    return list(findings.values())[:MOST_SLIPS_NAMED]
