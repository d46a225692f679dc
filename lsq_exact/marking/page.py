"""A page of working as a student writes it, checked alike for every front end."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.answer_names import meant
from lsq_exact.marking.hypotheses import hypotheses_in, mark_hypothesis
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import MarkedWork, mark_work
from lsq_exact.marking.typed_number import LONGEST_LIST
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
_BOUNDED = re.compile(r"(?:[-−\d.,]+ *[<>≤≥]=? *)?([^\W\d][^<>≤≥=:]*?) *[<>≤≥]=? *[-−\d.][^=]*")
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
            name, answer = meant(problem, spelling, typed)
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
    if len(lines) > MOST_LINES or any(len(line) > LONGEST_LIST for line in lines):
        limit = f"{MOST_LINES} lines, or a line of over {LONGEST_LIST:,} characters"
        raise InputError(f"That page has over {limit}. Is it the page of answers?")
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
