"""Which quantity a line of a page answers, going by its name and by what follows."""

import re
from collections.abc import Sequence
from unicodedata import normalize

from lsq_exact.exact.errors import InputError
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.marker import mark_work
from lsq_exact.marking.messages import letter
from lsq_exact.regression.notation import squashed
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.variable import Variable

# As in t(6) and F(1, 6).
_WITH_DF = re.compile(r"(?<=^[tFr]) ?\(\d+(?:, ?\d+)?\)$")
# As in 0.6x, or in 7.1 − 0.12 hours.
_HAS_A_TERM = re.compile(r"\dx\b|\d *[-+−] *[\d.]+[ *×(]*[^\W\deE]|\d *[^\W\deE]\w* *[-+−] *[\d.]")
# A bare SE or critical value is whichever of these it is right for.
_SHARED = {
    "se": ("se_slope", "se_intercept", "s"),
    **dict.fromkeys(("criticalvalue", "cv"), ("t_critical", "r_critical")),
}


def meant(problem: Problem, spelling: str, typed: str) -> tuple[str, str]:
    """The quantity that a line answers, which must be within reach, and the answer."""
    key, whole = squashed(spelling), f"{spelling} = {typed}"
    if _is_y(problem, spelling, typed):
        name = _about_y(problem, spelling, typed)
        typed = whole if name == "line" else typed
    else:
        try:
            name = _right_for(problem, typed, _SHARED.get(key, ())) or problem.quantity_named(
                _WITH_DF.sub("", spelling)
            )
        except InputError:
            # An equation needs no name: y − 4 = 0.6(x − 3), or x = 2 + 3y.
            is_turned = key in _letters(problem.x_variable, "x") and "line_x_on_y" in problem
            name, typed = "line_x_on_y" if is_turned else "line", whole
            if not _is_equation(problem, name, whole):
                raise
    if key != name and key in problem.order and _right_for(problem, typed, (key, name)) == key:
        ours, theirs = letter(problem, key), problem.quantities[name].title.lower()
        raise InputError(
            f"In these letters {spelling.upper()} is the {theirs}. Do you mean {ours}?"
        )
    # One letter stands for all the residuals, and for that of one point.
    if name in ("residual", "residuals") and key not in ("residual", "residuals"):
        name = "residual" if "residual" in problem and not _is_list(typed) else "residuals"
    if name not in problem:
        raise InputError(problem.needs(name))
    return name, typed


def _is_y(problem: Problem, spelling: str, typed: str) -> bool:
    """A variable called T leaves t alone, but one called t leaves it in doubt."""
    key = squashed(spelling)
    bare = re.sub("^predicted|hat", "", key)
    bare = re.sub("^(?:ln|log10|log|lg|sqrt)", "", bare) if problem.y_variable.original else bare
    if bare not in _letters(problem.y_variable, "y"):
        return False
    other = problem.names.spellings.get(key)
    if not other or key.startswith("y") or _is_equation(problem, "line", f"{spelling} = {typed}"):
        return True
    if spelling.strip() == problem.y_variable.symbol and "prediction" in problem:
        raise InputError(f"{spelling.strip()} could mean two things. Write prediction, or {other}.")
    return False


def _about_y(problem: Problem, spelling: str, typed: str) -> str:
    """ŷ is the line, the fitted values or a prediction, according to what follows it."""
    last, fitted = re.split("[=≈]", typed)[-1], problem.y_variable
    if _HAS_A_TERM.search(last) or _is_equation(problem, "line", f"{spelling} = {typed}"):
        return "line"
    if _is_list(typed):
        return "fitted"
    is_fitted = re.match(r"(?i:(?:predicted )?(?:ln|log|lg|sqrt|√|1/))", spelling.strip())
    is_fitted_letter = normalize("NFD", spelling.strip())[0] == fitted.symbol
    is_original = fitted.original and not (is_fitted or is_fitted_letter)
    return "original_prediction" if is_original else "prediction"


def _is_list(typed: str) -> bool:
    return len(re.findall(r"\d[;,\s]\s*[-−]?\.?\d", re.split("[=≈]", typed)[-1])) >= 2


def _right_for(problem: Problem, typed: str, names: Sequence[str]) -> str | None:
    """The one quantity of these that an answer is right for, if there is just one."""
    right = [n for n in names if n in problem and mark_work(problem, {n: typed}).all_right]
    return right[0] if len(right) == 1 else None


def _is_equation(problem: Problem, name: str, typed: str) -> bool:
    """Whether it reads as an equation in which the other variable takes part."""
    answer = read_answer(problem, name, typed) if name in problem else None
    return isinstance(answer, Answer) and any(
        figure.value != 0 for figure in answer.figures[1:] or answer.figures
    )


def _letters(variable: Variable, usual: str) -> set[str]:
    """Whatever may stand for a variable on the left of an = sign."""
    words = (
        word
        for each in (variable, variable.original or variable)
        for word in (each.symbol, each.name)
    )
    return {squashed(word) for word in (usual, f"{usual}1", f"{usual}i", *words) if word}
