"""Derivations and proofs that load SymPy only if they have not been worked out already."""

from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.steps import Derivation

# A site is built with what its lessons show, so that reading one does not download SymPy.
READY_MADE: dict[tuple[Model | str, Notation], Derivation] = {}


def derivation_of(model: Model, notation: Notation) -> Derivation:
    """The derivation of a model's coefficients."""
    if (model, notation) not in READY_MADE:
        from lsq_exact.symbolic.derivation import derive

        READY_MADE[model, notation] = derive(model, notation)
    return READY_MADE[model, notation]


def proof_of(name: str, notation: Notation) -> Derivation:
    """The proof of that name."""
    if (name, notation) not in READY_MADE:
        from lsq_exact.symbolic.proofs import prove

        READY_MADE[name, notation] = prove(name, notation)
    return READY_MADE[name, notation]
