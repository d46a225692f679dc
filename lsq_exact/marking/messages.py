"""What the marker says."""

from collections.abc import Iterable, Sequence

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import decimal_form, short_exact, value_text
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS, brief
from lsq_exact.exact.values import Real, Undefined
from lsq_exact.marking.carrying import Source
from lsq_exact.marking.diagnosis import Finding
from lsq_exact.marking.figures import Figure, agrees
from lsq_exact.marking.typed_number import Reading
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, parts
from lsq_exact.regression.summary import is_possible
from lsq_exact.regression.wording import listed, rows_named
from lsq_exact.regression.working import line_step, sse_of_line, step

TOO_COARSE = "That is close, but too rough to mark. Give three significant digits, or a fraction."
NO_PERCENT_SIGN = "If that is a percentage, add the % sign. Otherwise give it as a share of 1."
POINT_OR_THOUSANDS = "Does that point mark decimals or thousands? Type it without a separator."
NOISE = "The last digits are calculator noise."
PREDICTS_X = "That predicts x from y. The line wanted predicts y from x."
LONGEST_QUOTED = 7


def letter(problem: Problem, name: str) -> str:
    """How a quantity is called in a sentence."""
    if name == "line" or QUANTITIES[name].is_column or name.endswith(("_low", "_high")):
        return name
    return show(problem.notation.symbols[name])


def read_as(reading: Reading) -> str:
    return f"Read as {reading.read_as}." if reading.read_as else ""


def offered(findings: Sequence[Finding]) -> str:
    """The likeliest slip, and then any others that give the same answer."""
    others = [each.in_short or each.message[0].lower() + each.message[1:] for each in findings[1:]]
    possible = f" (Also possible: {' Or '.join(others)})" if others else ""
    return "".join(each.message for each in findings[:1]) + possible


def wrong(
    problem: Problem,
    name: str,
    reading: Reading,
    truths: Sequence[Real],
    findings: Sequence[Finding],
) -> str:
    pairs = zip(reading.figures, truths, strict=True)
    right = [agrees([figure], [true]) for figure, true in pairs]
    if any(right):
        where = _wrong_parts(problem, name, right)
    elif len(right) > 1:
        where = "" if findings or name == "line" else "Every row is off."
    else:
        where = "" if is_possible(name, reading.figures[0].value) else _impossible(problem, name)
    return " ".join(filter(None, (read_as(reading), offered(findings), where)))


def barred(
    problem: Problem, name: str, figures: Sequence[Figure], sources: Iterable[Source]
) -> str:
    yours = listed(sorted({letter(problem, source.name) for source in sources}))
    if len(figures) == 1 and not is_possible(name, figures[0].value):
        return f"That follows from your {yours}, but {_impossible(problem, name)}"
    return f"That follows from your {yours}, which is impossible or leaves nothing to work out."


def carried(
    problem: Problem, name: str, figures: Sequence[Figure], sources: Iterable[Source]
) -> tuple[str, str]:
    """The message, and what the true values give instead."""
    order, true = [*QUANTITIES, "line"], truth(problem, name, _digits(figures))
    ordered = sorted(sources, key=lambda source: order.index(source.name))
    mistaken = [source for source in ordered if source.mistaken]
    yours = listed(dict.fromkeys(letter(problem, source.name) for source in mistaken or ordered))
    if not mistaken:
        message = f"Right method. Rounding {yours} early has moved it."
        return message, f"With full digits it is {true}."
    scalars = [s.name for s in mistaken if s.name != "line" and not QUANTITIES[s.name].is_column]
    values = (f"{letter(problem, key)} {_is(problem, key)}" for key in scalars)
    basis = listed(values) if len(scalars) == len(mistaken) else f"the right {yours}"
    return (
        f"Right method, carried from your {yours}.",
        f"With {basis} it is {true}.",
    )


def truth(problem: Problem, name: str, digits: int) -> str:
    if name == "line":
        return show(line_step(problem, digits))
    value = problem.sheet[name]
    if isinstance(value, Column):
        return show(step(problem, name, digits).parts[-1])
    return value_text(value, digits)


def remedy(problem: Problem, name: str, figures: Sequence[Figure]) -> str:
    worked = show(step(problem, name, _digits(figures)))
    if name != "line":
        return worked
    return f"The least-squares line is {worked}.{_sse_beside_least(problem, figures)}"


def _digits(figures: Sequence[Figure]) -> int:
    """As many as the student gave, so that the difference can be seen."""
    return min(JSON_DIGITS, max(PAGE_DIGITS, *(figure.digits for figure in figures), 0))


def _sse_beside_least(problem: Problem, figures: Sequence[Figure]) -> str:
    theirs = sse_of_line(problem, *(figure.value for figure in figures)) if figures else None
    if theirs is None or isinstance(theirs, Undefined):
        return ""
    least = problem.real("sse")
    digits = next((d for d in range(4, 12) if brief(theirs, d) != brief(least, d)), 4)
    sse = letter(problem, "sse")
    return f" Your line's {sse} is {brief(theirs, digits)}; the least is {brief(least, digits)}."


def _wrong_parts(problem: Problem, name: str, right: Sequence[bool]) -> str:
    if name == "line":
        good, bad = parts(name) if right[0] else reversed(parts(name))
        return f"The {good} is right, but the {bad} is not."
    assert problem.data
    rows = [row for row, ok in zip(problem.data.row_numbers, right, strict=True) if not ok]
    return f"Check {rows_named(rows)}."


def _impossible(problem: Problem, name: str) -> str:
    low, high = QUANTITIES[name].bounds
    if low is not None and high is not None:
        return f"{letter(problem, name)} always lies between {low} and {high}.".replace("-", "−")
    return (
        f"{letter(problem, name)} can never be {'negative' if high is None else f'above {high}'}."
    )


def _is(problem: Problem, name: str) -> str:
    value = problem.real(name)
    exact = short_exact(value, LONGEST_QUOTED)
    node, is_exact = (exact, True) if exact else decimal_form(value)
    return f"{'=' if is_exact else '≈'} {show(node)}"
