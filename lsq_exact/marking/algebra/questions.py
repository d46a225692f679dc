"""Each question in algebra: its prompt, hints, working and mark. SymPy loads on first use."""

import re
from dataclasses import replace

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.printing import show
from lsq_exact.marking.algebra.targets import TARGETS as TARGETS
from lsq_exact.marking.algebra.typed_algebra import read_algebra
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.symbolic.steps import Explained, worded


def algebra_prompt(target: str, notation: Notation) -> str:
    """The question about a target, in the letters of a notation."""
    return worded(TARGETS[target].prompt, notation)


def algebra_hints(target: str, notation: Notation) -> tuple[str, ...]:
    """The hints for a target, the gentlest first."""
    return tuple(worded(hint, notation) for hint in TARGETS[target].hints)


def algebra_answer(target: str, notation: Notation) -> str:
    """The model answer for a target."""
    return show(TARGETS[target].answer(notation).map(notation.written))


def algebra_working(target: str, notation: Notation) -> tuple[Explained, ...]:
    """The steps of the derivation that lead to a target."""
    from lsq_exact.symbolic.derivation import derive

    asked = TARGETS[target]
    steps = [step for step in derive(Model(), notation).steps if step.key == asked.steps]
    if asked.kind == "equation":
        # The other equation may be the next question.
        return tuple(replace(step, lines=(step.lines[asked.row],)) for step in steps)
    return tuple(steps)


def mark_algebra(target: str, typed: str, notation: Notation) -> Mark:
    """Mark a typed line of algebra against a target, by what it is equal to."""
    from lsq_exact.marking.algebra.verdicts import judged

    try:
        found = judged(TARGETS[target], read_algebra(typed, notation))
    except UnreadableError as error:
        return unreadable(target, typed, error)
    except ZeroDivisionError:
        return Mark(
            target, typed, Verdict.UNREADABLE, "That divides by something that is always zero."
        )
    if found.verdict == Verdict.WRONG and (unclear := re.search(r"(?<!S)S([xy])\b", typed)):
        reason = "Is S{0} the sum or the standard deviation? Write sum({0}) or sd({0})."
        return Mark(target, typed, Verdict.UNREADABLE, reason.format(unclear[1]))
    remedy = algebra_answer(target, notation) if found.verdict == Verdict.WRONG else ""
    return Mark(target, typed, found.verdict, worded(found.message, notation), remedy, found.slips)
