"""Which equation is fitted, and the names of its pieces."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.tree import Node, Symbol

MAX_DEGREE = 20
MAX_PREDICTORS = 50

# The variables that are multiplied to make a column: () is the intercept and (0, 0) is x².
Term = tuple[int, ...]


@dataclass(frozen=True)
class Model:
    """A straight line, a line through the origin, a polynomial, or several predictors."""

    degree: int = 1
    intercept: bool = True
    predictors: int = 1

    def __post_init__(self) -> None:
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(f"The degree must be from 1 to {MAX_DEGREE}, not {self.degree}.")
        if not 1 <= self.predictors <= MAX_PREDICTORS:
            raise InputError(f"Give from 1 to {MAX_PREDICTORS} predictors, not {self.predictors}.")
        if self.degree > 1 and self.predictors > 1:
            raise InputError(
                "A polynomial takes one predictor. Give one x, or add the powers as columns."
            )

    @property
    def is_line(self) -> bool:
        """Whether it is the straight line with an intercept."""
        return self.has_one_slope and self.intercept

    @property
    def has_one_slope(self) -> bool:
        """Whether it is a straight line, with or without an intercept."""
        return self.degree == self.predictors == 1

    @property
    def is_flat(self) -> bool:
        """Whether each predictor enters once and alone, so that it has a slope of its own."""
        return all(len(term) < 2 for term in self.terms)

    @property
    def noun(self) -> str:
        """What a sentence calls the fit."""
        return "line" if self.has_one_slope else "equation" if self.is_flat else "curve"

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """The intercept first, then by power or in the order of the predictors."""
        powers = range(1, self.degree + 1)
        slopes = tuple((index,) * power for index in range(self.predictors) for power in powers)
        return ((), *slopes) if self.intercept else slopes

    @cached_property
    def coefficients(self) -> Mapping[str, Term]:
        """Each coefficient's name, with its term."""
        if self.has_one_slope:
            return {"slope" if term else "intercept": term for term in self.terms}
        return {f"b{i}": term for i, term in enumerate(self.terms, 0 if self.intercept else 1)}

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The names of the predictors' columns, and then y."""
        return (*self.named("x"), "y")

    def named(self, stem: str, suffix: str = "") -> tuple[str, ...]:
        """A name for each predictor: x alone, or x1, x2 and so on."""
        numbers = map(str, range(1, self.predictors + 1)) if self.predictors > 1 else [""]
        return tuple(stem + number + suffix for number in numbers)

    def product(self, term: Term, names: tuple[str, ...] = ()) -> Node | None:
        """A term as a formula in the predictors and then y: x², x₁y. The intercept's is None."""
        variables, result = names or self.columns, None
        for index, run in groupby(term):
            letter, power = Symbol(variables[index]), len(list(run))
            factor: Node = letter**power if power > 1 else letter
            result = factor if result is None else result @ factor
        return result
