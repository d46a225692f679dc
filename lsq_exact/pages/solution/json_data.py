"""A solution as the plain data that JSON holds."""

from collections.abc import Iterator
from dataclasses import asdict
from decimal import ROUND_HALF_UP, Decimal, Inexact
from math import gcd
from typing import Any

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_json
from lsq_exact.exact.rounding import plain
from lsq_exact.exact.values import WORKING
from lsq_exact.pages.solution.scope import ROWS_LEFT_OUT, Scope
from lsq_exact.regression.coefficients import coefficients_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary

_COLUMNS = ("fitted", "residuals")


def as_data(scope: Scope) -> dict[str, Any]:
    """The fields of `solve --json`."""
    whole = scope.whole.data
    result: dict[str, Any] = {
        **_fit(scope.fit, scope.digits, scope.each_row),
        "skipped_rows": list(whole.skipped_rows) if whole else [],
        "left_out": [asdict(each) for each in whole.left_out] if whole else [],
        "warnings": [
            {"kind": caution.kind, "message": caution.message, "rows": list(caution.rows)}
            for caution in scope.cautions
        ],
        "notes": [ROWS_LEFT_OUT] if scope.rows_left_out else [],
    }
    if isinstance(source := scope.fit.source, Summary):
        result["needs"] = {name: scope.fit.needs(name) for name in scope.out_of_reach}
        result["printout"] = [
            {"quantity": name, "label": label, "text": text}
            for name, label, text in source.as_printed
        ]
    if scope.without:
        result["without_rows"] = list(scope.without)
        result["with_every_row"] = _fit(scope.whole, scope.digits, each_row=False)
    return result


def column_as_json(column: Column, digits: int) -> Iterator[dict[str, str | None]]:
    """What as_json gives for each value, ten times as fast for building no formula."""
    if column.approximate:
        yield from (as_json(value, digits) for value in column.values())
        return
    context = WORKING.copy()
    context.prec, context.rounding = digits, ROUND_HALF_UP
    for numerator in column.numerators:
        common = gcd(numerator, column.denominator)
        top, bottom = Decimal(numerator // common), Decimal(column.denominator // common)
        context.clear_flags()
        decimal = context.divide(top, bottom)
        yield {
            "exact": str(top) if bottom == 1 else f"{top}/{bottom}",
            "decimal": plain(decimal if context.flags[Inexact] else context.normalize(decimal)),
        }


def _fit(fit: Problem, digits: int, each_row: bool) -> dict[str, Any]:
    quantities: dict[str, Any] = {
        name: as_json(fit[name], digits) for name in _scalars(fit, each_row)
    }
    if each_row:
        quantities |= {name: list(column_as_json(fit.column(name), digits)) for name in _COLUMNS}
    coefficients = [
        {
            name: value if isinstance(value, str) else as_json(value, digits)
            for name, value in vars(coefficient).items()
        }
        for coefficient in coefficients_of(fit)
    ]
    n = int(quantities["n"]["exact"]) if "n" in quantities else None
    return {"n": n, "quantities": quantities, "coefficients": coefficients}


def _scalars(fit: Problem, each_row: bool) -> list[str]:
    numbers = (name for name, each in fit.quantities.items() if each.form == "number")
    return [name for name in numbers if name in fit and (each_row or name != "spearman")]
