"""A model answer in the exercise's own terms."""

from dataclasses import replace
from fractions import Fraction

from lsq_exact.exact.rounding import brief
from lsq_exact.prose.context import Context, Kind
from lsq_exact.prose.grade import grade
from lsq_exact.regression.variable import Variable

_STRENGTHS = (
    (Fraction(9, 10), "very strong"),
    (Fraction(7, 10), "strong"),
    (Fraction(4, 10), "moderate"),
    (Fraction(1, 10), "weak"),
    (Fraction(0), "very weak"),
)


def model_sentence(kind: Kind, context: Context) -> str:
    """Names that would blur into the sentence, such as "increase" or "not", are put in quotes."""
    plain = _WRITERS[kind](context.value, context.x, context.y)
    if grade(kind, plain, context).verdict == "correct":
        return plain
    return _WRITERS[kind](context.value, _quoted(context.x), _quoted(context.y))


def _quoted(variable: Variable) -> Variable:
    return replace(variable, name=f"“{variable.name}”", unit="")


def _r2(value: Fraction, x: Variable, y: Variable) -> str:
    share = _about(100 * value, digits=3)
    return (
        f"{share[0].upper()}{share[1:]}% of the variability in {y.name} "
        f"is accounted for by the linear model with {x.name}."
    )


def _slope(value: Fraction, x: Variable, y: Variable) -> str:
    verb = "rises" if value > 0 else "falls" if value < 0 else "changes"
    step = x.name if x.unit.casefold() in x.name.casefold() else x.label
    return (
        f"For each one-unit increase in {step}, "
        f"the predicted {y.name} {verb} by {_amount(abs(value), y)}."
    )


def _intercept(value: Fraction, x: Variable, y: Variable) -> str:
    return f"When {x.name} is 0, the predicted {y.name} is {_amount(value, y)}."


def _correlation(value: Fraction, x: Variable, y: Variable) -> str:
    if value == 0:
        return f"There is no linear association between {x.name} and {y.name}."
    strength = next(word for least, word in _STRENGTHS if abs(value) >= least)
    return (
        f"There is a {'perfect' if abs(value) == 1 else strength}, "
        f"{'positive' if value > 0 else 'negative'}, linear association "
        f"between {x.name} and {y.name}."
    )


def _s(value: Fraction, x: Variable, y: Variable) -> str:
    return (
        f"The actual {y.name} is typically {_amount(value, y)} away from "
        f"the value that the line predicts from {x.name}."
    )


def _amount(value: Fraction, variable: Variable) -> str:
    return f"{_about(value, digits=4)} {variable.unit}".rstrip()


def _about(value: Fraction, digits: int) -> str:
    text = brief(value, digits)
    return text if text == brief(value, 2 * digits + 10) else f"about {text}"


_WRITERS = {
    "r2": _r2,
    "slope": _slope,
    "intercept": _intercept,
    "correlation": _correlation,
    "s": _s,
}
