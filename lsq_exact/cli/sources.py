"""The options that name a SOURCE, as a request to the layer that reads it."""

import sys
from dataclasses import fields
from typing import TYPE_CHECKING

from lsq_exact.cli.options import DataOptions
from lsq_exact.cli.output import warn
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import SETTING_NAMES, Settings
from lsq_exact.regression.stated_statistics import pairs_in
from lsq_exact.sources import Labels, Request

if TYPE_CHECKING:
    from lsq_exact.course.exercise import Exercise

_ROWS_BEFORE_PROGRESS = 200_000
_ABOUT_READING = ("sheet", "decimal", "rows", "encoding", "dates")


def is_given(source: str | None, data: DataOptions) -> bool:
    """Whether the command line names any SOURCE."""
    return source is not None or bool(data.x or data.y or data.given or data.printout)


def settings_from(data: DataOptions) -> Settings:
    """The settings that the options state."""
    stated = {name: value for name, value in vars(data).items() if name in SETTING_NAMES}
    return Settings.read(**stated, intercept=False if data.no_intercept else None)


def problem_from(source: str | None, data: DataOptions) -> Problem:
    """The problem that a SOURCE states."""
    return request_from(source, data).problem()


def exercise_from(source: str | None, data: DataOptions) -> "Exercise":
    """The one exercise that a SOURCE names."""
    return request_from(source, data).exercise()


def exercises_from(sources: list[str] | None, data: DataOptions) -> list["Exercise"]:
    """Every exercise that some SOURCEs name."""
    requests = [request_from(source, data) for source in sources or ()] or [
        request_from(None, data)
    ]
    return [exercise for request in requests for exercise in request.exercises()]


def request_from(source: str | None, data: DataOptions) -> Request:
    """A SOURCE and its options, not yet read."""
    printout = ""
    if data.printout:
        from lsq_exact.tables.rows import read_text

        printout = read_text(data.printout, data.encoding) or " "
    return Request(
        source,
        data.x or (),
        data.y,
        given=pairs_in(" ".join(data.given)) if data.given else (),
        printout=printout,
        labels=Labels(**{each.name: getattr(data, each.name) for each in fields(Labels)}),
        settings=settings_from(data),
        reading={name: getattr(data, name) for name in _ABOUT_READING} | {"progress": _progress},
        tell=warn,
    )


def _progress(rows: int) -> None:
    if rows >= _ROWS_BEFORE_PROGRESS and sys.stderr.isatty():
        print(f"Read {rows:,} rows", end="\r", file=sys.stderr, flush=True)
