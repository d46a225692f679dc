"""What each of a problem's slips makes of an answer, in its own step or in one that leads to it."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.marking.calculator import Display, Program, Rounding, numbers_in, program
from lsq_exact.marking.retracing import Written
from lsq_exact.marking.suspects import Finding, Likelihood, Suspect, capitalised
from lsq_exact.marking.ways import Methods, Values, Way, methods_of, true_steps, true_values
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.slips import Slip
from lsq_exact.regression.working import is_looked_up, put_in

Parts = tuple[str, ...]
# Past this the calculator's digits are noise.
_FIRM = Rounding(24, significant=True)


class _Opening(NamedTuple):
    """A place in the working where a slip can be made, with a way on from there to each part."""

    slip: Slip
    made_at: str
    is_direct: bool
    programs: Mapping[str, Program]
    ways: Sequence[Way]
    through: frozenset[str]


@lru_cache(maxsize=16384)
def slips_reaching(problem: Problem, parts: Parts, in_this_step: bool = False) -> list[Suspect]:
    """Every slip that changes these quantities, when it is made from the true values."""
    return list(_suspects(problem, parts, {}, in_this_step))


def slips_from_own(problem: Problem, parts: Parts, own: Mapping[str, Written]) -> list[Suspect]:
    """Every slip in this very step, when it is made from the student's own earlier values."""
    return list(_suspects(problem, parts, own, in_this_step=True)) if own else []


def _suspects(
    problem: Problem, parts: Parts, own: Mapping[str, Written], in_this_step: bool
) -> Iterator[Suspect]:
    typed = {name: each.values[0] for name, each in own.items()}
    before = ChainMap(typed, true_values(problem)) if own else true_values(problem)
    true = _firm(numbers_in(*(true_values(problem)[part] for part in parts)))
    quantity, seen = problem.quantities[parts[0]], set[tuple[str, Display]]()
    for opening in _openings(methods_of(problem), problem.slips, parts):
        used = references(opening.slip.changes[opening.made_at])
        if (in_this_step and not opening.is_direct) or (own and own.keys().isdisjoint(used)):
            continue
        values = _slipped(problem, opening, before, typed)
        if values in ((), true) or (opening.slip.key, values) in seen:
            continue
        if opening.is_direct or quantity.allows(Fraction(values[0])):
            seen.add((opening.slip.key, values))
            likelihood = (
                Likelihood.IN_THIS_STEP if opening.is_direct else Likelihood.IN_AN_EARLIER_STEP
            )
            words = partial(_explained, problem, own, opening, len(values))
            yield Suspect(values, likelihood, words, opening.through)


def _slipped(
    problem: Problem, opening: _Opening, before: Values, own: Values
) -> tuple[Decimal, ...]:
    """The answer that the slip leads to, or nothing if it leads to none."""
    try:
        changes = {**own, **{name: run(before) for name, run in opening.programs.items()}}
        reworked = ((way, way.reworked(true_steps(problem, way), changes)) for way in opening.ways)
        return _firm(numbers_in(*[values[way.names[-1]] for way, values in reworked]))
    except (ArithmeticError, KeyError):
        return ()


def _firm(numbers: tuple[Decimal, ...]) -> tuple[Decimal, ...]:
    return numbers_in(_FIRM(numbers))


@lru_cache(maxsize=1024)
def _openings(methods: Methods, slips: Sequence[Slip], parts: Parts) -> list[_Opening]:
    """On the usual route, and on any other for a slip in a step that only that one has."""
    each_parts = [methods.ways(part, frozenset()) for part in parts]
    routes = [*zip(*each_parts, strict=False)]
    steps = [dict.fromkeys(name for way in ways for name in way.names) for ways in routes]
    formulas = (methods.table[part].formula for part in parts)
    last = {*parts, *(formula.name for formula in formulas if isinstance(formula, Symbol))}
    openings = []
    for slip in slips:
        seen = set[str]()
        for ways, names in zip(routes, steps, strict=True):
            touched = [
                n for n in names if n in slip.changes and methods.is_by_hand(slip.changes[n])
            ]
            if not seen.issuperset(touched):
                seen.update(touched)
                programs = {name: program(slip.changes[name]) for name in touched}
                is_direct = touched[-1] in last
                through = frozenset(() if is_direct else _changed_by(touched, ways) - last)
                openings.append(_Opening(slip, touched[-1], is_direct, programs, ways, through))
    return openings


def _changed_by(names: Sequence[str], ways: Sequence[Way]) -> set[str]:
    changed = set(names)
    for step in (step for way in ways for step in way.steps):
        changed |= set() if changed.isdisjoint(step.inputs) else {step.name}
    return changed


def _explained(
    problem: Problem, own: Mapping[str, Written], opening: _Opening, count: int
) -> Finding:
    """The slip in words, with the wrong formula and its numbers where those say more."""
    slip, made_at, is_direct, *_ = opening
    formula, reason = slip.changes[made_at], slip.reason
    letter = show(problem.written(Symbol(made_at)))
    in_short = reason if is_direct else f"a slip in {letter}: {reason}"
    if not _says_more(formula, made_at):
        message = capitalised(reason) if is_direct else f"That comes from {in_short}"
    else:
        used = {
            n: own[n].typed if n in own else problem.sheet[n] for n in (*references(formula), "n")
        }
        numbers = show(put_in(formula, Sheet(used, {}), problem.symbols))
        is_whole = is_direct and count == 1
        lead = f"That is {numbers}." if is_whole else f"That uses {letter} = {numbers}."
        message = f"{lead} {capitalised(reason)}"
    return Finding(slip.key, message, in_short)


def _says_more(formula: Node, made_at: str) -> bool:
    names = references(formula)
    return bool(names) and made_at not in (*names, "x", "y") and not is_looked_up(formula)
