"""`lsq-tutor derive`"""

from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, ModelOptions, OutputOptions, SourceArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import is_given, material_from, settings_from
from lsq_exact.exact.errors import InputError
from lsq_exact.pages import derivation as report
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.elimination import worked_example
from lsq_exact.symbolic.steps import Derivation


def derive(
    data: DataOptions,
    shape: ModelOptions,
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
    material, settings = (
        material_from(source, data) if is_given(source, data) else (None, settings_from(data))
    )
    notation = settings.notation or Notation()
    columns = len(material.xs) if isinstance(material, Dataset) else 1
    if material and predictors not in (None, columns):
        raise InputError(
            f"--predictors is {predictors}, but the data has {columns}. Leave it out, and give "
            "--x once for each predictor."
        )
    model = Model(
        shape.degree, not shape.no_intercept, columns if predictors is None else predictors
    )
    if proof is not None:
        if matrix or not model.is_line:
            raise InputError(
                "The proofs are about the straight line with an intercept. Leave out either "
                "--proof or the options that choose another model or form."
            )
        _prove(proof, notation, output)
        return
    example = [worked_example(material, model, notation, output.page_digits)] if material else []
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
