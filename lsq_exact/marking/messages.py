"""What the marker says."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import value_text
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS, brief, significant
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import Real
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.carrying import Account, Standing
from lsq_exact.marking.retracing import Departure
from lsq_exact.marking.suspected_slips import Finding
from lsq_exact.marking.taught_methods import methods_of
from lsq_exact.marking.typed_values import Agreement, agrees
from lsq_exact.regression.notation import Names
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.wording import listed, rows_named
from lsq_exact.regression.working import step

NO_PERCENT_SIGN = "If that is a percentage, add the % sign. If not, give it as a decimal below 1."
POINT_OR_THOUSANDS = "Is that point a decimal point? If it marks thousands, leave it out."
OUT_OF = "Is that a score out of {0}, or a division? For a score, leave out the “/{0}”."
ORIGINAL_UNITS = "That is right in y's own units. This asks for it before it is turned back."
TURNED_ROUND = "That may be the right line, rearranged. Write it with y by itself on the left."
NOT_QUITE_ZERO = "It is very small, but it is not 0. Give its first two or three digits."
ABOUT = {
    Agreement.NOISE: "The last digits are only the calculator's own rounding.",
    Agreement.TOLERATED: "That is as close as the question asks.",
}
MOST_ROUNDINGS_NAMED = 2


def letter(problem: Problem, name: str) -> str:
    """What a sentence calls a quantity: its symbol, unless that stands for another one too."""
    return _letters(problem.names).get(name) or show(problem.written(Symbol(name)))


@lru_cache(maxsize=64)
def _letters(names: Names) -> Mapping[str, str]:
    symbols = {
        n: show(names.symbols[n]) for n, each in names.table.items() if each.form == "number"
    }
    counts = Counter(symbols.values())
    return {
        name: symbols[name]
        if counts[symbols.get(name, "")] == 1 and each.symbol != each.formula
        else re.sub("^the ", "", each.title[0].lower() + each.title[1:])
        for name, each in names.table.items()
    } | {"n": "n", "df": "df"}


def read_as(answer: Answer) -> str:
    """How an answer was read, when that is not obvious."""
    return f"Read as {answer.typed.read_as}." if answer.typed.read_as else ""


def imprecise(answer: Answer, account: Account) -> str:
    """The request for more digits, or for the steps."""
    first = answer.figures[0]
    if account.standing is not Standing.TOO_COARSE:
        kept = f"more than {first.asked}" if str(first.asked) else "more digits"
        return (
            f"{_impossible(answer)} You may have rounded too much on the way. Keep {kept} in each "
            "step, or type the whole calculation."
        ).strip()
    if first.span:
        return "True, but that range is too wide. Give the two nearest values in the table."
    wanted = str(first.asked) or "3 significant figures, or as a fraction"
    return f"That has too few digits to tell whether it is right. Give it to {wanted}."


def wrong(answer: Answer, findings: Sequence[Finding]) -> str:
    """What went wrong, as far as that is known, and where in the answer."""
    right = [agrees([f], [true]) for f, true in zip(answer.figures, answer.truths, strict=True)]
    if any(right):
        where = _wrong_parts(answer, right)
    elif answer.quantity.is_column:
        where = "" if findings else "Every row is off."
    else:
        where = _impossible(answer)
    return " ".join(filter(None, (read_as(answer), _offered(findings), where)))


def barred(answer: Answer, account: Account) -> str:
    """Why a right method earns nothing here."""
    yours = listed(letter(answer.problem, name) for name in account.sources)
    if impossible := _impossible(answer):
        return f"That follows from your {yours}, but {impossible}"
    return f"That follows from your {yours}, which is too far out to earn credit for the method."


def carried(answer: Answer, account: Account) -> tuple[str, str]:
    """The message for a carried answer, and what the true values give instead."""
    problem = answer.problem
    true = _truth(problem, answer.name, _digits(answer))
    sources = [letter(problem, name) for name in account.sources if name != answer.name]
    yours = listed(sources) if sources else ""
    if yours and account.mistaken:
        return f"Right method, carried from your {yours}.", f"With the right {yours} it is {true}."
    unwritten = [each for each in account.departures if each.rounding or not each.written]
    examples = {each.step: _as_used(problem, each) for each in unwritten or account.departures}
    if yours and not unwritten:
        message = f"Right method, using your rounded {yours}."
    elif account.standing is Standing.CREDITED:
        such_as = listed([*examples.values()][-MOST_ROUNDINGS_NAMED:])
        message = f"Right, allowing for rounding on the way, such as {such_as}."
    else:
        # Many kinds of unusual rounding give the same digits, so none of them is named.
        message = "Right, allowing for rounding on the way."
    return message, f"Without rounding it is {true}."


def remedy(answer: Answer) -> str:
    """The right answer, worked out."""
    worked = _worked(answer.problem, answer.name, _digits(answer))
    if answer.quantity.form != "equation":
        return worked
    return f"Least squares gives {worked}.{_sse_beside_least(answer)}"


def _offered(findings: Sequence[Finding]) -> str:
    """The likeliest slip, and any other in this step that gives the same answer."""
    others = [f"Or else {f.reason}" for f in findings[1:] if not f.made_in and f.key != "sign"]
    return " ".join((findings[0].message, *others[:1])) if findings else ""


def _as_used(problem: Problem, departure: Departure) -> str:
    step = departure.step
    node = step.formula if step.is_piece and step.formula else Symbol(step.name)
    if isinstance(departure.value, tuple):
        return f"each {show(problem.written(node))}"
    label = show(problem.written(node)) if step.is_piece else letter(problem, step.name)
    return f"{label} ≈ {brief(Fraction(departure.value))}"


@lru_cache(maxsize=16384)
def _worked(problem: Problem, name: str, digits: int) -> str:
    return show(step(problem, name, digits))


@lru_cache(maxsize=16384)
def _truth(problem: Problem, name: str, digits: int) -> str:
    value, form = problem.sheet[name], problem.quantities[name].form
    if form == "number" and not isinstance(value, Column):
        return value_text(value, digits)
    worked = step(problem, name, digits)
    return show(worked if form == "equation" else worked.parts[-1])


def _digits(answer: Answer) -> int:
    """As many as the student gave, so that the difference can be seen."""
    return min(JSON_DIGITS, max(PAGE_DIGITS, *(figure.digits for figure in answer.figures), 0))


def _sse_beside_least(answer: Answer) -> str:
    problem = answer.problem
    if not problem.data or tuple(answer.parts) != problem.coefficients:
        return ""
    if not methods_of(problem).is_by_hand(problem.quantities["residuals"].formula):
        return ""
    own = {part: figure.value for part, (figure,) in answer.parts.items()}
    theirs = Sheet({**problem.given, **own}, problem.plan_by("deviations"))["sse"]
    if not isinstance(theirs, Real):
        return ""
    least, sse = problem.real("sse"), letter(problem, "sse")
    digits = next((d for d in range(4, 12) if significant(theirs, d) != significant(least, d)), 4)
    return f" Its {sse} is {brief(least, digits)}, and yours is {brief(theirs, digits)}."


def _wrong_parts(answer: Answer, right: Sequence[bool]) -> str:
    if answer.quantity.is_column and answer.problem.data:
        rows = zip(answer.problem.data.row_numbers, right, strict=True)
        return f"Check {rows_named([row for row, is_right in rows if not is_right])}."
    good, bad = (
        [
            letter(answer.problem, part)
            for part, ok in zip(answer.parts, right, strict=True)
            if ok is wanted
        ]
        for wanted in (True, False)
    )
    return (
        f"Your {listed(good)} {'are' if good[1:] else 'is'} right. Check your {listed(bad)}."
        if bad
        else ""
    )


def _impossible(answer: Answer) -> str:
    """Why no data could give this answer, if that is so."""
    if answer.quantity.form != "number" or answer.quantity.allows(answer.figures[0].value):
        return ""
    (low, high), name = answer.quantity.bounds, letter(answer.problem, answer.name)
    if low is not None and high is not None:
        return f"{name} always lies between {low} and {high}.".replace("-", "−")
    return f"{name} can never be {'negative' if high is None else f'above {high}'}."
