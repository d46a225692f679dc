"""What a column of numbers measures."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.style import Style
from lsq_exact.regression.transforms import Transform, read_transform


@dataclass(frozen=True)
class Variable:
    """A name and a unit, other words for it, its own letter, and how its values are written."""

    name: str
    unit: str = ""
    aliases: tuple[str, ...] = ()
    symbol: str = ""
    style: Style = field(default_factory=Style)
    # Set together for a variable such as ln(wage): the function, and what it was taken of.
    transform: Transform | None = None
    original: "Variable | None" = None

    @property
    def label(self) -> str:
        """The name with its unit, for an axis or a heading."""
        said_already = self.unit in ("", *self.name.split())
        return self.name if said_already else f"{self.name} ({self.unit})"

    @property
    def groups(self) -> tuple[str, str] | None:
        """The names of 0 and 1, if it is a predictor of two groups."""
        return self.style.groups

    def transformed(self, transform: Transform) -> "Variable":
        """The variable that is fitted in this one's place."""
        letter = transform.letter or transform.column.upper()
        name = transform.named(self.name)
        return Variable(name, symbol=letter, transform=transform, original=self)


def transforms_of(texts: Iterable[str], variables: Mapping[str, Variable]) -> dict[str, Transform]:
    """Transforms as they were typed, by the column (x, x1 or y) of the variable that each names."""
    names = {column: column for column in variables}
    names |= {word: c for c, v in variables.items() for word in (v.name, v.symbol) if word}
    transforms: dict[str, Transform] = {}
    for transform in (read_transform(text, names) for text in texts):
        if transforms.setdefault(transform.column, transform) != transform:
            name = variables[transform.column].name
            raise InputError(f"{name} is transformed twice. Give one function that does it all.")
    return transforms
