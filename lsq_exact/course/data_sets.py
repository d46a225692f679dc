"""The data sets of an exercise file, each as a problem and as a fit."""

from collections.abc import Mapping
from fractions import Fraction

from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import DataEntry, ExerciseFile, VariableEntry
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.formulas import fit_of
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.linear_model import Fit
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import Settings, number_of, statistics_of
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.variable import Variable
from lsq_exact.tables.inline import column_of

Source = Dataset | Summary


def problems_of(file: ExerciseFile, settings: Settings, faults: Faults) -> dict[str, Problem]:
    """Those that are not at fault."""
    problems: dict[str, Problem] = {}
    for name, entry in file.data_sets.items():
        with faults.noting(f"data, {name}" if name else "the data"):
            first = problems[""].source if "" in problems else None
            if name and not first and "" in file.data_sets and is_derived(entry):
                continue
            problem = settings.problem(_source(entry, file, first))
            fit_of(problem, Model(entry.degree, entry.intercept))
            problems[name] = problem
            stated_range(entry.x)
            stated_range(entry.y)
    return problems


def fits_of(file: ExerciseFile, problems: Mapping[str, Problem]) -> dict[str, Fit]:
    entries = {name: file.data.get(name, DataEntry()) for name in problems}
    return {
        name: fit_of(problems[name], Model(entry.degree, entry.intercept))
        for name, entry in entries.items()
    }


def is_derived(entry: DataEntry) -> bool:
    """Whether it takes all its numbers from the first data set."""
    return not (entry.summary or entry.x.values or entry.y.values)


def stated_range(entry: VariableEntry) -> tuple[Fraction, Fraction] | None:
    ends = [number_of(str(end), "range") for end in entry.range]
    if ends and (len(ends) != 2 or ends[0] >= ends[1]):
        raise InputError("a range is a least value and a greater one, as in range = [1, 10].")
    return (ends[0], ends[1]) if ends else None


def _source(entry: DataEntry, file: ExerciseFile, first: Source | None) -> Source:
    x, y = _variable(entry.x, file.x, "x"), _variable(entry.y, file.y, "y")
    source: Source
    if entry.summary:
        if entry.x.values or entry.y.values:
            raise InputError("it has both values and a summary. Keep one.")
        pairs = ((name, str(value)) for name, value in entry.summary.items())
        source = Summary(statistics_of(pairs, Notation.named(file.notation)), x, y)
    elif first and is_derived(entry) and not (entry.x.name or entry.y.name):
        # The very same object, which is how pages know that it has been printed already.
        source = first
    else:
        across = column_of(entry.x.values or file.x.values, x.name)
        source = Dataset((across,), column_of(entry.y.values or file.y.values, y.name), (x,), y)
    if entry.without is None:
        return source
    if isinstance(source, Summary):
        raise InputError("a summary has no rows to leave out. Give the values.")
    return source.without(entry.without)


def _variable(entry: VariableEntry, first: VariableEntry, letter: str) -> Variable:
    named = entry if entry.name else first
    return Variable(named.name or letter, named.unit, named.aliases)
