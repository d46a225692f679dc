"""A model answer in the exercise's own terms. It is quick to import."""

from fractions import Fraction

from lsq_exact.exact.rounding import PAGE_DIGITS, brief, significant
from lsq_exact.prose.context import Context, Kind, growth_factor
from lsq_exact.prose.rubric import rubric

_STRENGTHS = (
    (Fraction(1), "perfect"),
    (Fraction(9, 10), "very strong"),
    (Fraction(7, 10), "strong"),
    (Fraction(4, 10), "moderate"),
    (Fraction(1, 10), "weak"),
    (Fraction(0), "very weak"),
)
_SMALL_LOG = Fraction(1, 10)  # up to here, a change in a logarithm is close to a relative change
_SPARE_DIGITS = 2  # a number that ends within so many more digits is given whole


def model_sentence(kind: Kind, context: Context, digits: int = PAGE_DIGITS) -> str:
    """The sentence that solutions, keys and feedback all give."""
    sentence = rubric(kind).sentence(context).format_map(_wording(context, digits))
    return sentence[0].upper() + sentence[1:]


def relationship(context: Context) -> str:
    """What a small p-value would be evidence of."""
    if context.null:
        side = {"less": "less than", "greater": "greater than"}.get(context.alternative)
        return f"a true slope {side or 'different from'} {brief(context.null)}"
    sign = {"less": "negative ", "greater": "positive "}.get(context.alternative, "")
    return f"a {sign}linear relationship"


def _wording(context: Context, digits: int) -> dict[str, str]:
    value, x, y = context.value, context.x, context.y
    unit = "" if context.log_y else y.unit
    zero, one = context.groups or ("", "")
    return {
        "y": y.name,
        "fitted_x": f"the log of {x.name}" if context.log_x else x.name,
        "fitted_y": f"log {y.name}" if context.log_y else y.name,
        "x_label": x.name if context.log_x or x.unit.casefold() in x.name.casefold() else x.label,
        "line": "line" if context.is_line else "model",
        "model": "linear model" if context.is_line else "model",
        "zero": zero,
        "one": one,
        "p": _rounded(value, 3) if value else "almost 0",
        "percent": _about(100 * value, 3) + "%",
        "amount": _about(value, digits, unit),
        "size": _about(abs(value), digits, unit),
        "step": "1%" if context.log_x else "one-unit",
        "change": _change(context, digits),
        "rises": "rises" if value > 0 else "falls" if value < 0 else "changes",
        "higher": "lower" if value < 0 else "higher",
        "positive": "negative" if value < 0 else "positive",
        "strength": next(word for least, word in _STRENGTHS if abs(value) >= least),
        "low": _rounded(value, digits),
        "high": _rounded(context.high, digits),
        "level": brief(100 * context.level, 12) + "%",
        "alpha": brief(1 - context.level, 12),
        "relationship": relationship(context),
    }


def _change(context: Context, digits: int) -> str:
    """The size of the slope's change in y, for a step of one unit or, with ln x, of 1%."""
    slope = context.value / 100 / context.log_x if context.log_x else context.value
    if not context.log_y:
        return _about(abs(slope), digits, context.y.unit)
    change = slope * context.log_y
    relative = change if abs(change) <= _SMALL_LOG else growth_factor(change) - 1
    return f"about {_rounded(abs(100 * relative), 3)}%"


def _rounded(value: Fraction, digits: int) -> str:
    is_short = significant(value, digits + _SPARE_DIGITS) == value
    return brief(
        value if is_short or abs(value) >= 10**digits else Fraction(significant(value, digits)),
        digits,
    )


def _about(value: Fraction, digits: int, unit: str = "") -> str:
    text = _rounded(value, digits)
    loosely = "" if text == brief(value, 2 * digits + 10) else "about "
    return f"{loosely}{text} {unit}".rstrip()
