"""A summary from statistics as they are stated: typed by name, or in a program's printout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.style import read_value
from lsq_exact.exact.values import Real
from lsq_exact.regression.formulas.table import Shape, table_of
from lsq_exact.regression.notation import Letters, Notation, names_of, squashed
from lsq_exact.regression.settings import USUAL_LEVEL, Settings
from lsq_exact.regression.summary import Summary
from lsq_exact.regression.transforms import NAMED_FUNCTION, read_transform
from lsq_exact.regression.variable import Variable

# A name as it was spelt, and its value.
Pair = tuple[str, str]


def pairs_in(text: str) -> list[Pair]:
    """The pairs in text such as `n=5, mean_x=3`."""
    items = re.split(r"[,;\s]+(?=[^\W\d][^=,;\s]*\s*=)", text.strip())
    if malformed := [item for item in items if item.count("=") != 1]:
        raise InputError(f"--given takes NAME=VALUE, such as n=5, not {malformed[0][:40]!r}.")
    return [(name, value) for name, value in (item.split("=") for item in items)]


def summary_of(
    pairs: Sequence[Pair], settings: Settings, printout: str = "", letters: Letters = ()
) -> tuple[Summary, Settings]:
    """The summary, and the settings with whatever a printout says of its model and its letters."""
    if not printout:
        predictors = _predictors_named(pairs) if settings.degree is None else 1
        xs = tuple(map(Variable, settings.model(predictors).named("x")))
        return Summary(statistics_of(pairs, settings, predictors, letters), xs), settings
    from lsq_exact.regression.printouts import read_printout

    read = read_printout(printout)
    level = settings.level or read.level or USUAL_LEVEL
    alternative = settings.alternative or read.alternative
    read = read.asked(level, settings.null or Fraction(0), alternative)
    settings = Settings.read(level=level, alternative=alternative).overridden_by(settings)
    notation = settings.notation or (Notation.named(read.notation) if read.notation else None)
    model = read.model
    settings = replace(settings, degree=model.degree, intercept=model.intercept, notation=notation)
    added = statistics_of(pairs, settings, model.predictors, letters)
    names = (*read.x_names, *[""] * model.predictors)[: model.predictors]
    named = zip(model.columns, (*names, read.y_name), strict=True)
    variables = {column: Variable(name or column) for column, name in named}
    if not settings.transform:
        settings = replace(settings, transform=_named_transforms(variables, settings) or None)
    *x_variables, y_variable = variables.values()
    return Summary(
        {**read.statistics, **added},
        tuple(x_variables),
        y_variable,
        {name: margin for name, margin in read.margins.items() if name not in added},
        tuple((f.name, f.label, f.text) for f in read.figures if f.name not in added),
        printout,
        read.is_robust,
    ), settings


def statistics_of(
    pairs: Iterable[Pair], settings: Settings, predictors: int = 1, letters: Letters = ()
) -> dict[str, Real]:
    """Statistics under any of their spellings, by the names of their quantities."""
    table = table_of(Shape(settings.model(predictors)))
    names = names_of(table, settings.letters, _fitted_letters(settings, letters))
    statistics: dict[str, Real] = {}
    for spelling, text in pairs:
        name = names.quantity_named(spelling)
        if table[name].form != "number":
            raise InputError(f"{name} is not one number. Give statistics such as n or slope.")
        if name in statistics:
            raise InputError(f"{name} is given twice. Keep one.")
        statistics[name] = read_value(text, name)
    return statistics


def _fitted_letters(settings: Settings, letters: Letters) -> Letters:
    """Statistics are of what was fitted, so a coding's own letter is the one that they use."""
    columns, fitted = {"x": "x", "y": "y"} | {v: k for k, v in letters}, dict(letters)
    for text in settings.transform or ():
        # One that is wrong, or that uses a variable's name, is read when the problem is made.
        with suppress(InputError):
            if (transform := read_transform(text, columns)).letter:
                fitted[transform.column] = transform.letter
    return tuple(fitted.items())


def _named_transforms(variables: Mapping[str, Variable], settings: Settings) -> tuple[str, ...]:
    """The transforms that a printout's names show, such as ln(y) for log(wage)."""
    named = {column: NAMED_FUNCTION.fullmatch(each.name) for column, each in variables.items()}
    functions = {column: found["function"].lower() for column, found in named.items() if found}
    return tuple(
        f"{settings.course.log if function == 'log' else function}({column})"
        for column, function in functions.items()
    )


def _predictors_named(pairs: Iterable[Pair]) -> int:
    """Whoever gives b3, or its standard error, has at least three predictors."""
    numbered = (
        re.fullmatch(r"(?:se|t|p)?(?:b|beta|β)(\d\d?)", squashed(name)) for name, _ in pairs
    )
    return max([1, *(int(match[1]) for match in numbered if match)])
