"""What an author's fixed words may say of the numbers, and so must stay true of new ones."""

import re
from collections.abc import Collection
from fractions import Fraction

from lsq_exact.course.schema import ExerciseFile
from lsq_exact.exact.values import Real, sign, to_fraction
from lsq_exact.regression.formulas.inference import inference_names
from lsq_exact.regression.problem import Problem

_ALPHAS = {
    Fraction(1, 10): r"0?\.10?|10 ?%|90 ?%",
    Fraction(1, 20): r"0?\.05|5 ?%|95 ?%",
    Fraction(1, 100): r"0?\.01|1 ?%|99 ?%",
    Fraction(1, 1000): r"0?\.001|0\.1 ?%",
}
# A test's own words, or a quantity or exhibit of one.
_OF_A_TEST = re.compile(
    r"signific|evidence|reject|hypothes|confiden|chance|luck|[αβ]|\b[ptf]\b(?<!['’]t)"
    r"|[{.][ptf]_|_interval|_low|_high|_critical|output",
    re.IGNORECASE,
)
# A p within this share of α would be printed as α itself.
_TOO_CLOSE = Fraction(1, 50)


def alphas_in(file: ExerciseFile) -> tuple[Fraction, ...] | None:
    """The levels of significance that a file's words name. None if no words can go wrong.

    An author who makes a choice right by a comparison expects either decision, and is held to
    one only by a fixed choice or a closing remark.
    """
    steps = [step for step in file.steps if step.choices]
    fixed = [step for step in steps if all(isinstance(c.right, bool) for c in step.choices)]
    remarks = [step.after + step.answer for step in file.steps]
    reading = [file.story, *(step.text + " " + step.prompt for step in file.steps)]
    choices = (f"{choice.text} {choice.why}" for step in fixed for choice in step.choices)
    words = " ".join((*reading, *remarks, *choices))
    uses = " ".join(f"{{{step.ask}}} {' '.join(step.show)}" for step in file.steps)
    alphas = [a for a, form in _ALPHAS.items() if re.search(rf"(?<![\d.])({form})(?!\d)", words)]
    can_go_wrong = fixed or any(remarks) or (not steps and "".join(reading).strip())
    return tuple(alphas) if can_go_wrong and (alphas or _OF_A_TEST.search(words + uses)) else None


def keeps_conclusions(
    old: Problem, new: Problem, alphas: Collection[Fraction], asked: Collection[str]
) -> bool:
    """Whether each test is decided as before, and each effect found has the same direction.

    So too for the sign of a residual, and of the ends of an interval that is asked for.
    """
    slopes = [name for name, term in old.model.coefficients.items() if term]
    tests = {inference_names(name)["p"]: name for name in slopes}
    tests |= {"p_f": ""} if len(slopes) > 1 else {}
    intervals = (each for each in asked if each.rpartition("_")[0] in slopes)
    signed = {"residual", *(end for interval in intervals for end in old.parts(interval))}
    for test, effect in tests.items():
        before, after = old[test], new[test]
        if not (isinstance(before, Real) and isinstance(after, Real)):
            continue
        for alpha in {1 - old.level, *alphas}:
            is_found, room = to_fraction(before) < alpha, 1 - to_fraction(after) / alpha
            if (room if is_found else -room) < _TOO_CLOSE:
                return False
            signed |= {effect} if is_found else set()
    return all(_sign_of(old, name) in (0, _sign_of(new, name)) for name in signed)


def _sign_of(problem: Problem, name: str) -> int:
    return sign(value) if isinstance(value := problem[name], Real) else 0
