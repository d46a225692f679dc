"""How a problem is to be worked, as an option, an exercise file or a Python keyword states it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from numbers import Integral
from typing import TYPE_CHECKING, Any, get_args

from lsq_exact.exact.display import Numbers
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief, plain, terminating
from lsq_exact.exact.style import read_value
from lsq_exact.exact.values import to_fraction
from lsq_exact.exact.wording import clipped
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import ROUTES, Alternative, Route
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.syllabuses import SYLLABUSES, Syllabus

if TYPE_CHECKING:
    from lsq_exact.regression.problem import Problem

USUAL_LEVEL = Fraction(95, 100)
HIGHEST_LEVEL = 1 - Fraction(1, 10**9)
MOST_PREDICTIONS = 50
NO_SYLLABUS = "none"


@dataclass(frozen=True)
class Settings:
    """Every choice that is not the data. None is for whatever has not been stated.

    Values in the data's own units stay as they were typed, since only the data can say what 25%,
    a date or a group's name means.
    """

    route: Route | None = None
    notation: Notation | None = None
    level: Fraction | None = None
    degree: int | None = None
    intercept: bool | None = None
    # One for each prediction, with a value for each predictor.
    predict: tuple[str, ...] | None = None
    observed: str | None = None
    row: int | None = None
    null: Fraction | None = None
    alternative: Alternative | None = None
    transform: tuple[str, ...] | None = None
    groups: tuple[str, str] | None = None
    syllabus: str | None = None
    numbers: Numbers | None = None

    @staticmethod
    def read(**stated: object) -> "Settings":
        """Settings from text, numbers and lists, by the names of the fields."""
        if unknown := [name for name in stated if name not in _READERS]:
            raise InputError(f"There is no setting {unknown[0]!r}. Use {', '.join(_READERS)}.")
        blank = (type(None), str, list, tuple)
        given = {k: v for k, v in stated.items() if not isinstance(v, blank) or v}
        return Settings(**{name: _READERS[name](value, name) for name, value in given.items()})

    def as_typed(self) -> dict[str, Any]:
        """The keywords that `read` would give these settings back from."""
        stated = {name: getattr(self, name) for name in _READERS}
        return {name: _as_typed(value) for name, value in stated.items() if value is not None}

    def overridden_by(self, other: "Settings") -> "Settings":
        """These settings, but for whatever the other states. A syllabus brings its own letters."""
        stated = {f.name: v for f in fields(other) if (v := getattr(other, f.name)) is not None}
        if other.syllabus in SYLLABUSES:
            stated.setdefault("notation", None)
        if other.row is not None or other.observed is not None:
            stated |= {"row": other.row, "observed": other.observed}
        return replace(self, **stated)

    @property
    def course(self) -> Syllabus:
        """The conventions of the syllabus that is named."""
        return SYLLABUSES.get(self.syllabus or "", Syllabus())

    @property
    def letters(self) -> Notation:
        """The syllabus's notation, as changed by any that is stated."""
        usual, stated = self.course.notation.choices, (self.notation or Notation()).choices
        restates_line = any("x" in choice and "+" in choice for choice in stated)
        return Notation((*usual[restates_line:], *stated))

    def model(self, predictors: int = 1) -> Model:
        """The model, for data with so many predictors."""
        return Model(
            1 if self.degree is None else self.degree, self.intercept is not False, predictors
        )

    def problem(self, source: Dataset | Summary) -> "Problem":
        """The problem of fitting that source in this way."""
        from lsq_exact.regression.problem import Problem

        return Problem(source, self)


def number_of(text: str, what: str) -> Fraction:
    """A number in an option or a file, as a rational."""
    return to_fraction(read_value(text, what))


def level_of(text: str) -> Fraction:
    """A confidence level: 0.95, 95% and 95 are one."""
    level = number_of(text, "The confidence level")
    level = level / 100 if level > 1 and "%" not in text else level
    if not Fraction(1, 100) <= level <= HIGHEST_LEVEL:
        raise InputError(f"A confidence level of {brief(100 * level)}% is out of range. Try 95%.")
    return level


def _refuse(name: str, wanted: str, value: object) -> InputError:
    return InputError(f"{name} must be {wanted}, not {clipped(repr(value), 40)}.")


def _of_type(kind: type, wanted: str, convert: Callable[[Any], Any]) -> Callable[[Any, str], Any]:
    def read(value: object, name: str) -> Any:
        if not isinstance(value, kind):
            raise _refuse(name, wanted, value)
        return convert(value)

    return read


def _one_of(*choices: str) -> Callable[[Any, str], str]:
    def read(value: object, name: str) -> str:
        if str(value).lower() not in choices:
            raise InputError(f"There is no {name} {value!r}. Choose from {', '.join(choices)}.")
        return str(value).lower()

    return read


def _texts(value: object, name: str) -> tuple[str, ...]:
    """One item or several. An item that is itself a list has a value for each predictor."""
    items = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    if len(items) > MOST_PREDICTIONS:
        raise InputError(f"Give {name} at most {MOST_PREDICTIONS} times.")
    return tuple("; ".join(map(str, i)) if isinstance(i, list | tuple) else str(i) for i in items)


def _groups(value: object, name: str) -> tuple[str, str]:
    names = [
        n.strip() for n in (value.split(",") if isinstance(value, str) else _texts(value, name))
    ]
    if len(names) != 2 or not all(names) or names[0].casefold() == names[1].casefold():
        raise _refuse(name, "two different names, as in control,treated", value)
    return names[0], names[1]


def _as_typed(value: object) -> object:
    if isinstance(value, Fraction):
        decimal = terminating(value, 20)
        return str(value) if decimal is None else plain(decimal)
    if isinstance(value, tuple):
        return list(value)
    return str(value) if isinstance(value, Notation) else value


_whole = _of_type(Integral, "a whole number", int)
_READERS: Mapping[str, Callable[[Any, str], Any]] = {
    "degree": _whole,
    "intercept": _of_type(bool, "true or false", bool),
    "route": _one_of(*ROUTES),
    "notation": _of_type(str, "a string", Notation.named),
    "level": lambda value, _: level_of(str(value)),
    "predict": _texts,
    "observed": lambda value, _: str(value),
    "row": _whole,
    "null": lambda value, name: number_of(str(value), name),
    "alternative": _one_of(*get_args(Alternative)),
    "transform": _texts,
    "groups": _groups,
    "syllabus": _one_of(*SYLLABUSES, NO_SYLLABUS),
    "numbers": _one_of(*get_args(Numbers)),
}
SETTING_NAMES = tuple(_READERS)
