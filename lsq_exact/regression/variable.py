"""What a column of numbers measures."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variable:
    name: str
    unit: str = ""
    aliases: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} ({self.unit})" if self.unit else self.name
