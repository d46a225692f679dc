"""A student's calculator: formulas run on short decimals, and the ways that people round them.

Retracing a page takes thousands of evaluations, which exact arithmetic would make slow. Nothing
that the tutor gives as a true value comes from here.
"""

from collections.abc import Callable, Mapping
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal, InvalidOperation
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import repeat
from operator import itemgetter
from typing import NamedTuple

from lsq_exact.exact.column import Column
from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.tree import Call, Node, Number, Operation, Symbol, call
from lsq_exact.exact.values import Approximate, Undefined, to_decimal
from lsq_exact.regression.distributions import two_sided_p, upper_tail
from lsq_exact.regression.quantities import FUNCTIONS

# What a calculator displays: a number, or a list of them for a column.
Display = Decimal | tuple[Decimal, ...]
# Where there is no value, running one raises ArithmeticError.
Program = Callable[[Mapping[str, Display]], Display]

_CALCULATOR = Context(prec=34, rounding=ROUND_HALF_UP, Emin=-99_999, Emax=99_999)
_KEYS: Mapping[str, Callable[..., Decimal]] = {
    "+": _CALCULATOR.add,
    "-": _CALCULATOR.subtract,
    "*": _CALCULATOR.multiply,
    "": _CALCULATOR.multiply,
    "/": _CALCULATOR.divide,
    "^": _CALCULATOR.power,
    "neg": _CALCULATOR.minus,
    "abs": _CALCULATOR.abs,
    "sqrt": _CALCULATOR.sqrt,
    "exp": _CALCULATOR.exp,
}
# A search takes hundreds of these, so they are worked to fewer digits than a true value.
_AREAS: Mapping[str, Callable[..., Result]] = {"tails": two_sided_p, "upper_tail": upper_tail}
_FOR_AREAS = Context(prec=38, Emin=MIN_EMIN, Emax=MAX_EMAX)


class Rounding(NamedTuple):
    """Rounding to so many decimal places or, if `significant`, to so many significant figures."""

    kept: int
    significant: bool = False

    def place(self, number: Decimal) -> int:
        """The last decimal place that is kept. Nobody rounds a number away altogether."""
        first = number.adjusted()
        return first - self.kept + 1 if self.significant else min(first, -self.kept)

    def __call__(self, display: Display) -> Display:
        try:
            if isinstance(display, Decimal):
                return _CALCULATOR.quantize(display, last_digit(self.place(display)))
            places = map(self.place, display) if self.significant else repeat(-self.kept)
            return tuple(map(_CALCULATOR.quantize, display, map(last_digit, places)))
        except InvalidOperation:
            # The calculator does not hold that many digits.
            return display


def displayed(result: Result) -> Display:
    """An exact result as the calculator shows it."""
    if isinstance(result, Undefined):
        raise ArithmeticError(result.reason)
    if isinstance(result, Column):
        return tuple(_CALCULATOR.divide(each, result.denominator) for each in result.numerators)
    return _CALCULATOR.plus(to_decimal(result))


def numbers_in(*displays: Display) -> tuple[Decimal, ...]:
    """The entries of columns, and numbers by themselves, as one list."""
    if len(displays) == 1:
        return displays[0] if isinstance(displays[0], tuple) else (displays[0],)
    return sum((each if isinstance(each, tuple) else (each,) for each in displays), ())


@lru_cache(maxsize=256)
def last_digit(place: int) -> Decimal:
    """The worth of a 1 in a decimal place: place −2 is the hundredths."""
    return Decimal((0, (1,), place))


def program(formula: Node) -> Program:
    """A formula made ready to run on values that are given by name."""
    match formula:
        case Symbol(name):
            return itemgetter(name)
        case Number(decimal):
            return lambda _: decimal
        case Operation(operator, left, right):
            return _binary(_KEYS[operator], program(left), program(right))
    assert isinstance(formula, Call)
    key, arguments = formula.function, list(map(program, formula.arguments))
    if key == "sum" or key in _KEYS:
        return _unary(key, *arguments)
    return lambda values: _looked_up(key, *[argument(values) for argument in arguments])


def _binary(key: Callable[..., Decimal], left: Program, right: Program) -> Program:
    def run(values: Mapping[str, Display]) -> Display:
        one, other = left(values), right(values)
        if isinstance(one, Decimal):
            return (
                key(one, other) if isinstance(other, Decimal) else (*map(key, repeat(one), other),)
            )
        return tuple(map(key, one, repeat(other) if isinstance(other, Decimal) else other))

    return run


def _unary(key: str, argument: Program) -> Program:
    def run(values: Mapping[str, Display]) -> Display:
        if isinstance(value := argument(values), Decimal):
            return _KEYS[key](value) if key in _KEYS else _looked_up(key, value)
        return tuple(map(_KEYS[key], value)) if key in _KEYS else reduce(_CALCULATOR.add, value)

    return run


@lru_cache(maxsize=4096)
def _looked_up(function: str, *arguments: Display) -> Display:
    """Any other function is the tutor's own."""
    if function in _AREAS:
        return displayed(_AREAS[function](*map(Approximate, numbers_in(*arguments)), _FOR_AREAS))
    values: dict[str, Result] = {
        str(index): Column.of(map(Fraction, each)) if isinstance(each, tuple) else Fraction(each)
        for index, each in enumerate(arguments)
    }
    formula = call(function, *map(Symbol, values))
    return displayed(evaluate(formula, lambda name: values.get(name, Undefined(name)), FUNCTIONS))
