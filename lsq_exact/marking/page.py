"""A page of working as a student writes it, checked alike for every front end."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from unicodedata import normalize

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.hypotheses import hypotheses_in, mark_hypothesis
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork, mark_work
from lsq_exact.marking.messages import letter
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.notation import CHOICES, Notation, squashed
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.variable import Variable

# A name as the student spelt it, and the answer.
Pair = tuple[str, str]

MOST_LINES = 500
_LEAD_IN = re.compile(
    r"^\s*(?:(?:[-*•∴]|\(?\w{1,2}\)|\d{1,2}\.)\s+)?(?:(?:so|therefore|hence|thus|then|and|the),?\s+)*",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:^|(?<=[^=#\s])\s+)#.*|(?<==)\s*#(?!#? ?\[1\]).*")
_HYPOTHESIS = re.compile(r"\s*H[_ ]?[0o₀1₁aₐ]\b", re.IGNORECASE)
_BOUNDED = re.compile(r"(?:[-−\d.,]+ *[<>≤≥]=? *)?([^\W\d][^<>≤≥=:]*?) *[<>≤≥]=? *[-−\d.][^=]*")
# As in t(6) and F(1, 6).
_WITH_DF = re.compile(r"(?<=^[tFr]) ?\(\d+(?:, ?\d+)?\)$")
# As in 0.6x, or in 7.1 − 0.12 hours.
_HAS_A_TERM = re.compile(r"\dx\b|\d *[-+−] *[\d.]+[ *×(]*[^\W\deE]|\d *[^\W\deE]\w* *[-+−] *[\d.]")
# A bare SE or critical value is whichever of these it is right for.
_SHARED = {
    "se": ("se_slope", "se_intercept", "s"),
    **dict.fromkeys(("criticalvalue", "cv"), ("t_critical", "r_critical")),
}
_TWICE = (
    "{} is given twice, with different answers. Keep one, or set the notation if your letters "
    "mean something else."
)
_NOTHING = "There is nothing to check. Give answers such as slope=0.6, or a page of them."
_NEXT_ANSWER = re.compile(r"(?<=[\d%)])(?:[,;]\s+|\s+and\s+|\t|\s{2,})(?=[^\W\d][^\s=]*\s*[=≈])")


def check_page(problem: Problem, pairs: Iterable[Pair] = (), page: str = "") -> MarkedWork:
    """Mark answers under any of their usual names: as pairs, as a page of lines, or both.

    A line that cannot be checked gets an unreadable mark that says why, and stops no other.
    """
    named = list(pairs)
    lines = [*named, *_read_page(page)]
    problem = _with_evident_notation(problem, lines)
    answers: dict[str, str] = {}
    hypotheses: list[Mark] = []
    unchecked: dict[str, Mark] = {}
    for spelling, typed in (line for line in lines if not _states_notation(*line)):
        try:
            if _HYPOTHESIS.match(spelling):
                claims = hypotheses_in(f"{spelling}={typed}").items()
                hypotheses += [mark_hypothesis(problem, *claim) for claim in claims]
                continue
            name, answer = _meant(problem, spelling, typed)
            if answers.setdefault(name, answer) != answer:
                unchecked[name] = _unchecked(
                    name, f"{answers[name]}; {answer}", _TWICE.format(name)
                )
        except InputError as error:
            if (spelling, typed) in named or not _is_heading(spelling, typed):
                unchecked[spelling] = _unchecked(spelling.strip(), typed, str(error))
    answers = {name: typed for name, typed in answers.items() if name not in unchecked}
    if not answers and not hypotheses:
        raise InputError(next((mark.message for mark in unchecked.values()), _NOTHING))
    work = mark_work(problem, answers)
    return replace(work, marks=(*hypotheses, *work.marks, *unchecked.values()))


def pair_of(line: str) -> Pair | None:
    """The name and the answer in `b = 0.6`, `slope: 0.6`, `H0: β = 0` or `0.01 < p < 0.02`."""
    if label := _HYPOTHESIS.match(line):
        return label[0], line[label.end() :].lstrip(":= ")
    if bounded := _BOUNDED.fullmatch(line):
        return bounded[1], line
    spelling, *typed = re.split(
        "[=≈＝]" if re.search("[=≈＝]", line) else "[:\t]", line, maxsplit=1
    )
    return (re.split(r":|,\s(?!\d+\))", spelling)[-1].strip(), typed[0].strip()) if typed else None


def _read_page(page: str) -> list[Pair]:
    """Headings and # remarks are passed over. A line that starts with = continues the last."""
    lines = page.splitlines()
    if len(lines) > MOST_LINES:
        raise InputError(f"That page has over {MOST_LINES} lines. Is it the page of answers?")
    pairs: list[Pair] = []
    for line in lines:
        line = _LEAD_IN.sub("", _REMARK.sub("", line)).strip()
        if line[:1] in ("=", "≈") and pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]} {line}"
        else:
            pairs += filter(None, map(pair_of, _NEXT_ANSWER.split(line)))
    return [pair for pair in pairs if pair[1]]


def _is_heading(spelling: str, typed: str) -> bool:
    """Whether a line is no answer at all, as “Name: …” and “Question: 3” are not."""
    return not re.search(r"\d", typed) or bool(re.match(r"(?i)date|question|q\d|class", spelling))


def _unchecked(name: str, typed: str, reason: str) -> Mark:
    return Mark(clipped(name, 40), typed, Verdict.UNREADABLE, reason)


def _with_evident_notation(problem: Problem, pairs: Sequence[Pair]) -> Problem:
    """A calculator's screen starts with y=ax+b, and beside an m, b can only be the intercept."""
    stated = [typed for spelling, typed in pairs if _states_notation(spelling, typed)]
    if {"m", "b"} <= {squashed(spelling) for spelling, _ in pairs}:
        stated.append("mx+b")
    if not stated or problem.settings.notation:
        return problem
    return problem.changed(notation=Notation.named(stated[0]))


def _states_notation(spelling: str, typed: str) -> bool:
    return squashed(spelling) in ("y", "yhat") and squashed(typed) in map(squashed, CHOICES)


def _meant(problem: Problem, spelling: str, typed: str) -> Pair:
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
