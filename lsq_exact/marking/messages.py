"""What the marker says."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import decimal_form, short_exact, value_text
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS, brief
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import Real
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.carrying import Account, Standing
from lsq_exact.marking.figures import Agreement, agrees
from lsq_exact.marking.retracing import Departure
from lsq_exact.marking.suspects import Finding, capitalised
from lsq_exact.marking.ways import methods_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.wording import listed, rows_named
from lsq_exact.regression.working import step

NO_PERCENT_SIGN = "If that is a percentage, add the % sign. If not, give it as a decimal below 1."
POINT_OR_THOUSANDS = "Is that point a decimal point? If it marks thousands, type it without."
OUT_OF = "Is that a score out of {0}, or a division? For a score, leave out the “/{0}”."
WHOLE_EQUATION = "That looks like the whole equation. Give just the one number that is asked for."
ORIGINAL_UNITS = "That is right in the original units. This asks for it before it is turned back."
ABOUT = {
    Agreement.NOISE: "The last digits are only the calculator's own rounding.",
    Agreement.TOLERATED: "That is as close as the question asks.",
}
LONGEST_QUOTED = 7
MOST_ROUNDINGS_NAMED = 4


@lru_cache(maxsize=16384)
def letter(problem: Problem, name: str) -> str:
    """What a sentence calls a quantity: its symbol, unless that stands for another one too."""
    numbers = [each.name for each in problem.quantities.values() if each.form == "number"]
    if name not in numbers:
        return name
    symbols = [problem.symbols[each] for each in numbers]
    symbol = problem.symbols[name]
    return show(symbol) if symbols.count(symbol) == 1 else name


def read_as(answer: Answer) -> str:
    """How an answer was read, when that is not obvious."""
    return f"Read as {answer.typed.read_as}." if answer.typed.read_as else ""


def imprecise(answer: Answer, account: Account) -> str:
    """The request for more digits, or for the steps."""
    first = answer.figures[0]
    if account.standing is not Standing.TOO_COARSE:
        kept = f"more than {first.asked}" if str(first.asked) else "more digits"
        return (
            f"That may come from rounding too much on the way. Keep {kept} in each step, or "
            "type the calculation itself."
        )
    if first.span:
        return "True, but that range is too wide. Give the two nearest values in the table."
    wanted = str(first.asked) or "3 significant figures, or as a fraction"
    return f"Close, but rounded too much to mark. Give it to {wanted}."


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
    return f"That follows from your {yours}, which is impossible or leaves nothing to work out."


def carried(answer: Answer, account: Account) -> tuple[str, str]:
    """The message for a carried answer, and what the true values give instead."""
    problem, true = answer.problem, _truth(answer.problem, answer.name, _digits(answer))
    mistakes = [each for each in account.departures if each.written and each.written.mistaken]
    names = [*{each.written.answer: 0 for each in mistakes if each.written}]
    if not (names := [name for name in names if name != answer.name]):
        rounded = {each.step.name: _as_used(problem, each) for each in account.departures}
        used = listed(rounded.values(), MOST_ROUNDINGS_NAMED)
        return f"Right method, using {used}.", f"With full digits it is {true}."
    yours = listed(letter(problem, name) for name in names)
    are_numbers = all(problem.quantities[name].form == "number" for name in names)
    values = (f"{letter(problem, name)} {_is(problem.real(name))}" for name in names)
    basis = listed(values) if are_numbers else f"the right {yours}"
    return f"Right method, carried from your {yours}.", f"With {basis} it is {true}."


def remedy(answer: Answer) -> str:
    """The right answer, worked out."""
    worked = _worked(answer.problem, answer.name, _digits(answer))
    if answer.quantity.form != "equation":
        return worked
    return f"Least squares gives {worked}.{_sse_beside_least(answer)}"


def _offered(findings: Sequence[Finding]) -> str:
    """The likeliest slip and any others that give the same answer, or a question."""
    if not findings:
        return ""
    first, *others = (f.in_short or f.message[0].lower() + f.message[1:] for f in findings)
    if not findings[0].is_sure:
        return f"Could this be the slip? {capitalised(first)}"
    return findings[0].message + (f" (Also possible: {' Or '.join(others)})" if others else "")


def _as_used(problem: Problem, departure: Departure) -> str:
    piece, name = departure.step.is_piece and departure.step.formula, departure.step.name
    label = show(problem.written(piece)) if piece else letter(problem, name)
    if isinstance(departure.value, tuple):
        return f"rounded values of {show(problem.written(piece or Symbol(name)))}"
    written = departure.written
    is_typed = written is None or departure.value == written.values[0]
    return f"{label} ≈ {brief(Fraction(departure.value))}" if is_typed else f"your {label}"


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
    digits = next((d for d in range(4, 12) if brief(theirs, d) != brief(least, d)), 4)
    return f" Yours has {sse} = {brief(theirs, digits)}; the least is {brief(least, digits)}."


def _wrong_parts(answer: Answer, right: Sequence[bool]) -> str:
    if answer.quantity.is_column and answer.problem.data:
        rows = zip(answer.problem.data.row_numbers, right, strict=True)
        return f"Check {rows_named([row for row, is_right in rows if not is_right])}."
    titles = [answer.problem.quantities[part].title for part in answer.parts]
    good, bad = (
        [f"the {t[0].lower()}{t[1:]}".replace("the the", "the") for t, ok in pairs if ok is wanted]
        for wanted in (True, False)
        for pairs in [zip(titles, right, strict=True)]
    )
    return f"You have {listed(good)} right. Check {listed(bad)}." if bad else ""


def _impossible(answer: Answer) -> str:
    """Why no data could give this answer, if that is so."""
    if answer.quantity.form != "number" or answer.quantity.allows(answer.figures[0].value):
        return ""
    (low, high), name = answer.quantity.bounds, letter(answer.problem, answer.name)
    if low is not None and high is not None:
        return f"{name} always lies between {low} and {high}.".replace("-", "−")
    return f"{name} can never be {'negative' if high is None else f'above {high}'}."


def _is(value: Real) -> str:
    exact = short_exact(value, LONGEST_QUOTED)
    node, is_exact = (exact, True) if exact else decimal_form(value)
    return f"{'=' if is_exact else '≈'} {show(node)}"
