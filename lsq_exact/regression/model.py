"""Which equation is fitted."""

from dataclasses import dataclass

from lsq_exact.exact.errors import InputError

MAX_DEGREE = 20
MAX_PREDICTORS = 50


@dataclass(frozen=True)
class Model:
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
        return self == Model()
