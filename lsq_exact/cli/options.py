"""Options that several commands share, declared once as records."""

import io
import sys
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from inspect import Parameter, Signature, signature
from os.path import realpath
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Exit, Option

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS
from lsq_exact.exact.values import MAX_DIGITS
from lsq_exact.regression.quantities import Route
from lsq_exact.render.formats import ENDINGS

_PIPE_CLOSED = 141
_SOURCE_HELP = "An exercise's number, an exercise file, or a data file (- for standard input)."
SourceArgument = Annotated[str | None, Argument(metavar="SOURCE", help=_SOURCE_HELP)]
SourcesArgument = Annotated[
    list[str] | None,
    Argument(metavar="SOURCE", help=f"{_SOURCE_HELP} A folder gives all its exercise files."),
]


def _option(*names: str, value: str | None = None, help: str, **rest: Any) -> Any:
    return Option(*names, metavar=value, help=help, show_default=False, **rest)


@dataclass(frozen=True)
class DataOptions:
    x: Annotated[
        list[str] | None,
        _option("--x", value="COLUMN|VALUES", help="The x column by name or number, or 1,2,3."),
    ] = None
    y: Annotated[str | None, _option("--y", value="COLUMN|VALUES", help="The same for y.")] = None
    given: Annotated[
        list[str] | None,
        _option(value="NAME=VALUE", help="Summary statistics in place of data: n=5,mean_x=3,..."),
    ] = None
    x_name: Annotated[str, _option(value="TEXT", help="What x measures.")] = ""
    y_name: Annotated[str, _option(value="TEXT", help="What y measures.")] = ""
    x_unit: Annotated[str, _option(value="TEXT", help="The unit of x.")] = ""
    y_unit: Annotated[str, _option(value="TEXT", help="The unit of y.")] = ""
    sheet: Annotated[str | None, _option(value="NAME", help="The sheet of a workbook.")] = None
    decimal: Annotated[
        Literal["point", "comma"] | None, _option(help="The file's decimal mark, if it is unclear.")
    ] = None
    predict: Annotated[str | None, _option(value="X", help="The x to predict at.")] = None
    level: Annotated[
        str | None, _option(value="PERCENT", help="The confidence level, if not 95%.")
    ] = None
    route: Annotated[Route | None, _option(help="The way of working.")] = None
    notation: Annotated[
        str | None,
        _option(value="LETTERS", help="a+bx, b0+b1x, mx+c, mx+b or ax+b; add ,SSxy ,SP or ,RSS."),
    ] = None


@dataclass(frozen=True)
class ModelOptions:
    degree: Annotated[int, _option(value="K", help="Fit a polynomial of this degree.")] = 1
    no_intercept: Annotated[bool, _option("--no-intercept", help="Fit through the origin.")] = False


@dataclass(frozen=True)
class OutputOptions:
    json: Annotated[bool, _option("--json", help="Print JSON.")] = False
    output: Annotated[
        Path | None,
        _option("-o", "--output", value="FILE", help=f"Write one of {' '.join(ENDINGS)}"),
    ] = None
    digits: Annotated[
        int | None,
        _option(value="N", min=1, max=MAX_DIGITS, help="Significant digits of decimals."),
    ] = None

    @property
    def page_digits(self) -> int:
        return self.digits or PAGE_DIGITS

    @property
    def json_digits(self) -> int:
        return self.digits or JSON_DIGITS


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """Typer knows only flat parameters, so each record's fields stand in for the record."""
    own = signature(command).parameters
    records: dict[str, Any] = {
        n: p.annotation for n, p in own.items() if is_dataclass(p.annotation)
    }
    flat = [p.replace(kind=Parameter.KEYWORD_ONLY) for n, p in own.items() if n not in records]
    flat += [
        Parameter(f.name, Parameter.KEYWORD_ONLY, default=f.default, annotation=f.type)
        for record in records.values()
        for f in fields(record)
    ]

    def run(**values: Any) -> None:
        _refuse_to_overwrite_input(values)
        built = {
            name: record(**{f.name: values.pop(f.name) for f in fields(record)})
            for name, record in records.items()
        }
        try:
            command(**built, **values)
            sys.stdout.flush()
        except BrokenPipeError:
            # Typer would exit with 1, which here means a wrong answer.
            sys.stdout = io.StringIO()
            raise Exit(_PIPE_CLOSED) from None

    run.__doc__ = command.__doc__
    run.__dict__["__signature__"] = Signature(flat)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return run


def _refuse_to_overwrite_input(values: dict[str, Any]) -> None:
    written = values.get("output") or values.get("report")
    read = [
        values.get("work"),
        values.get("source"),
        *(values.get("sources") or ()),
        *(values.get("words") or ()),
    ]
    if written and realpath(written) in (
        realpath("/dev/stdin" if path == "-" else path) for path in read if path
    ):
        raise InputError(f"{written} is also the input. Choose another name to write to.")
