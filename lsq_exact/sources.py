"""From whatever a user gives as a SOURCE to a problem or to exercises, for every front end.

Exercises and files are imported only when they are used.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.stated_statistics import Pair, pairs_in, summary_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.regression.wording import percent

if TYPE_CHECKING:
    from lsq_exact.course.exercise import Exercise
    from lsq_exact.prose.context import Context, Kind
    from lsq_exact.tables.selection import Selection

_HIGHEST_ALPHA = Fraction(1, 10)


@dataclass(frozen=True)
class Labels:
    """What the user says that the variables are. Whatever is blank stays as it was found."""

    x_name: str = ""
    y_name: str = ""
    x_unit: str = ""
    y_unit: str = ""
    x_symbol: str = ""
    y_symbol: str = ""

    def __post_init__(self) -> None:
        for name, text in vars(self).items():
            if not isinstance(text, str):
                raise InputError(f"{name} must be a string, not {repr(text)[:40]}.")
            if name.endswith("symbol") and text and not (len(text) == 1 and text.isalpha()):
                raise InputError(
                    f"A variable's symbol is one letter, such as w, not {text[:40]!r}."
                )

    def put_on(self, source: Dataset | Summary) -> Dataset | Summary:
        """The source with its first predictor and its response so labelled."""
        first, *others = source.x_variables
        x, y = self._labelled(first, "x_"), self._labelled(source.y_variable, "y_")
        if (x.symbol or "x") == (y.symbol or "y"):
            raise InputError("Both variables would have one letter. Give each its own symbol.")
        return replace(source, x_variables=(x, *others), y_variable=y)

    def _labelled(self, variable: Variable, prefix: str) -> Variable:
        stated: dict[str, Any] = {k[2:]: v for k, v in vars(self).items() if v and k[:2] == prefix}
        return replace(variable, **stated)


@dataclass(frozen=True)
class Request:
    """One SOURCE, and how it is to be worked.

    With a file in `source` or a table in `pasted`, `x` and `y` name its columns. Otherwise they
    are the values, as typed lists.
    """

    source: str | None = None
    x: Sequence[str] = ()
    y: str | None = None
    # Rows or statistics that have been read already.
    dataset: Dataset | Summary | None = None
    given: Sequence[Pair] = ()
    printout: str = ""
    # A table, statistics or a printout: which of them is told from the text.
    pasted: str = ""
    labels: Labels = field(default_factory=Labels)
    settings: Settings = field(default_factory=Settings)
    # Keywords for the reader of tables, such as sheet, rows and encoding.
    reading: dict[str, Any] = field(default_factory=dict)
    # It is told whatever the user should know of how a table was read.
    tell: Callable[[str], None] = lambda note: None

    def __post_init__(self) -> None:
        if (level := self.settings.level) and level <= _HIGHEST_ALPHA:
            raise InputError(
                f"A level of {percent(level)} looks like α. Give the confidence level, "
                f"{percent(1 - level)}."
            )

    @property
    def has_data(self) -> bool:
        """Whether it gives data or statistics of its own."""
        return bool(self.x or self.y is not None or self.given or self.printout or self.pasted)

    def problem(self) -> Problem:
        """The problem that it states, which for an exercise is that of its first data set."""
        if not is_exercise(self.source):
            problem = self._own_problem()
        else:
            from lsq_exact.course.data_sets import first_problem

            problem = first_problem(self._as_written().exercise().file, self.settings)
        if self.settings.route and not problem.model.is_line:
            raise InputError(
                "--route is for the straight line with an intercept: other models are worked from "
                "their normal equations. Leave it out."
            )
        return problem

    def exercise(self) -> "Exercise":
        """The one exercise that it names. Bare data get the standard questions."""
        exercise, *others = self.exercises()
        if others:
            count = len(others) + 1
            raise InputError(f"{self.source} holds {count} exercises. Name one of its files.")
        return exercise

    def exercises(self) -> list["Exercise"]:
        """Every exercise that it names: a folder may hold many."""
        from lsq_exact.course import building, loading

        source = self.source
        if source is None or not is_exercise(source):
            name = re.sub(r"\W+", "-", Path(source or "-").stem).strip("-") or "data"
            return [building.standard_exercise(self.problem(), name)]
        if self.has_data:
            raise InputError(f"{source} has its own data. Leave out either it or --x and --y.")
        if self.labels != Labels():
            raise InputError(f"{source} names its own variables. Leave out the names and units.")
        if is_course_number(source):
            return [loading.load_number(int(source), self.settings)]
        if Path(source).is_dir():
            return loading.load_folder(Path(source), self.settings)
        return [loading.load_file(Path(source), self.settings)]

    def context(
        self, kind: "Kind", value: str | None = None, randomised: bool = False
    ) -> "Context":
        """The truth that a sentence is judged by: that of the SOURCE, or one stated value."""
        from lsq_exact.questions.interpretation import context_of, stated_context

        if (value is not None) == bool(self.source or self.dataset or self.has_data):
            raise InputError(
                "Say what the sentence is about, with either its data (--exercise, or a fit) or "
                "its true value (--value)."
            )
        if value is not None:
            found = stated_context(kind, value, self.labels.put_on(Summary({})), self.settings)
        elif is_exercise(self.source):
            # Its own question of that kind comes first, since that may waive elements.
            exercise = (written := self._as_written()).exercise()
            asked = exercise.context_asked(kind) if written.settings == self.settings else None
            found = asked or context_of(self.problem(), kind, exercise.file.design)
        else:
            found = context_of(self.problem(), kind)
        return replace(found, design="randomised") if randomised else found

    def _as_written(self) -> "Request":
        """Without the options that an exercise's questions may refuse, though its data do not."""
        from lsq_exact.course.overrides import always_honoured

        return replace(self, settings=always_honoured(self.settings))

    def _own_problem(self) -> Problem:
        if self.dataset:
            return self.settings.problem(self.labels.put_on(self.dataset))
        if self.pasted and (other := self._if_not_a_table()):
            return other._own_problem()
        if not (self.given or self.printout):
            found = self._selection()
            for note in found.notes:
                self.tell(note)
            problem = self.settings.problem(self.labels.put_on(Dataset.of(found)))
            if found.layout:
                from lsq_exact.regression.strays import check_for_strays

                check_for_strays(problem, found.layout)
            return problem
        if self.source or self.x or self.y is not None:
            raise InputError("Give either data, or statistics or a printout, but not both.")
        symbols = ("x", self.labels.x_symbol), ("y", self.labels.y_symbol)
        letters = tuple(pair for pair in symbols if pair[1])
        summary, settings = summary_of(self.given, self.settings, self.printout, letters)
        return settings.problem(self.labels.put_on(summary))

    def _if_not_a_table(self) -> "Request | None":
        from lsq_exact.regression.printouts import read_printout
        from lsq_exact.tables.written_lists import as_table

        with suppress(InputError):
            read_printout(self.pasted)
            return replace(self, pasted="", printout=self.pasted)
        text = self.pasted.translate(str.maketrans(":≈∑", "==Σ"))
        named = (re.match(r"[^\W\d].*=", line.strip()) for line in text.split("\n") if line.strip())
        if not all(named) or as_table(self.pasted):
            return None
        # A name may have spaces in it, as "mean of x" has.
        text = re.sub(r"(?m)(?:^|(?<=[,;]))[^=,;\n]+=", lambda m: " " + "".join(m[0].split()), text)
        return replace(self, pasted="", given=(*pairs_in(text), *self.given))

    def _selection(self) -> "Selection":
        choices = {**self.reading, "groups": self.settings.groups}
        if self.source or self.pasted:
            from lsq_exact.tables.columns import columns_from_text, read_columns

            if self.source:
                return read_columns(Path(self.source), self.x, self.y, **choices)
            return columns_from_text(self.pasted, self.x, self.y, **choices)
        if not self.x or self.y is None:
            raise InputError(
                "There is no data. Give an exercise's number, a file, or both --x and --y, "
                "as in --x 1,2,3,4,5 --y 2,4,5,4,5."
            )
        if choices.get("rows"):
            raise InputError("--rows chooses among a file's rows. Type just the values you want.")
        from lsq_exact.tables.inline import select_values

        return select_values(self.x, self.y, choices["groups"], choices.get("dates"))


def is_course_number(source: str | None) -> bool:
    """Whether a SOURCE is the number of one of the course's exercises, and not a file."""
    return bool(source and re.fullmatch(r"[0-9]{1,9}", source) and not Path(source).is_file())


def is_exercise(source: str | None) -> bool:
    """Whether a SOURCE names exercises rather than data."""
    if not source:
        return False
    return is_course_number(source) or source.lower().endswith(".toml") or Path(source).is_dir()
