"""The verdict on a line of algebra that has been read. Importing this loads SymPy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.tree import Node, as_node, references
from lsq_exact.marking.algebra.targets import Target
from lsq_exact.marking.algebra.typed_algebra import Typed
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.quantities import intercept, slope, sse
from lsq_exact.symbolic.scope import ANY_LINE, BEST_LINE, Scope

Sides = Sequence[Node]


@dataclass(frozen=True)
class Ruling:
    """The message names the notation's letters in braces."""

    verdict: Verdict
    message: str = ""
    slips: tuple[str, ...] = ()


_ZERO = as_node(0)
_RIGHT = Ruling(Verdict.EXACT)
_RESTATED = Ruling(Verdict.WRONG, "That only restates the question. Work it out.", ("restated",))
_TRIVIAL = Ruling(
    Verdict.WRONG, "That is true of every line, so it cannot pick the best.", ("trivial",)
)
# The intercept's formula may have the slope in it, by its letter or written out.
_FORMULA_SCOPES = {"intercept": BEST_LINE.freeing(intercept), "slope": ANY_LINE}


def judged(target: Target, typed: Typed) -> Ruling:
    """The verdict on a line of algebra, by the kind of thing that its target is."""
    if typed.labelled and typed.sides in ((), (_ZERO,)):
        return _RESTATED
    return _JUDGES[target.kind](target, typed.sides)


def _criterion(target: Target, sides: Sides) -> Ruling:
    ruling = _expression(target, sides, sse, ANY_LINE)
    names = [set(references(side)) for side in sides]
    if ruling == _RIGHT and all("sse" in used for used in names):
        return _RESTATED
    if ruling == _RIGHT and all(used & {"sse", "fitted", "residuals"} for used in names):
        return Ruling(
            Verdict.IMPRECISE, "True. Now write it out in terms of {intercept} and {slope}."
        )
    return ruling


def _derivative(target: Target, sides: Sides) -> Ruling:
    """It may go on to be set to zero."""
    worked = [side for side in sides if side != _ZERO] or sides
    ruling = _expression(target, worked, target.subject, ANY_LINE)
    scaled = len(worked) < len(sides) and _same_equation(worked[0], target.subject)
    if scaled and ruling.slips == ("no-chain-rule",):
        return Ruling(
            Verdict.IMPRECISE, "That equation is the next step. Give the derivative first."
        )
    return ruling


def _equation(target: Target, sides: Sides) -> Ruling:
    if len(sides) == 1:
        raise UnreadableError("Write a whole equation, with an = sign between its two sides.")
    claims = _claims(sides)
    wrong = [claim for claim in claims if not _same_equation(claim, target.subject)]
    if not wrong:
        return _RIGHT if claims else _TRIVIAL
    if named := _diagnosed(target, lambda fault: _same_equation(wrong[0], fault)):
        return named
    if _true_of_the_best_line(wrong):
        return Ruling(
            Verdict.IMPRECISE, "That is true of the best line, but it is not this equation."
        )
    return Ruling(
        Verdict.WRONG, "That is not a multiple or a rearrangement of this normal equation."
    )


def _formula(target: Target, sides: Sides) -> Ruling:
    scope, truth = _FORMULA_SCOPES[target.unknown], BEST_LINE.definitions[target.subject]
    worked = [side for side in sides if side != target.subject]
    if all(scope.equal(side, target.subject) for side in worked):
        return _RESTATED
    if len(worked) == len(sides) > 1:
        return _unsolved(target, sides, scope, truth)
    if not all(BEST_LINE.equal(side, truth) for side in worked):
        return _expression(target, worked, truth, scope)
    if any(scope.equal(side, truth) for side in worked):
        return _RIGHT
    return Ruling(Verdict.IMPRECISE, "True, but there is still an unknown on the right. Remove it.")


def _unsolved(target: Target, sides: Sides, scope: Scope, truth: Node) -> Ruling:
    """An equation in which the unknown does not stand alone."""
    if all(scope.equal(side, truth) for side in sides):
        return _RIGHT
    if not (claims := _claims(sides)):
        return _TRIVIAL
    if any(target.unknown in references(side) for side in sides) and _true_of_the_best_line(claims):
        return Ruling(Verdict.IMPRECISE, f"True. Now get {{{target.unknown}}} by itself.")
    return Ruling(Verdict.WRONG, f"That does not give {{{target.unknown}}}. Check each term.")


def _expression(target: Target, sides: Sides, truth: Node, scope: Scope) -> Ruling:
    wrong = [side for side in sides if not scope.equal(side, truth)]
    if not wrong:
        return _RIGHT
    named = _diagnosed(target, lambda fault: scope.equal(wrong[0], fault))
    ruling = named or Ruling(
        Verdict.WRONG, "That is not equal to what is asked for. Check each term."
    )
    if len(wrong) == len(sides):
        return ruling
    lead = "One side is right, but another is not equal to it."
    return replace(ruling, message=f"{lead} {named.message}" if named else lead)


def _diagnosed(target: Target, matches: Callable[[Node], bool]) -> Ruling | None:
    found = (fault for fault in target.faults if matches(fault.node))
    return next((Ruling(Verdict.WRONG, fault.reason, (fault.key,)) for fault in found), None)


def _claims(sides: Sides) -> list[Node]:
    """What each = sign says is zero, leaving out any that holds for every line."""
    return [left - right for left, right in pairwise(sides) if not ANY_LINE.equal(left, right)]


def _same_equation(left: Node, right: Node) -> bool:
    return ANY_LINE.proportional(left, right, (intercept, slope))


def _true_of_the_best_line(claims: Sides) -> bool:
    return all(BEST_LINE.equal(claim, _ZERO) for claim in claims)


_JUDGES: dict[str, Callable[[Target, Sides], Ruling]] = {
    "criterion": _criterion,
    "derivative": _derivative,
    "equation": _equation,
    "formula": _formula,
}
