"""Typed derivatives, normal equations and formulas, decided exactly. SymPy loads on first use."""

from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, as_node, references
from lsq_exact.marking.algebra_reading import Typed, read_algebra
from lsq_exact.marking.algebra_targets import TARGETS as TARGETS
from lsq_exact.marking.algebra_targets import Target
from lsq_exact.marking.mark import Mark, Verdict, unreadable
from lsq_exact.regression import quantities as q
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.steps import Step, worded

if TYPE_CHECKING:
    from lsq_exact.symbolic.scope import Scope

# A verdict, what to say, and the keys of the faults found.
Finding = tuple[Verdict, str, tuple[str, ...]]

_ZERO = as_node(0)
_UNKNOWNS = (q.intercept, q.slope)
_RIGHT: Finding = ("exact", "", ())
_RESTATED: Finding = ("wrong", "That only restates the question. Work it out.", ("restated",))


def algebra_prompt(target: str, notation: Notation) -> str:
    return worded(TARGETS[target].prompt, notation)


def algebra_hints(target: str, notation: Notation) -> tuple[str, ...]:
    return tuple(worded(hint, notation) for hint in TARGETS[target].hints)


def algebra_answer(target: str, notation: Notation) -> str:
    return show(TARGETS[target].answer(notation).map(notation.written))


def algebra_working(target: str, notation: Notation) -> tuple[Step, ...]:
    from lsq_exact.symbolic.derivation import derive

    asked = TARGETS[target]
    steps = [step for step in derive(Model(), notation).steps if step.key == asked.steps]
    if asked.kind == "equation":
        # The other equation may be the next question.
        return tuple(replace(step, lines=(step.lines[asked.row],)) for step in steps)
    return tuple(steps)


def mark_algebra(target: str, typed: str, notation: Notation) -> Mark:
    try:
        verdict, message, slips = _judged(TARGETS[target], read_algebra(typed, notation))
    except UnreadableError as error:
        return unreadable(target, typed, error)
    except ZeroDivisionError:
        return Mark(target, typed, "unreadable", "That divides by something that is always zero.")
    remedy = algebra_answer(target, notation) if verdict == "wrong" else ""
    return Mark(target, typed, verdict, worded(message, notation), remedy, slips)


def _judged(target: Target, typed: Typed) -> Finding:
    from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE

    if not typed.sides or (typed.labelled and typed.sides == (_ZERO,)):
        return _RESTATED
    if target.kind == "equation":
        return _equation(target, typed, ANY_LINE, BEST_LINE)
    if target.kind == "formula":
        # The intercept's formula may have the slope in it, by its letter or written out.
        scope = BEST_LINE.freeing(q.intercept) if target.subject == q.intercept else ANY_LINE
        return _formula(target, typed.sides, scope, BEST_LINE)
    if target.kind == "derivative":
        return _derivative(target, typed.sides, ANY_LINE)
    return _criterion(target, typed.sides, ANY_LINE)


def _criterion(target: Target, sides: tuple[Node, ...], scope: "Scope") -> Finding:
    named = [set(references(side)) for side in sides]
    if all("sse" in names for names in named) and scope.equal(sides[-1], q.sse):
        return _RESTATED
    finding = _expression(target, sides, q.sse, scope)
    if finding == _RIGHT and all(names & {"sse", "fitted", "residuals"} for names in named):
        return "imprecise", "True. Now write it out in terms of {intercept} and {slope}.", ()
    return finding


def _derivative(target: Target, sides: tuple[Node, ...], scope: "Scope") -> Finding:
    """It may go on to be set to zero."""
    worked = tuple(side for side in sides if side != _ZERO) or sides
    finding = _expression(target, worked, target.subject, scope)
    set_to_zero = len(worked) < len(sides)
    if (
        set_to_zero
        and finding != _RIGHT
        and scope.proportional(worked[0], target.subject, _UNKNOWNS)
    ):
        return "imprecise", "That equation is the next step. Give the derivative itself first.", ()
    return finding


def _formula(target: Target, sides: tuple[Node, ...], scope: "Scope", best: "Scope") -> Finding:
    truth = best.definitions[target.subject]
    worked = tuple(side for side in sides if side != target.subject)
    if all(scope.equal(side, target.subject) for side in worked):
        return _RESTATED
    solved = len(sides) == 1 or len(worked) < len(sides)
    if solved and (finding := _expression(target, worked, truth, scope))[2]:
        return finding
    if solved and all(best.equal(side, truth) for side in worked):
        if any(scope.equal(side, truth) for side in worked):
            return _RIGHT
        return "imprecise", "True, but an unknown is still on the right. Remove it.", ()
    if solved:
        return finding
    if any(scope.equal(left, right) for left, right in pairwise(sides)) or not all(
        best.equal(left, right) for left, right in pairwise(sides)
    ):
        return "wrong", "That does not follow from the normal equations.", ()
    return "imprecise", f"True. Now get {{{references(target.subject)[0]}}} by itself.", ()


def _expression(target: Target, sides: tuple[Node, ...], truth: Node, scope: "Scope") -> Finding:
    wrong = [side for side in sides if not scope.equal(side, truth)]
    if not wrong:
        return _RIGHT
    lead = "One side is right, but another is not equal to it. " * (len(wrong) < len(sides))
    for fault in target.faults:
        if scope.equal(wrong[0], fault.gives):
            return "wrong", lead + fault.reason, (fault.key,)
    return "wrong", lead.strip() or "That is not equal to what is asked for. Check each term.", ()


def _equation(target: Target, typed: Typed, scope: "Scope", best: "Scope") -> Finding:
    if len(typed.sides) == 1:
        raise UnreadableError("Write a whole equation, with an = sign between its two sides.")
    claims = [left - right for left, right in pairwise(typed.sides) if not scope.equal(left, right)]
    if not claims:
        return "wrong", "That is true of every line, so it cannot pick out the best.", ("trivial",)
    wrong = [claim for claim in claims if not scope.proportional(claim, target.subject, _UNKNOWNS)]
    if not wrong:
        return _RIGHT
    for fault in target.faults:
        if scope.proportional(wrong[0], fault.gives, _UNKNOWNS):
            return "wrong", fault.reason, (fault.key,)
    if all(best.equal(claim, _ZERO) for claim in wrong):
        return "imprecise", "That is true of the best line, but it is not this equation.", ()
    return "wrong", "That is not a multiple or rearrangement of this normal equation.", ()
