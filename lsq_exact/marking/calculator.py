"""A student's calculator: formulas run on short decimals, and the ways that people round them.

Retracing a page takes thousands of evaluations, which exact arithmetic would make slow. Nothing
that the tutor gives as a true value comes from here.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import repeat
from operator import itemgetter

from lsq_exact.exact.column import Column
from lsq_exact.exact.evaluate import Result, evaluate
from lsq_exact.exact.tree import Call, Node, Number, Operation, Symbol, call, references
from lsq_exact.exact.values import Undefined, to_decimal
from lsq_exact.regression.quantities import FUNCTIONS

# What a calculator displays: a number, or a list of them for a column.
Display = Decimal | tuple[Decimal, ...]
_Run = Callable[[Sequence[Display]], Display]

_CALCULATOR = Context(prec=34, rounding=ROUND_HALF_UP, Emin=MIN_EMIN, Emax=MAX_EMAX)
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
}


@dataclass(frozen=True)
class Rounding:
    """Rounding to so many decimal places or, if `significant`, to so many significant figures."""

    count: int
    significant: bool = False

    def place(self, number: Decimal) -> int:
        """The last decimal place that is kept. Nobody rounds a number away altogether."""
        first = number.adjusted()
        return first - self.count + 1 if self.significant else min(first, -self.count)

    def __call__(self, display: Display) -> Display:
        if not isinstance(display, tuple):
            return _rounded_at(display, self.place(display))
        places = map(self.place, display) if self.significant else repeat(-self.count)
        return tuple(map(_rounded_at, display, places))


def displayed(result: Result) -> Display | None:
    """An exact result as the calculator shows it, or None if it is undefined."""
    if isinstance(result, Column):
        return tuple(_CALCULATOR.divide(each, result.denominator) for each in result.numerators)
    return None if isinstance(result, Undefined) else _CALCULATOR.plus(to_decimal(result))


def numbers_in(display: Display) -> tuple[Decimal, ...]:
    """The entries of a column, or a number by itself."""
    return display if isinstance(display, tuple) else (display,)


def program(formula: Node) -> Callable[[Sequence[Display]], Display | None]:
    """A formula made ready to run on its inputs, in reading order. None is for no value."""
    run = _compiled(formula, references(formula))

    def guarded(inputs: Sequence[Display]) -> Display | None:
        try:
            return run(inputs)
        except ArithmeticError:
            return None

    return guarded


def _compiled(formula: Node, names: Sequence[str]) -> _Run:
    match formula:
        case Symbol(name):
            return itemgetter(names.index(name))
        case Number(decimal):
            return lambda _: decimal
        case Operation(operator, left, right):
            return _binary(_KEYS[operator], _compiled(left, names), _compiled(right, names))
    assert isinstance(formula, Call)
    key, arguments = formula.function, [_compiled(each, names) for each in formula.arguments]
    return lambda values: _pressed(key, *(argument(values) for argument in arguments))


def _binary(key: Callable[..., Decimal], left: _Run, right: _Run) -> _Run:
    def run(values: Sequence[Display]) -> Display:
        one, other = left(values), right(values)
        if isinstance(one, tuple):
            return tuple(map(key, one, other if isinstance(other, tuple) else repeat(other)))
        return tuple(map(key, repeat(one), other)) if isinstance(other, tuple) else key(one, other)

    return run


def _pressed(key: str, first: Display, *rest: Display) -> Display:
    if key == "sum" and isinstance(first, tuple):
        return reduce(_CALCULATOR.add, first)
    if key in _KEYS:
        return tuple(map(_KEYS[key], first)) if isinstance(first, tuple) else _KEYS[key](first)
    if (result := _looked_up(key, first, *rest)) is None:
        raise ArithmeticError(key)
    return result


@lru_cache(maxsize=4096)
def _looked_up(function: str, *arguments: Display) -> Display | None:
    """Any other function, such as a tail area, is the tutor's own."""
    values: dict[str, Result] = {
        str(index): Column.of(map(Fraction, each)) if isinstance(each, tuple) else Fraction(each)
        for index, each in enumerate(arguments)
    }
    formula = call(function, *map(Symbol, values))
    return displayed(evaluate(formula, lambda name: values.get(name, Undefined(name)), FUNCTIONS))


def _rounded_at(number: Decimal, place: int) -> Decimal:
    has_the_digits = number.adjusted() - place < _CALCULATOR.prec - 1
    return _CALCULATOR.quantize(number, _unit(place)) if has_the_digits else number


@lru_cache(maxsize=256)
def _unit(place: int) -> Decimal:
    return Decimal((0, (1,), place))
