"""The precision that a question asks for, and the margin that its teacher allows."""

from dataclasses import dataclass
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import JSON_DIGITS, round_at, significant
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.exact.wording import counted
from lsq_exact.regression.settings import number_of


@dataclass(frozen=True)
class Precision:
    """An answer coarser than `digits` or `places` is imprecise. One within `tolerance` is right.

    With digits or places, rounding along the way is credited only if it kept that many.
    """

    digits: int | None = None
    places: int | None = None
    tolerance: Fraction = Fraction(0)
    # The tolerance is a share of the true value.
    relative: bool = False

    @staticmethod
    def read(
        digits: int | None = None, places: int | None = None, tolerance: object = None
    ) -> "Precision":
        """The precision as an author states it. A tolerance is a number, or text such as 1%."""
        if digits is not None and places is not None:
            raise InputError("digits and places both set the precision. Keep one.")
        for key, count, least in (("digits", digits, 1), ("places", places, 0)):
            if count is not None and not least <= count <= JSON_DIGITS:
                raise InputError(f"{key} is {count}. Give from {least} to {JSON_DIGITS}.")
        margin = number_of(str(tolerance or 0), "tolerance")
        if margin < 0:
            raise InputError('tolerance is negative. Give a margin such as 0.01 or "1%".')
        return Precision(digits, places, margin, "%" in str(tolerance))

    def __str__(self) -> str:
        """The precision in words, such as 3 significant figures. Empty if none is asked for."""
        if self.places is not None:
            return (
                counted(self.places, "decimal place") if self.places else "the nearest whole number"
            )
        return counted(self.digits, "significant figure") if self.digits else ""

    def last_place(self, value: Real) -> int | None:
        """The decimal place that an answer must reach: −2 is the hundredths."""
        if self.digits and value != 0:
            return significant(value, self.digits).adjusted() - self.digits + 1
        return None if self.places is None else -self.places

    def accepts(self, typed: Fraction, true: Real) -> bool:
        """Whether a number is within the margin, or is right once rounded as it was asked for."""
        place = self.last_place(true)
        rounds_alike = place is not None and round_at(typed, place) == round_at(true, place)
        return rounds_alike or abs(typed - to_fraction(true)) <= self.margin(true)

    def margin(self, value: Real) -> Fraction:
        """How far from a value the tolerance lets an answer be."""
        return self.tolerance * (abs(to_fraction(value)) if self.relative else 1)


ANY_PRECISION = Precision()
