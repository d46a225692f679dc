"""What the tutor says about a written answer."""

import re
from collections.abc import Iterable, Sequence
from string import Formatter
from typing import Any

from lsq_exact.exact.rounding import brief
from lsq_exact.prose.claims.referents import Referent
from lsq_exact.prose.context import Context
from lsq_exact.prose.findings import Finding
from lsq_exact.prose.mention_runs import Run
from lsq_exact.prose.model_sentences import relationship
from lsq_exact.prose.rubric import Rubric
from lsq_exact.prose.written_numbers import Number

_LONGEST_QUOTE = 160
_ARTICLE = re.compile(r"\b(?:the|our|my|your) $", re.IGNORECASE)  # unread, but part of a quote
_REFERENTS = {"other": "unfamiliar", "both": "x and y", "column": "a column's name"}
_WAYS = {1: "up", -1: "down", 0: "either way"}


def objections(faults: Iterable[Finding], rules: Rubric, text: str, context: Context) -> str:
    """The student's own words, each quoted once, and why they fail."""
    replies: dict[str, list[str]] = {}
    for fault in faults:
        why = reply(rules.replies[fault.key], context)
        replies.setdefault(quote(fault.words, text), []).append(why)
    return " ".join(f"You wrote “{words}”. {' '.join(why)}" for words, why in replies.items())


def reply(sentences: Sequence[str], context: Context, words: str = "") -> str:
    """Those of the sentences whose facts are known, with the facts filled in."""
    known = _known(context) | {"words": words}
    return " ".join(
        sentence.format_map(known)
        for sentence in sentences
        if all(name is None or name in known for _, name, _, _ in Formatter().parse(sentence))
    )


def _known(context: Context) -> dict[str, str]:
    known = {"x": context.x.name, "y": context.y.name, "relationship": relationship(context)}
    known |= {key: v.unit for key, v in (("x_unit", context.x), ("y_unit", context.y)) if v.unit}
    if context.design == "observational":
        known["observational"] = "observational"
    if facts := context.facts:
        known |= {name: brief(value) for name, value in facts.values.items()}
        known |= {"n": str(facts.n), "on_line": str(facts.on_line) if facts.on_line else "none"}
        if not facts.x_low <= 0 <= facts.x_high:
            known["range_without_zero"] = f"{brief(facts.x_low)} to {brief(facts.x_high)}"
    return known


def span(words: Run, text: str) -> tuple[int, int]:
    """The characters of the text that the words cover, with an article before a phrase."""
    words = [word for word in words if not word.is_a("CUT")] or words
    if not words:
        return 0, len(text)
    start = min(word.start for word in words)
    article = _ARTICLE.search(text, 0, start) if len(words) > 2 else None
    return article.start() if article else start, max(word.end for word in words)


def quote(words: Run, text: str) -> str:
    """The words as the student wrote them, on one line and safe to print."""
    start, end = span(words, text)
    said = " ".join("".join(c if c.isprintable() else " " for c in text[start:end]).split())
    return said if len(said) <= _LONGEST_QUOTE else f"{said[: _LONGEST_QUOTE - 1]}…"


def described(claim: Any, text: str) -> str:
    """A claim in one line: its type, its words, and each slot that is filled."""
    slots = (
        f"{name.replace('_', ' ')}: {_slot(name, value, text)}"
        for name, value in claim._asdict().items()
        if not name.endswith("words") and (value or (name, value) == ("way", 0))
    )
    return f"{type(claim).__name__} in “{quote(claim.words, text)}”: {'; '.join(slots)}."


def _slot(name: str, value: Any, text: str) -> str:
    if name == "way":
        return _WAYS[value]
    if isinstance(value, Number):
        return brief(value.value, 6)
    if isinstance(value, Referent):
        return f"“{quote(value.words, text)}”, which is {_REFERENTS.get(value.name, value.name)}"
    if hasattr(value, "words"):
        return f"“{quote(value.words, text)}”"
    return " or ".join(value) if isinstance(value, tuple) else "yes" if value is True else value
