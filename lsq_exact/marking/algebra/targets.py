"""What a student may be asked to derive, and the usual faults in each."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from lsq_exact.exact.tree import Chain, Node, Symbol, added, equation, total
from lsq_exact.marking.algebra.typed_algebra import read_algebra
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import sse
from lsq_exact.symbolic.forms import MINUS_TWO, Forms, formula
from lsq_exact.symbolic.steps import derivative


@dataclass(frozen=True)
class Fault:
    """A usual mistake: what it gives, as typed algebra, and why that is wrong."""

    key: str
    gives: str
    reason: str

    @cached_property
    def node(self) -> Node:
        """What the fault gives, as a tree."""
        return read_algebra(self.gives, Notation()).sides[0]


@dataclass(frozen=True)
class Target:
    """`steps` is the key of its working in the derivation."""

    kind: Literal["criterion", "derivative", "equation", "formula"]
    prompt: str
    hints: tuple[str, ...]
    steps: str
    faults: tuple[Fault, ...]
    unknown: str = ""

    @property
    def subject(self) -> Node:
        """What is asked for. An equation says that it is zero."""
        if self.kind == "criterion":
            return sse
        letter = Symbol(self.unknown)
        return letter if self.kind == "formula" else derivative(sse, letter)

    @property
    def row(self) -> int:
        """Which of the normal equations the target belongs to."""
        return ("intercept", "slope").index(self.unknown)

    def answer(self, notation: Notation) -> Chain:
        """The model answer to the target."""
        forms = Forms(Model(), notation)
        match self.kind:
            case "criterion":
                return equation(sse, total(forms.residual**2))
            case "derivative":
                rate = MINUS_TWO @ forms.weighted_sum(self.row, forms.residual)
                return equation(self.subject, rate)
            case "equation":
                return equation(added(forms.left_terms(self.row)), forms.right_side(self.row))
            case "formula":
                return equation(self.subject, formula(Symbol(self.unknown)))


def _target(entry: Mapping[str, Any], gradient_faults: Mapping[str, Any]) -> Target:
    shared = entry["kind"] in ("derivative", "equation")
    faults = [*entry.get("faults", ()), *(gradient_faults[entry["unknown"]] if shared else ())]
    built = {"hints": tuple(entry["hints"]), "faults": tuple(Fault(**each) for each in faults)}
    return Target(**{**entry, **built})


_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
TARGETS: Mapping[str, Target] = {
    name: _target(entry, _FILE["gradient_faults"]) for name, entry in _FILE["targets"].items()
}
