"""A typed answer beside its true value, and what later work may be carried from it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache

from lsq_exact.exact.column import Column
from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.evaluate import Result
from lsq_exact.exact.rounding import unit
from lsq_exact.exact.tree import Call, Symbol, references
from lsq_exact.exact.values import Real, Undefined, sign, to_decimal, to_fraction
from lsq_exact.marking.calculator import Display, displayed
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.precision import ANY_PRECISION, Precision
from lsq_exact.marking.retracing import Earlier, Written, stretches
from lsq_exact.marking.taught_methods import methods_of, ways_to
from lsq_exact.marking.typed_number import TypedAnswer, read_list, read_number
from lsq_exact.marking.typed_range import read_area_range, read_interval
from lsq_exact.marking.typed_values import (
    Agreement,
    Figure,
    agreement,
    agrees,
    entries,
    in_step,
    joint_agreement,
)
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity

WHOLE_EQUATION = "That looks like the whole equation. Give just the one number that is asked for."
_SHORT = 5
# Floating point leaves this share of the data's size where there should be 0.
_FLOAT_NOISE = Fraction(1, 10**11)
# As in p = 0.012 < 0.05.
_AGAINST_ALPHA = re.compile(r"(?<=\d) *[<>≤≥] *(?:α|alpha|0?\.\d+)$")
_SAYS_INFINITE = re.compile(r"[-+−]?(?:inf(?:init[ey])?|∞)", re.IGNORECASE)
_SAYS_UNDEFINED = re.compile(
    r"(?:[^=]*=|(?:\S+ )?is|it'?s)?\s*"
    r"(?:undefined|not defined|does not exist|dne|nan|n/?a|#DIV/0!?)"
    r"(?:\W*|[ ,(]+(?:because|since|as)\b.*)",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Answer:
    """What was typed for one of a problem's quantities, once it has been read."""

    problem: Problem
    name: str
    text: str
    typed: TypedAnswer

    @property
    def quantity(self) -> Quantity:
        """The entry in the problem's table that is being answered."""
        return self.problem.quantities[self.name]

    @property
    def figures(self) -> tuple[Figure, ...]:
        """The numbers typed, in the order of the parts or of the rows."""
        return self.typed.figures

    @cached_property
    def parts(self) -> Mapping[str, tuple[Figure, ...]]:
        """The figures for each quantity in the answer: one, or all of a column's."""
        if not self.typed.parts:
            return {self.name: self.figures} if self.figures else {}
        return {part: (f,) for part, f in zip(self.typed.parts, self.figures, strict=True)}

    @cached_property
    def truths(self) -> tuple[Real, ...]:
        """The true value for each figure."""
        return entries(*(self.problem.sheet[part] for part in self.parts))

    @cached_property
    def agreements(self) -> Mapping[str, Agreement]:
        """How closely each part agrees with the truth, or with what printed figures allow it."""
        return {part: _agreement(self.problem, part, each) for part, each in self.parts.items()}

    @property
    def agreement(self) -> Agreement:
        """How closely the whole answer agrees with the truth."""
        return max(self.agreements.values(), default=Agreement.NONE)

    def mark(self, verdict: Verdict, *sentences: str) -> Mark:
        """A mark for this answer."""
        return Mark(self.name, self.text, verdict, " ".join(filter(None, sentences)))

    def written(
        self, mistaken: bool = False, hidden: Mapping[str, Display] | None = None
    ) -> Earlier:
        """The values as typed, and with the `hidden` digits that a calculator would have kept.

        A quantity that is the same number under another name, as SST is Syy, is written too.
        """
        written = {
            part: (self._written(part, figures, mistaken, (hidden or {}).get(part)),)
            for part, figures in self.parts.items()
            if not (figures[0].span or self._is_also_right(part))
        }
        formulas = {part: self.problem.quantities[part].formula for part in written}
        return {f.name: written[p] for p, f in formulas.items() if isinstance(f, Symbol)} | written

    def _is_also_right(self, part: str) -> bool:
        """Such as the t* of a one-sided test, which will do as an answer but not in an interval."""
        if not (self.problem.quantities[part].also_right and self.agreements[part].credited):
            return False
        return not agrees(self.parts[part], entries(self.problem.sheet[part]))

    def _written(
        self, part: str, figures: Sequence[Figure], mistaken: bool, hidden: Display | None
    ) -> Written:
        quantity, values = self.problem.quantities[part], [figure.value for figure in figures]
        typed: Result = Column.of(values) if quantity.is_column else values[0]
        agreed = self.agreements[part]
        mistaken = mistaken and not agreed.credited
        shown = dict.fromkeys(each for each in (displayed(typed), hidden) if each is not None)
        windows = [figure.window for figure in figures]
        barred = mistaken and isinstance(typed, Real) and _earns_nothing(quantity, typed)
        # A wrong answer is rounded too, and the student may have gone on from its full digits.
        is_blurred = mistaken and hidden is None and figures[0].firm_digits >= 3 and not figures[1:]
        edges = _edges(values[0], unit(figures[0].place) / 2) if is_blurred else ()
        is_short = bool(self.text) and all(0 < figure.digits <= _SHORT for figure in figures)
        return Written(
            self.name, typed, tuple(shown), windows, agreed, mistaken, barred, edges, is_short
        )


