"""What a column of numbers measures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        said_already = self.unit in ("", *self.name.split())
        return self.name if said_already else f"{self.name} ({self.unit})"
