"""A typed answer beside its true value, and what later work may be carried from it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.values import Real, Undefined, to_fraction
from lsq_exact.marking.carrying import Carried, Earlier, Source, is_impossible, is_trivial
from lsq_exact.marking.figures import Figure, entries
from lsq_exact.marking.linear import read_line
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.typed_number import Reading, read_list, read_number
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES, parts

# These may be given as percentages.
SHARES = ("r2", "adjusted_r2", "p")
_SAYS_UNDEFINED = re.compile(
    r"(?:[^=]*=|(?:\S+ )?is|it'?s)?\s*"
    r"(?:undefined|not defined|does not exist|dne|nan|n/?a|#DIV/0!?)"
    r"(?:\W*|[ ,(]+(?:because|since|as)\b.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    problem: Problem
    name: str
    typed: str
    reading: Reading
    truths: tuple[Real, ...]

    @property
    def figures(self) -> tuple[Figure, ...]:
        return self.reading.figures

    def held(self, *full_digits: Sequence[Real], mistaken: bool = True) -> Earlier:
        """The values as typed, and as they might be with the calculator's digits kept."""
        versions = [v for v in ([figure.value for figure in self.figures], *full_digits) if v]
        return {
            part: self._options(part, [self._part(index, v) for v in versions], mistaken)
            for index, part in enumerate(parts(self.name) if versions else ())
        }

    def _part(self, index: int, values: Sequence[Real]) -> Result:
        is_column = self.name != "line" and QUANTITIES[self.name].is_column
        return Column.of(map(to_fraction, values)) if is_column else values[index]

    def _options(self, part: str, values: list[Result], mistaken: bool) -> tuple[Carried, ...]:
        def option(value: Result) -> Carried:
            if entries(value) == entries(self.problem.sheet[part]):
                return Carried(value)
            barred = is_impossible(part, value) or is_trivial(part, value)
            return Carried(
                value, frozenset([Source(self.name, part, mistaken, value is values[0])]), barred
            )

        return tuple(option(v) for index, v in enumerate(values) if v not in values[:index])


def read_answer(problem: Problem, name: str, typed: str) -> Answer | Mark:
    """A Mark if there is no comparing to do: it is unreadable, or the quantity is undefined."""
    results = [problem.sheet[part] for part in parts(name)]
    if isinstance(results[0], Undefined):
        why = f"It is undefined: {results[0].reason}."
        right = _SAYS_UNDEFINED.fullmatch(typed.strip()[:300])
        return (
            Mark(name, typed, Verdict.EXACT, why)
            if right
            else Mark(name, typed, Verdict.WRONG, remedy=why)
        )
    truths = entries(*results)
    try:
        return Answer(problem, name, typed, _reading(problem, name, typed, truths), truths)
    except UnreadableError as error:
        return unreadable(name, typed, error)


def _reading(problem: Problem, name: str, typed: str, truths: Sequence[Real]) -> Reading:
    # Where a variable is itself a percentage, the % in "3.5%" is a unit.
    units = problem.x_variable.unit + problem.y_variable.unit
    if name not in (*SHARES, "r", "spearman") and re.search("%|per ?cent", units):
        typed = typed.replace("%", "")
    if name == "line":
        return read_line(typed, problem, truths)
    if QUANTITIES[name].is_column:
        return read_list(typed, truths)
    return read_number(typed, truths[0])
