"""What a column of numbers measures."""

from dataclasses import dataclass, field

from lsq_exact.exact.style import Style
from lsq_exact.regression.transforms import Transform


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
