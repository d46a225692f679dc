"""A page of working: one `name = answer` to a line."""

import re

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.notation import squashed
from lsq_exact.regression.problem import Problem

MOST_LINES = 500
_NUMBERING = re.compile(r"^\s*(?:[-*•]|\(?\w{1,2}\)|\d{1,2}\.)\s+")


def read_page(page: str, problem: Problem, name: str) -> list[tuple[str, str]]:
    """Skips blank lines and # comments. A line that starts with = continues the one before."""
    lines = page.splitlines()
    if len(lines) > MOST_LINES:
        raise InputError(f"{name} has over {MOST_LINES} lines. Is it the page of answers?")
    pairs: list[tuple[str, str]] = []
    for number, line in enumerate(lines, 1):
        line = _NUMBERING.sub("", re.sub(r"(^|\s)#.*", "", line)).strip()
        if line[:1] in ("=", "≈") and pairs:
            pairs[-1] = pairs[-1][0], f"{pairs[-1][1]} {line}"
        elif line:
            try:
                pairs.append(_named(line, problem))
            except InputError as error:
                raise InputError(f"{name}, line {number}: {error}") from None
    return pairs


def _named(line: str, problem: Problem) -> tuple[str, str]:
    parts = re.split("[=≈:＝]", line, maxsplit=1)
    if len(parts) < 2:
        raise InputError("write it as name = answer, or start it with # if it is a remark.")
    return name_for(problem, *parts), parts[1].strip()


def name_for(problem: Problem, spelling: str, typed: str) -> str:
    """ŷ is the line, the fitted values or a prediction, according to what follows it."""
    if squashed(spelling) not in ("y", "yhat"):
        return problem.notation.quantity_named(spelling)
    last = re.split("[=≈]", typed)[-1]
    if re.search(r"[^\W\deE]", last):
        return "line"
    return (
        "fitted"
        if len(re.split(r"[;\s]\s*(?=[-−]?[\d.])|,(?=.*,)", last.strip())) > 2
        else "prediction"
    )
