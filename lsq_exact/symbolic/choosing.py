"""Which derivation a user's choices call for. SymPy is loaded only to work one out."""

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings
from lsq_exact.symbolic.elimination import elimination_of
from lsq_exact.symbolic.steps import Derivation


def model_to_derive(problem: Problem | None, settings: Settings, predictors: int | None) -> Model:
    """The problem's model or, with no data, that of the settings for so many predictors."""
    if problem is None:
        return settings.model(1 if predictors is None else predictors)
    if predictors not in (None, problem.model.predictors):
        raise InputError(
            f"--predictors is {predictors}, but the data has {problem.model.predictors}. Leave it "
            "out, and give --x once for each predictor."
        )
    return problem.model


def derivations(
    model: Model, notation: Notation, problem: Problem | None, in_matrices: bool, digits: int
) -> list[Derivation]:
    """A model's derivation and then, if there is a problem, its normal equations solved."""
    example = [elimination_of(problem, digits)] if problem else []
    from lsq_exact.symbolic import derivation, matrix_form

    derive = matrix_form.derive_in_matrices if in_matrices else derivation.derive
    return [derive(model, notation), *example]


def check_provable(model: Model, in_matrices: bool) -> None:
    """Refuse a model or a form that the proofs are not about."""
    if in_matrices or not model.is_line:
        raise InputError(
            "The proofs are about the straight line with an intercept. Leave out either "
            "--proof or the options that choose another model or form."
        )
