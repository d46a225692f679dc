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

from lsq_exact.exact.display import Numbers, writing_numbers
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import JSON_DIGITS, PAGE_DIGITS
from lsq_exact.exact.values import MAX_DIGITS
from lsq_exact.regression.quantities import Alternative, Route
from lsq_exact.render.formats import ENDINGS

_PIPE_CLOSED = 141
# A teacher's papers must not depend on what was once chosen for a lesson.
_FOR_STUDENTS = ("exercise", "review", "glossary", "check", "interpret", "solve")
_SOURCE_HELP = "An exercise's number, an exercise file, or a data file (- for standard input)."
SourceArgument = Annotated[str | None, Argument(metavar="SOURCE", help=_SOURCE_HELP)]
SourcesArgument = Annotated[
    list[str] | None,
    Argument(metavar="SOURCE", help=f"{_SOURCE_HELP} A folder gives all its exercise files."),
]


def _option(*names: str, value: str | None = None, help: str, **rest: Any) -> Any:
    return Option(*names, metavar=value, help=help, show_default=False, **rest)


def _text(value: str, help: str) -> Any:
    return _option(value=value, help=help)


SyllabusOption = Annotated[str | None, _text("NAME", "ap, a-level, ib, wooldridge or none.")]
NumbersOption = Annotated[Numbers | None, _option(help="How pages write numbers.")]


@dataclass(frozen=True)
class DataOptions:
    """The SOURCE, if it is given in options; what it measures; and how it is to be worked."""

    x: Annotated[
        list[str] | None,
        _option(
            "--x",
            value="COLUMN|VALUES",
            help="The x column by name or number, or 1,2,3. Repeat it for several predictors.",
        ),
    ] = None
    y: Annotated[str | None, _option("--y", value="COLUMN|VALUES", help="The same for y.")] = None
    given: Annotated[
        list[str] | None, _text("NAME=VALUE", "Any statistics, in place of data: n=5,r=0.8,...")
    ] = None
    printout: Annotated[
        Path | None, _text("FILE", "Output of R, statsmodels, Minitab, Excel, Stata or a TI-84.")
    ] = None
    x_name: Annotated[str, _text("TEXT", "What x measures.")] = ""
    y_name: Annotated[str, _text("TEXT", "What y measures.")] = ""
    x_unit: Annotated[str, _text("TEXT", "The unit of x.")] = ""
    y_unit: Annotated[str, _text("TEXT", "The unit of y.")] = ""
    x_symbol: Annotated[str, _text("LETTER", "The letter for x, as in Sww.")] = ""
    y_symbol: Annotated[str, _text("LETTER", "The letter for y.")] = ""
    sheet: Annotated[str | None, _text("NAME", "The sheet of a workbook.")] = None
    rows: Annotated[str | None, _text("A-B", "The file's data rows, if that is unclear.")] = None
    encoding: Annotated[str | None, _text("NAME", "Its encoding, such as cp1251.")] = None
    decimal: Annotated[Literal["point", "comma"] | None, _option(help="Its decimal mark.")] = None
    dates: Annotated[Literal["dmy", "mdy", "ymd"] | None, _option(help="Its dates' order.")] = None
    degree: Annotated[int | None, _text("K", "Fit a polynomial of this degree.")] = None
    no_intercept: Annotated[bool, _option("--no-intercept", help="Fit through the origin.")] = False
    transform: Annotated[
        list[str] | None, _text("EXPRESSION", "Fit ln(y), sqrt(y), 1/x, (x-20)/5 or the like.")
    ] = None
    groups: Annotated[str | None, _text("ZERO,ONE", "The names of a 0/1 x's groups.")] = None
    predict: Annotated[list[str] | None, _text("X", "An x to predict at. Repeat for more.")] = None
    observed: Annotated[str | None, _text("Y", "The y seen there, for its residual.")] = None
    row: Annotated[int | None, _text("K", "The row whose residual is meant.")] = None
    level: Annotated[str | None, _text("PERCENT", "The confidence level, if not 95%.")] = None
    null: Annotated[str | None, _text("B", "The slope to test against, if not 0.")] = None
    alternative: Annotated[Alternative | None, _option(help="The test's tails.")] = None
    syllabus: SyllabusOption = None
    route: Annotated[Route | None, _option(help="The way of working.")] = None
    notation: Annotated[
        str | None, _text("LETTERS", "a+bx, b0+b1x, mx+c, mx+b or ax+b; add ,SSxy ,SP or ,RSS.")
    ] = None
    numbers: NumbersOption = None


@dataclass(frozen=True)
class OutputOptions:
    """Where the result goes, and to how many digits."""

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
        """The significant digits of a page's decimals."""
        return self.digits or PAGE_DIGITS

    @property
    def json_digits(self) -> int:
        """The significant digits of JSON's decimals."""
        return self.digits or JSON_DIGITS


def flattened(command: Callable[..., None]) -> Callable[..., None]:
    """The command with each record's fields in place of the record, which Typer cannot take."""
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
        if command.__name__ in _FOR_STUDENTS and values.get("syllabus", "") is None:
            values["syllabus"] = _remembered_syllabus(values)
        numbers = values.get("numbers")
        built = {
            name: record(**{f.name: values.pop(f.name) for f in fields(record)})
            for name, record in records.items()
        }
        try:
            with writing_numbers(numbers):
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


def _remembered_syllabus(values: dict[str, Any]) -> str | None:
    """Not for an exercise file, whose answers its teacher will mark in the file's own letters."""
    from lsq_exact.lessons.home import remembered_syllabus

    named = values.get("source"), *(values.get("words") or ())
    if any(word and word.lower().endswith(".toml") for word in named):
        return None
    if name := remembered_syllabus():
        print(f"Using the {name} syllabus. --syllabus none sets it aside.", file=sys.stderr)
    return name


def _refuse_to_overwrite_input(values: dict[str, Any]) -> None:
    rest = dict(values)
    written = rest.pop("output", None) or rest.pop("report", None)
    read: list[Any] = [value for value in rest.values() if isinstance(value, Path)]
    read += [rest.get("source"), *(rest.get("sources") or ()), *(rest.get("words") or ())]
    if written and realpath(written) in (
        realpath("/dev/stdin" if path == "-" else path) for path in read if path
    ):
        raise InputError(f"{written} is also the input. Choose another name to write to.")
