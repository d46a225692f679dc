"""A page of working as a student writes it, checked alike for every front end."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.hypotheses import hypotheses_in, mark_hypothesis
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork, mark_work
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.notation import CHOICES, Notation, squashed
from lsq_exact.regression.problem import Problem

# A name as the student spelt it, and the answer.
Pair = tuple[str, str]

MOST_LINES = 500
_LEAD_IN = re.compile(
    r"^\s*(?:(?:[-*•∴]|\(?\w{1,2}\)|\d{1,2}\.)\s+)?(?:(?:so|therefore|hence|thus|then|and|the),?\s+)*",
    re.IGNORECASE,
)
_REMARK = re.compile(r"(?:^|(?<=[^=#\s])\s+)#.*|(?<==)\s*#(?!#? ?\[1\]).*")
_HYPOTHESIS = re.compile(r"\s*H[_ ]?[0o₀1₁aₐ]\b", re.IGNORECASE)
_TWICE = (
    "That is given twice, with different answers. Keep one, or set the notation if your letters "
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
    others: list[Mark] = []
    unchecked: dict[str, Mark] = {}
    for line in (line for line in lines if not _states_notation(*line)):
        spelling, typed = line
        if _HYPOTHESIS.match(spelling):
            text = f"{spelling}={typed}"
            others += [mark_hypothesis(problem, which, text) for which in hypotheses_in(text)]
            continue
        try:
            name = _name_for(problem, spelling, typed)
            if answers.setdefault(name, typed) != typed:
                unchecked[name] = _unchecked(name, f"{answers[name]}; {typed}", _TWICE)
        except InputError as error:
            if line in named or not _is_heading(spelling, typed):
                unchecked[spelling] = _unchecked(spelling.strip(), typed, str(error))
    answers = {name: typed for name, typed in answers.items() if name not in unchecked}
    if not answers and not others:
        raise InputError(next((mark.message for mark in unchecked.values()), _NOTHING))
    work = mark_work(problem, answers)
    return replace(work, marks=(*others, *work.marks, *unchecked.values()))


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
        elif label := _HYPOTHESIS.match(line):
            pairs.append((label[0], line[label.end() :].lstrip(":= ")))
        else:
            pairs += filter(None, map(_pair, _NEXT_ANSWER.split(line)))
    return pairs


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


def _pair(line: str) -> Pair | None:
    """Split at the first = sign or, in a line without one, at a colon or a tab."""
    parts = re.split("[=≈＝]" if re.search("[=≈＝]", line) else "[:\t]", line, maxsplit=1)
    spelling = re.split(r":|,\s", parts[0])[-1]
    return (spelling.strip(), parts[1].strip()) if parts[1:] and parts[1].strip() else None


def _states_notation(spelling: str, typed: str) -> bool:
    return squashed(spelling) in ("y", "yhat") and squashed(typed) in map(squashed, CHOICES)


def _name_for(problem: Problem, spelling: str, typed: str) -> str:
    """The quantity that is meant, which must be within the problem's reach."""
    name = _left_side(problem, spelling, typed) or problem.quantity_named(spelling)
    if name not in problem:
        raise InputError(problem.needs(name))
    return name


def _left_side(problem: Problem, spelling: str, typed: str) -> str | None:
    """ŷ is the line, the fitted values or a prediction, according to what follows it."""
    letters = ("y", "y1", squashed(problem.y_variable.symbol), squashed(problem.y_variable.name))
    if squashed(spelling).removesuffix("hat") not in filter(None, letters):
        return None
    last = re.split("[=≈]", re.sub(r"R(?:²|\^?2)\s*=.*", "", typed))[-1].strip()
    if re.search(r"[^\W\deE]", last):
        return "line"
    is_list = len(re.findall(r"\d[;,\s]\s*[-−]?\.?\d", last)) >= 2
    return "fitted" if is_list else "prediction"
