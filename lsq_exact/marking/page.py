"""A page of working as a student writes it, and which quantity each answer is for."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.notation import CHOICES, Notation, squashed
from lsq_exact.regression.problem import Problem

# A name as the student spelt it, and the answer.
Pair = tuple[str, str]

MOST_LINES = 500
_LEAD_IN = re.compile(
    r"^\s*(?:(?:[-*•∴]|\(?\w{1,2}\)|\d{1,2}\.)\s+)?(?:(?:so|therefore|hence|thus|then|and|the),?\s+)*",
    re.IGNORECASE,
)
_NEXT_ANSWER = re.compile(r"(?<=[\d%)])(?:[,;]\s+|\s+and\s+|\t|\s{2,})(?=[^\W\d][^\s=]*\s*[=≈])")


def read_page(page: str, name: str) -> list[Pair]:
    """Headings and # remarks are passed over. A line that starts with = continues the last."""
    lines = page.splitlines()
    if len(lines) > MOST_LINES:
        raise InputError(f"{name} has over {MOST_LINES} lines. Is it the page of answers?")
    pairs: list[Pair] = []
    for line in lines:
        line = _LEAD_IN.sub("", re.sub(r"(^|\s)#.*", "", line)).strip()
        if line[:1] in ("=", "≈") and pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]} {line}"
        else:
            pairs += filter(None, map(_pair, _NEXT_ANSWER.split(line)))
    return pairs


def known_lines(problem: Problem, page: Iterable[Pair]) -> tuple[list[Pair], list[str]]:
    """The answers that can be checked, and why each of the others cannot."""
    known, reasons = [], []
    for spelling, typed in page:
        try:
            if not _states_notation(spelling, typed):
                known.append((_name_for(problem, spelling, typed), typed))
        except InputError as error:
            # Without a number it is a heading, such as "Name: …" or "Question 3".
            if re.search(r"\d", typed) and not re.match(r"(?i)date|question|q\d|class", spelling):
                reasons.append(str(error))
    return known, reasons


def with_evident_notation(problem: Problem, pairs: Sequence[Pair]) -> Problem:
    """A calculator's screen starts with y=ax+b, and beside an m, b can only be the intercept."""
    stated = [typed for spelling, typed in pairs if _states_notation(spelling, typed)]
    if {"m", "b"} <= {squashed(spelling) for spelling, _ in pairs}:
        stated.append("mx+b")
    if not stated or problem.notation.choices:
        return problem
    return replace(problem, notation=Notation.named(stated[0]))


def named_answers(problem: Problem, pairs: Iterable[Pair]) -> dict[str, str]:
    """Answers under any of the usual spellings, by the names of their quantities."""
    answers: dict[str, str] = {}
    for spelling, typed in pairs:
        name = _name_for(problem, spelling, typed)
        if answers.setdefault(name, typed) != typed:
            raise InputError(
                f"{name} is given twice, with different answers. Keep one, or set --notation if "
                "your letters mean something else."
            )
    return answers


def _pair(line: str) -> Pair | None:
    """Split at the first = sign or, in a line without one, at a colon or a tab."""
    parts = re.split("[=≈＝]" if re.search("[=≈＝]", line) else "[:\t]", line, maxsplit=1)
    spelling = re.split(r":|,\s", parts[0])[-1]
    return (spelling.strip(), parts[1].strip()) if parts[1:] and parts[1].strip() else None


def _states_notation(spelling: str, typed: str) -> bool:
    return squashed(spelling) in ("y", "yhat") and squashed(typed) in map(squashed, CHOICES)


def _name_for(problem: Problem, spelling: str, typed: str) -> str:
    """ŷ is the line, the fitted values or a prediction, according to what follows it."""
    if squashed(spelling) not in ("y", "yhat"):
        return problem.notation.quantity_named(spelling)
    last = re.split("[=≈]", re.sub(r"R(?:²|\^?2)\s*=.*", "", typed))[-1].strip()
    if re.search(r"[^\W\deE]", last):
        return "line"
    is_list = len(re.findall(r"\d[;,\s]\s*[-−]?\.?\d", last)) >= 2
    return "fitted" if is_list else "prediction"
