"""Least squares in exact arithmetic: `fit`, `check` and `interpret`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lsq_exact.api import (
        Checked,
        Fit,
        InputError,
        Interpreted,
        check,
        fit,
        fit_summary,
        interpret,
    )

__all__ = [
    "Checked",
    "Fit",
    "InputError",
    "Interpreted",
    "check",
    "fit",
    "fit_summary",
    "interpret",
]


def __getattr__(name: str) -> Any:
    """Every command imports this file, so the names are loaded when they are first used."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.api"), name)


def __dir__() -> list[str]:
    return __all__
