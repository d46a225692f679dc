"""The normal equations of one data set, solved by elimination as it is done by hand."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from lsq_exact.exact.column import flagged
from lsq_exact.exact.display import chain_of, linear_node, operand_form, stated
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.exact.tree import Chain, Node
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.wording import listed
from lsq_exact.regression.working import normal_equations
from lsq_exact.symbolic.steps import MOST_COEFFICIENTS, Derivation, Explained, step

# The factors of the unknowns, then the right-hand side.
Row = Sequence[Real]

_KEY = "elimination"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_HANDY = 100


def elimination_of(problem: Problem, digits: int = PAGE_DIGITS) -> Derivation:
    """The normal equations with the data's sums in them, and their solution."""
    unknowns = [problem.symbols[name] for name in problem.coefficients]
    if len(unknowns) > MOST_COEFFICIENTS:
        raise InputError(
            f"Elimination is shown for at most {MOST_COEFFICIENTS} coefficients, and this model "
            f"has {len(unknowns)}. Use `lsq-tutor solve` to fit it."
        )
    rows = normal_equations(problem)
    return Derivation(
        "With the data", (_system(rows, unknowns), *eliminate(rows, unknowns, digits))
    )


def _system(rows: Sequence[Row], unknowns: Sequence[Node]) -> Explained:
    lines = [_line(row, unknowns) for row in rows]
    rounded = any(sign == "≈" for line in lines for sign, _ in line.links)
    note = " (≈ marks a line that is printed rounded; the working keeps every digit)" * rounded
    return step("system", f"Put in the sums from the data{note}.", *lines)


def eliminate(
    rows: Sequence[Row], unknowns: Sequence[Node], digits: int = PAGE_DIGITS
) -> tuple[Explained, ...]:
    """The steps that solve XᵀX | Xᵀy, where a pivot is zero only if no one solution exists."""
    rounded = not all(isinstance(entry, Fraction) for row in rows for entry in row)
    system, steps = [list(map(to_fraction, row)) for row in rows], []
    for pivot, unknown in enumerate(unknowns):
        if not system[pivot][pivot]:
            raise InputError(
                f"These equations do not fix {show(unknown)}. Give more varied x values."
            )
        for target in range(pivot + 1, len(system)):
            if system[target][pivot]:
                system[target], removal = _removed(system, pivot, target, unknowns)
                steps.append(removal)
    return (*steps, *_back_substituted(system, unknowns, digits, rounded))


def _removed(
    system: Sequence[list[Fraction]], pivot: int, target: int, unknowns: Sequence[Node]
) -> tuple[list[Fraction], Explained]:
    scale, multiple = _multipliers(system[target][pivot] / system[pivot][pivot])
    source = [abs(multiple) * entry for entry in system[pivot]]
    scaled = [scale * entry for entry in system[target]]
    result = [own - multiple * other for own, other in zip(scaled, system[pivot], strict=True)]
    first = f"{_times(abs(multiple))}the {_ordinal(pivot)} equation"
    second = f"{_times(scale)}the {_ordinal(target)}"
    action = f"subtract {first} from {second}" if multiple > 0 else f"add {first} to {second}"
    shown = (scaled, source, result) if len(system) == 2 else (result,)
    why = f"To remove {show(unknowns[pivot])}, {action}, making a new {_ordinal(target)} equation."
    return result, step(_KEY, why, *(_line(row, unknowns) for row in shown))


def _multipliers(ratio: Fraction) -> tuple[Fraction, Fraction]:
    """Whole multiples of both equations where they are small, which keeps fractions out."""
    if ratio.denominator < _HANDY and abs(ratio.numerator) < _HANDY**2:
        return Fraction(ratio.denominator), Fraction(ratio.numerator)
    return Fraction(1), ratio


def _back_substituted(
    system: Sequence[list[Fraction]], unknowns: Sequence[Node], digits: int, rounded: bool
) -> Iterator[Explained]:
    values: dict[int, Fraction] = {}
    for index in reversed(range(len(unknowns))):
        row, unknown = system[index], unknowns[index]
        used = sorted(column for column in values if row[column])
        known = sum((row[column] * values[column] for column in used), Fraction(0))
        values[index] = (row[-1] - known) / row[index]
        answer = stated(unknown, flagged(values[index], rounded), digits)
        where = f"the {_ordinal(index)} equation" if system[1:] else "the equation"
        if not used:
            why = f"Only {show(unknown)} is left in {where}, so divide by its factor."
            yield step(_KEY, why, answer)
            continue
        found = listed(show(unknowns[column]) for column in used)
        filled = linear_node([(row[index], unknown), (known, None)])
        why = f"Put the value{'s' * (len(used) > 1)} of {found} into {where}, and solve it."
        yield step(_KEY, why, chain_of([filled, operand_form(row[-1])]), answer)


def _line(row: Row, unknowns: Sequence[Node]) -> Chain:
    return chain_of([linear_node(zip(row[:-1], unknowns, strict=True)), operand_form(row[-1])])


def _times(multiple: Fraction) -> str:
    node, exact = operand_form(multiple)
    return "" if multiple == 1 else f"{'' if exact else 'about '}{show(node)} times "


def _ordinal(index: int) -> str:
    return _ORDINALS[index] if index < len(_ORDINALS) else f"{index + 1}th"
