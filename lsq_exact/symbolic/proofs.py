"""The results that can be proved, by name."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.notation import Notation, squashed
from lsq_exact.symbolic import fit_proofs, minimum_proofs, sampling_proofs
from lsq_exact.symbolic.steps import Derivation, Explained, in_notation, worded


@dataclass(frozen=True)
class Proof:
    """A result, and the steps that lead to it."""

    title: str
    steps: Callable[[], Iterable[Explained]]


PROOFS: Mapping[str, Proof] = {
    "minimum": Proof("The line is the minimum, without calculus", minimum_proofs.by_squares),
    "hessian": Proof("The line is the minimum, by the Hessian", minimum_proofs.by_hessian),
    "residual-sum": Proof("The residuals add up to zero", fit_proofs.residual_sum),
    "fitted-sum": Proof("The fitted values add up to Σy", fit_proofs.fitted_sum),
    "means": Proof("The line passes through (x̄, ȳ)", fit_proofs.point_of_means),
    "shortcut": Proof("{sxy} = Σxy − ΣxΣy/n", fit_proofs.shortcut),
    "decomposition": Proof("{sst} = explained + {sse}", fit_proofs.decomposition),
    "r-squared": Proof("R² = r²", fit_proofs.r_squared),
    "slope-from-r": Proof("{slope} = r·s_y/s_x", fit_proofs.slope_from_r),
    "t-tests": Proof("The slope and the correlation have the same t", fit_proofs.same_t),
    "two-lines": Proof("The slopes of y on x and x on y multiply to r²", fit_proofs.two_lines),
    "unbiased": Proof("The slope is unbiased", sampling_proofs.unbiased),
    "variance": Proof("The slope has variance σ²/{sxx}", sampling_proofs.variance),
    "gauss-markov": Proof(
        "No linear unbiased estimator of the slope varies less", sampling_proofs.gauss_markov
    ),
}


def proof_titles(notation: Notation) -> dict[str, str]:
    """What each proof shows, by its name."""
    return {name: worded(proof.title, notation) for name, proof in PROOFS.items()}


@cache
def prove(name: str, notation: Notation) -> Derivation:
    """The proof of that name, in a course's letters."""
    for known, proof in PROOFS.items():
        if squashed(known) == squashed(name):
            return in_notation(proof.title, proof.steps(), notation)
    choices = "".join(f"\n  {known:15}{title}" for known, title in proof_titles(notation).items())
    raise InputError(f"There is no proof called {name[:40]!r}. Choose from:{choices}")
