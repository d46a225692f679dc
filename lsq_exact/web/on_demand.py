"""Importing a module whose pack has not been downloaded yet stops, and asks for the pack."""

from collections.abc import Mapping
from dataclasses import dataclass


class PackNeeded(BaseException):
    """Names the pack. It is no ImportError, which a library would catch and work round."""


@dataclass(frozen=True)
class PackFinder:
    """The last finder on `sys.meta_path`. `providers` has the pack of each top-level module."""

    providers: Mapping[str, str]

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        """Finds nothing, but knows where the module is to be had."""
        if name in self.providers:
            raise PackNeeded(self.providers[name])