def read_answer(
    problem: Problem, name: str, text: str, precision: Precision = ANY_PRECISION
) -> Answer | Mark:
    """A Mark if there is no comparing to do: it is unreadable, or the quantity is undefined."""
    quantity = problem.quantities[name]
    results = [problem.sheet[part] for part in quantity.parts]
    if undefined := next((each for each in results if isinstance(each, Undefined)), None):
        why = f"It is undefined: {undefined.reason}."
        is_infinite = quantity.bounds[1] is None and _SAYS_INFINITE.fullmatch(text.strip())
        if is_infinite or _SAYS_UNDEFINED.fullmatch(text.strip()[:300]):
            return Mark(name, text, Verdict.EXACT, why)
        return Mark(name, text, Verdict.WRONG, remedy=why)
    truths = entries(*results)
    try:
        typed = _read(problem, quantity, text, truths)
    except UnreadableError as error:
        if quantity.form == "number" and re.search(r"\d ?\*?x(?: ?[-+]|$)", text.strip().lower()):
            return Mark(name, text, Verdict.UNREADABLE, WHOLE_EQUATION)
        return unreadable(name, text, error)
    noise = Fraction(0) if all(map(sign, truths)) else _FLOAT_NOISE * _size(problem, quantity)
    figures = (f.held_to(precision) for f in typed.figures)
    figures = (replace(f, noise=noise) if noise else f for f in figures)
    typed = replace(typed, figures=in_step([*figures]))
    return Answer(problem, name, text, typed)


def is_share(quantity: Quantity) -> bool:
    """Whether a quantity is a share of 1, and so may be given as a percentage."""
    return quantity.bounds in ((0, 1), (None, 1))


def _earns_nothing(quantity: Quantity, value: Real) -> bool:
    """Whether a value is impossible, or makes the rest free, as a slope of 0 or an r of 1 does."""
    is_extreme = None not in quantity.bounds and value in quantity.bounds
    return value == 0 or is_extreme or not quantity.allows(value)


def _agreement(problem: Problem, name: str, figures: Sequence[Figure]) -> Agreement:
    rights = (
        problem.sheet[name],
        *map(problem.sheet.evaluate, problem.quantities[name].also_right),
    )
    best = min(joint_agreement(figures, entries(right)) for right in rights)
    if not best.credited and (allowed := _as_printed_figures_allow(problem, name)):
        nearest = Fraction(figures[0].nearest(*allowed))
        return min(best, max(Agreement.ROUNDED, agreement(figures[0], nearest)))
    return best


def _read(problem: Problem, quantity: Quantity, text: str, truths: Sequence[Real]) -> TypedAnswer:
    units = [each.unit for each in (*problem.predictors, problem.y_variable)]
    # Where a variable is itself a percentage, the % in "3.5%" is a unit.
    if quantity.bounds[1] is None and re.search("%|per ?cent", "".join(units)):
        text = (
            text.replace("%", "")
            if quantity.form != "interval"
            else re.sub("%(?! ?[Cc])", "", text)
        )
    if "critical" in quantity.name:
        text = re.sub(r"±|\+/-", "", text)
    if quantity.form == "equation":
        from lsq_exact.marking.typed_equation import read_equation

        return read_equation(text, problem, quantity.name)
    if quantity.form == "interval":
        about = references(quantity.formula)[0], quantity.name.replace("interval", "margin")
        ends = dict(zip(quantity.parts, truths, strict=True))
        return read_interval(text, ends, {name: problem.real(name) for name in about}, units)
    if quantity.is_column:
        return read_list(text, truths, units)
    is_area = isinstance(quantity.formula, Call) and "tail" in quantity.formula.function
    text = _AGAINST_ALPHA.sub("", text) if is_area else text
    return (is_area and read_area_range(text, truths[0])) or read_number(text, truths[0], units)


@lru_cache(maxsize=1024)
def _as_printed_figures_allow(problem: Problem, name: str) -> tuple[Decimal, Decimal] | None:
    """The least and the most that a quantity can be, since a printout's figures are rounded."""
    margins = {} if isinstance(problem.source, Dataset) else problem.source.margins
    printed = {
        given: (Written("", value, (), edges=_edges(value, margin)),)
        for given, margin in margins.items()
        if margin and isinstance(value := problem.sheet[given], Real)
    }
    ways = ways_to(methods_of(problem), name)[:1] if printed else ()
    ends = [end for way in ways for *both, _ in stretches(problem, way, printed) for end in both]
    return (min(ends), max(ends)) if ends else None


def _edges(value: Real, margin: Fraction) -> tuple[Decimal, ...]:
    return tuple(to_decimal(to_fraction(value) + each) for each in (-margin, margin))


def _size(problem: Problem, quantity: Quantity) -> Fraction:
    """How large the numbers are that a calculator had to work with."""
    if quantity.bounds[1] is not None or not problem.data:
        return Fraction(1)
    return max(map(abs, problem.data.y.span())) or Fraction(1)
