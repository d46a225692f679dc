"""A model answer in the exercise's own terms. It is quick to import."""

from dataclasses import replace
from fractions import Fraction

from lsq_exact.exact.rounding import brief
from lsq_exact.prose.context import Context, Kind, growth_factor
from lsq_exact.prose.rubric import rubric
from lsq_exact.regression.variable import Variable

_STRENGTHS = (
    (Fraction(1), "perfect"),
    (Fraction(9, 10), "very strong"),
    (Fraction(7, 10), "strong"),
    (Fraction(4, 10), "moderate"),
    (Fraction(1, 10), "weak"),
    (Fraction(0), "very weak"),
)
_SMALL_LOG = Fraction(1, 10)  # up to here, a change in a logarithm is close to a relative change


def plain_sentence(kind: Kind, context: Context, digits: int = 4) -> str:
    """The model sentence as a solution prints it, without a call on the grader."""
    sentence = rubric(kind).sentence(context).format_map(_wording(context, digits))
    return sentence[0].upper() + sentence[1:]


def model_sentence(kind: Kind, context: Context) -> str:
    """The model sentence, with quotes round names that would blur into it, such as "not"."""
    from lsq_exact.prose.grade import grade

    plain = plain_sentence(kind, context)
    if grade(kind, plain, context).verdict == "correct":
        return plain
    return plain_sentence(kind, replace(context, x=_quoted(context.x), y=_quoted(context.y)))


def relationship(context: Context) -> str:
    """What a small p-value would be evidence of."""
    if context.null:
        side = {"less": "less than", "greater": "greater than"}.get(context.alternative)
        return f"a true slope {side or 'different from'} {brief(context.null)}"
    sign = {"less": "negative ", "greater": "positive "}.get(context.alternative, "")
    return f"a {sign}linear relationship"


def _quoted(variable: Variable) -> Variable:
    return replace(variable, name=f"“{variable.name}”", unit="")


def _wording(context: Context, digits: int) -> dict[str, str]:
    value, x, y = context.value, context.x, context.y
    fitted_x = f"the log of {x.name}" if context.log_x else x.name
    fitted_y = f"log {y.name}" if context.log_y else y.name
    unit = "" if context.log_y else y.unit
    step = x.name if context.log_x or x.unit.casefold() in x.name.casefold() else x.label
    zero, one = context.groups or ("", "")
    return {
        "y": y.name,
        "fitted_x": fitted_x,
        "fitted_y": fitted_y,
        "x_label": step,
        "zero": zero,
        "one": one,
        "value": brief(value, 3) if value else "almost 0",
        "percent": _about(100 * value, 3) + "%",
        "amount": _about(value, digits, unit),
        "size": _about(abs(value), digits, unit),
        "step": "1%" if context.log_x else "one-unit",
        "change": _change(context, digits),
        "rises": "rises" if value > 0 else "falls" if value < 0 else "changes",
        "higher": "lower" if value < 0 else "higher",
        "positive": "negative" if value < 0 else "positive",
        "strength": next(word for least, word in _STRENGTHS if abs(value) >= least),
        "low": brief(value, digits),
        "high": brief(context.high, digits),
        "level": brief(100 * context.level, 12) + "%",
        "alpha": brief(1 - context.level, 12),
        "finding": f"of {relationship(context)} between {fitted_x} and {fitted_y}",
    }


def _change(context: Context, digits: int) -> str:
    """The size of the slope's change in y, for a step of one unit or, with ln x, of 1%."""
    slope = context.value / 100 if context.log_x else context.value
    if not context.log_y:
        return _about(abs(slope), digits, context.y.unit)
    relative = slope if abs(slope) <= _SMALL_LOG else growth_factor(slope) - 1
    return f"about {brief(abs(100 * relative), 3)}%"


def _about(value: Fraction, digits: int, unit: str = "") -> str:
    text = brief(value, digits)
    loosely = "" if text == brief(value, 2 * digits + 10) else "about "
    return f"{loosely}{text} {unit}".rstrip()
