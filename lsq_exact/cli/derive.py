"""`lsq-tutor derive`"""

from typing import Annotated

from typer import Option

from lsq_exact.cli.options import DataOptions, OutputOptions, SourceArgument
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import is_given, problem_from, settings_from
from lsq_exact.pages import derivation as report
from lsq_exact.symbolic.choosing import check_provable, derivations, model_to_derive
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
    settings = problem.settings if problem else settings_from(data)
    model, notation = model_to_derive(problem, settings, predictors), settings.letters
    if proof is None:
        _show(derivations(model, notation, problem, matrix, output.page_digits), output)
        return
    from lsq_exact.symbolic.proofs import proof_titles, prove

    check_provable(model, matrix)
    if proof == "list":
        titles = proof_titles(notation)
        deliver(output, lambda: report.proofs_document(titles), lambda: report.proofs_json(titles))
    else:
        _show([prove(proof, notation)], output)


def _show(parts: list[Derivation], output: OutputOptions) -> None:
    deliver(
        output, lambda: report.derivation_document(parts), lambda: report.derivation_json(parts)
    )
