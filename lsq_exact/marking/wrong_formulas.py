"""What each of a problem's slips makes of an answer, in its own step or in one that leads to it."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Symbol, references
from lsq_exact.marking.calculator import Program, Rounding, numbers_in, program
from lsq_exact.marking.messages import letter
from lsq_exact.marking.retracing import Written
from lsq_exact.marking.suspected_slips import Finding, Likelihood, Suspect
from lsq_exact.marking.taught_methods import Methods, methods_of, ways_to
from lsq_exact.marking.ways_of_working import Values, Way, steps_after, true_steps, true_values
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.slips import Slip
from lsq_exact.regression.working import is_looked_up, put_in

Parts = tuple[str, ...]
# Past this the calculator's digits are noise.
_FIRM, _NOISE = Rounding(24, significant=True), Decimal("1e-20")
_LIKELIHOODS = {True: Likelihood.IN_THIS_STEP, False: Likelihood.IN_AN_EARLIER_STEP}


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
    quantity, seen = problem.quantities[parts[0]], set[object]()
    for opening in _openings(methods_of(problem), problem.slips, parts):
        used = references(opening.slip.changes[opening.made_at])
        if (in_this_step and not opening.is_direct) or (own and own.keys().isdisjoint(used)):
            continue
        values = _slipped(problem, opening, before, typed)
        values = tuple(v * (abs(v) >= abs(t) * _NOISE) for v, t in zip(values, true, strict=False))
        if values in ((), true) or (opening.slip.key, opening.is_direct, values) in seen:
            continue
        if opening.is_direct or quantity.allows(Fraction(values[0])):
            seen.add((opening.slip.key, opening.is_direct, values))
            words = partial(_explained, problem, own, opening, len(values))
            yield Suspect(values, _LIKELIHOODS[opening.is_direct], words, opening.through)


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
    routes = [*zip(*(ways_to(methods, part) for part in parts), strict=False)]
    steps = [dict.fromkeys(name for way in ways for name in way.names) for ways in routes]
    formulas = (methods.table[part].formula for part in parts)
    last = {*parts, *(formula.name for formula in formulas if isinstance(formula, Symbol))}
    openings = []
    for slip in slips:
        usable = filter(lambda each: methods.is_within_reach(each[1]), slip.changes.items())
        changes = {name: formula for name, formula in usable if methods.is_by_hand(formula)}
        untried = set(changes)
        for ways, names in zip(routes, steps, strict=True):
            if untried.isdisjoint(names):
                continue
            touched = [name for name in names if name in changes]
            untried.difference_update(touched)
            programs = {name: program(changes[name]) for name in touched}
            is_direct = touched[-1] in last
            after = (step.name for way in ways for step in steps_after(way, frozenset(touched)))
            through = frozenset(() if is_direct else {*touched, *after} - last)
            openings.append(_Opening(slip, touched[-1], is_direct, programs, ways, through))
            if is_direct and (others := set(parts).difference(touched)):
                # The rest of an equation may have been found rightly, before the slip.
                kept = {part: program(Symbol(part)) for part in others}
                openings.append(openings[-1]._replace(programs=programs | kept))
    return openings


def _explained(
    problem: Problem, own: Mapping[str, Written], opening: _Opening, count: int
) -> Finding:
    slip, made_at, is_direct, *_ = opening
    if not is_direct:
        return Finding(slip.key, slip.reason, made_in=letter(problem, made_at))
    formula = slip.changes[made_at]
    names = references(formula)
    if count > 1 or len(names) < 2 or made_at in names or is_looked_up(formula):
        return Finding(slip.key, slip.reason)
    used = {name: own[name].typed if name in own else problem.sheet[name] for name in (*names, "n")}
    return Finding(slip.key, slip.reason, show(put_in(formula, Sheet(used, {}), problem.symbols)))
