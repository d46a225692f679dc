"""The verdict on one answer: against the truth first, then against the student's own values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.rounding import unit
from lsq_exact.exact.values import Real, compare, multiply
from lsq_exact.marking import messages
from lsq_exact.marking.answer import SHARES, Answer
from lsq_exact.marking.carrying import Earlier
from lsq_exact.marking.copying_errors import long_shots, misprints
from lsq_exact.marking.diagnosis import MOST_SLIPS_NAMED, Finding, matching_slips
from lsq_exact.marking.figures import Agreement, Figure, agreement, as_percentage, joint_agreement
from lsq_exact.marking.following import following, hidden_digits
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.typed_number import Reading, read_number
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.quantities import QUANTITIES, parts


@dataclass(frozen=True)
class Judged:
    """A mark, and what the student may go on from."""

    mark: Mark
    held: Earlier


def against_truth(answer: Answer) -> Judged | None:
    agreed = None if answer.reading.fault else joint_agreement(answer.figures, answer.truths)
    if agreed is None or agreed == "coarse" or (answer.name == "n" and agreed != "exact"):
        return None
    mark = _credited(answer.name, answer.typed, answer.reading, agreed)
    return Judged(mark, answer.held(answer.truths, mistaken=False))


def against_own(answer: Answer, earlier: Earlier) -> Judged | None:
    ways = [way for way in following(answer, earlier) if way.earns_credit]
    if not ways:
        return None
    found = ways[0]
    used = {source.name for source in found.sources}
    names = tuple(name for name in (*QUANTITIES, "line") if name in used)
    message, remedy = messages.carried(answer.problem, answer.name, answer.figures, found.sources)
    mark = Mark(answer.name, answer.typed, Verdict.CARRIED, message, remedy, carried_from=names)
    return Judged(mark, answer.held(*hidden_digits(ways), mistaken=found.mistaken))


def refused(answer: Answer, earlier: Earlier) -> Judged:
    """For an answer that agrees with neither: ask again, or say what went wrong."""
    problem, name, figures = answer.problem, answer.name, answer.figures
    if answer.reading.fault:
        return _wrong(answer, answer.reading.fault)
    ways = following(answer, earlier)
    if again := _ask_again(name, answer.typed, figures, answer.truths):
        return Judged(again, answer.held(answer.truths, *hidden_digits(ways), mistaken=False))
    near = ways[0] if ways else None
    if near and near.barred:
        return _wrong(answer, messages.barred(problem, name, figures, near.sources))
    own = _own(answer, earlier)
    findings, full_digits = _diagnosed(answer, own)
    if near and not findings:
        mark = Mark(name, answer.typed, Verdict.IMPRECISE, messages.TOO_COARSE)
        return Judged(mark, answer.held(*hidden_digits(ways), mistaken=near.mistaken))
    findings = findings or _ranked(long_shots(problem, name, figures, own))
    message = messages.wrong(problem, name, answer.reading, answer.truths, findings)
    return _wrong(answer, message, findings, full_digits)


def mark_value(name: str, typed: str, true: Real) -> Mark:
    """For a number that is none of the straight line's quantities."""
    try:
        reading = read_number(typed, true)
    except UnreadableError as error:
        return unreadable(name, typed, error)
    if reading.fault:
        return Mark(name, typed, Verdict.WRONG, reading.fault)
    agreed = agreement(reading.figures[0], true)
    if agreed and agreed != "coarse":
        return _credited(name, typed, reading, agreed)
    findings = list(misprints(reading.figures, [true]))
    wrong = Mark(name, typed, Verdict.WRONG, messages.offered(findings), slips=_keys(findings))
    return _ask_again(name, typed, reading.figures, [true]) or wrong


def _credited(name: str, typed: str, reading: Reading, agreed: Agreement) -> Mark:
    notes = filter(None, (messages.read_as(reading), messages.NOISE if agreed == "noise" else ""))
    return Mark(
        name, typed, Verdict.EXACT if agreed == "exact" else Verdict.ROUNDED, " ".join(notes)
    )


def _wrong(
    answer: Answer, message: str, findings: Sequence[Finding] = (), full_digits: Sequence[Real] = ()
) -> Judged:
    remedy = messages.remedy(answer.problem, answer.name, answer.figures)
    mark = Mark(answer.name, answer.typed, Verdict.WRONG, message, remedy, _keys(findings))
    return Judged(mark, answer.held(full_digits))


def _ask_again(
    name: str, typed: str, figures: Sequence[Figure], truths: Sequence[Real]
) -> Mark | None:
    if name != "n" and joint_agreement(figures, truths) == "coarse":
        return Mark(name, typed, Verdict.IMPRECISE, messages.TOO_COARSE)
    if name in SHARES and "%" not in typed and agreement(as_percentage(figures[0]), truths[0]):
        return Mark(name, typed, Verdict.IMPRECISE, messages.NO_PERCENT_SIGN)
    # 433.750 is over four hundred thousand in much of Europe.
    grouped = len(figures) == 1 and re.fullmatch(r"\D*[1-9]\d{0,2}\.\d{3}\D*", typed)
    if grouped and compare(multiply(figures[0].value, unit(3)), truths[0]) == 0:
        return Mark(name, typed, Verdict.UNREADABLE, messages.POINT_OR_THOUSANDS)
    return None


def _own(answer: Answer, earlier: Earlier) -> dict[str, Result]:
    """The earlier values that are not the true ones, as the student typed them."""
    return {
        name: option.value
        for name, options in earlier.items()
        for option in reversed(options)
        if not option.barred
        and name not in parts(answer.name)
        and any(source.as_typed for source in option.sources)
    }


def _diagnosed(answer: Answer, own: Mapping[str, Result]) -> tuple[list[Finding], Sequence[Real]]:
    """The likeliest slips, and the unrounded answer that the first of them gives."""
    slips = matching_slips(answer.problem, answer.name, answer.figures, own)
    findings = _ranked(
        [Finding("swapped-xy", messages.PREDICTS_X)] if answer.reading.solved_for_x else [],
        (finding for outcome, finding in slips if outcome.direct),
        misprints(answer.figures, answer.truths),
        (finding for outcome, finding in slips if not outcome.direct),
    )
    return findings, slips[0][0].values if slips else ()


def _ranked(*groups: Iterable[Finding]) -> list[Finding]:
    findings: dict[str, Finding] = {}
    for finding in (finding for group in groups for finding in group):
        findings.setdefault(finding.key, finding)
    return list(findings.values())[:MOST_SLIPS_NAMED]


def _keys(findings: Sequence[Finding]) -> tuple[str, ...]:
    return tuple(finding.key for finding in findings)
