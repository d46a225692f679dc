"""`lsq-tutor derive`"""

from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, OutputOptions, SourceArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import is_given, problem_from, settings_from
from lsq_exact.exact.errors import InputError
from lsq_exact.pages import derivation as report
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.elimination import elimination_of
from lsq_exact.symbolic.steps import Derivation


def derive(
    data: DataOptions,
    output: OutputOptions,
    source: SourceArgument = None,
    predictors: Annotated[
        int | None, Option(metavar="K", help="Derive the fit for this many predictors.")
    ] = None,
    matrix: Annotated[bool, Option("--matrix", help="Derive it in matrix form.")] = False,
    proof: Annotated[
        str | None, Option(metavar="NAME", help="Prove a result. `list` names them all.")
    ] = None,
) -> None:
    """Derive the formulas step by step, or prove a result.

    \b
    Examples:
      lsq-tutor derive
      lsq-tutor derive --x 1,2,3,4,5 --y 2,4,5,4,5
      lsq-tutor derive --degree 2 --matrix
      lsq-tutor derive --proof list
    """
    problem = problem_from(source, data) if is_given(source, data) else None
    if problem and predictors not in (None, problem.model.predictors):
        raise InputError(
            f"--predictors is {predictors}, but the data has {problem.model.predictors}. Leave it "
            "out, and give --x once for each predictor."
        )
    settings = problem.settings if problem else settings_from(data)
    model = problem.model if problem else settings.model(1 if predictors is None else predictors)
    notation = settings.letters
    if proof is not None:
        if matrix or not model.is_line:
            raise InputError(
                "The proofs are about the straight line with an intercept. Leave out either "
                "--proof or the options that choose another model or form."
            )
        _prove(proof, notation, output)
        return
    example = [elimination_of(problem, output.page_digits)] if problem else []
    _show([_derivation(model, notation, matrix), *example], output)


def _derivation(model: Model, notation: Notation, matrix: bool) -> Derivation:
    from lsq_exact.symbolic import derivation, matrix_form

    return (matrix_form.derive_in_matrices if matrix else derivation.derive)(model, notation)


def _prove(name: str, notation: Notation, output: OutputOptions) -> None:
    from lsq_exact.symbolic.proofs import proof_titles, prove

    if name == "list":
        titles = proof_titles(notation)
        deliver(output, lambda: report.proofs_document(titles), lambda: report.proofs_json(titles))
    else:
        _show([prove(name, notation)], output)


def _show(parts: list[Derivation], output: OutputOptions) -> None:
    deliver(
        output, lambda: report.derivation_document(parts), lambda: report.derivation_json(parts)
    )
