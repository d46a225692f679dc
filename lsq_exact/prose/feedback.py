"""What the tutor says about an answer."""

import re
from collections.abc import Iterable
from string import Formatter

from lsq_exact.exact.rounding import brief
from lsq_exact.prose.context import Context
from lsq_exact.prose.runs import Run
from lsq_exact.prose.signs import Rule

_LONGEST_QUOTE = 160
_ARTICLE = re.compile(r"\b(?:the|our|my|your) $", re.IGNORECASE)  # unread, but part of a quote
SALAD = "These are separate words rather than a statement. Put them into a sentence."
UNSURE = "The tutor cannot tell whether this is right. Say it again in one plain English sentence."


def objections(faults: Iterable[tuple[Rule, Run]], text: str, context: Context) -> str:
    """The student's own words, each quoted once, and why they fail."""
    replies: dict[str, list[str]] = {}
    for rule, words in faults:
        replies.setdefault(_quote(words, text), []).append(reply(rule, context))
    return " ".join(f"You wrote “{quote}”. {' '.join(why)}" for quote, why in replies.items())


def doubt(rule: Rule, words: Run, text: str, context: Context) -> str:
    return (
        f"The tutor cannot tell whether you mean “{_quote(words, text)}”. {reply(rule, context)} "
        "Say it again, with only what you are sure of."
    )


def omissions(rules: Iterable[Rule], context: Context) -> str:
    advice = " ".join(reply(rule, context) for rule in rules)
    return f"The idea is right, but not complete. {advice}"


def praise(mentions: Run, text: str, context: Context) -> str:
    """Say so when credit rests on a guess at what a word stood for."""
    notes = [
        f" “{_quote(guessed, text)}” was taken to mean {variable.name}."
        for side, variable in (("X", context.x), ("Y", context.y))
        if (guessed := [m for m in mentions if m.is_a(f"{side}_PARAPHRASE")][:1])
    ]
    return "That is a sound and complete interpretation." + "".join(notes)


def reply(rule: Rule, context: Context) -> str:
    known = _known(context)
    return " ".join(
        sentence.format_map(known)
        for sentence in rule.reply
        if all(name is None or name in known for _, name, _, _ in Formatter().parse(sentence))
    )


def _known(context: Context) -> dict[str, str]:
    known = {"x": context.x.name, "y": context.y.name}
    if context.design == "observational":
        known["observational"] = "observational"
    if facts := context.facts:
        known |= {name: brief(value) for name, value in facts.values.items()}
        known |= {"n": str(facts.n), "on_line": str(facts.on_line) if facts.on_line else "none"}
        if not facts.x_low <= 0 <= facts.x_high:
            known["range_without_zero"] = f"{brief(facts.x_low)} to {brief(facts.x_high)}"
    return known


def _quote(words: Run, text: str) -> str:
    words = [word for word in words if not word.is_a("CUT")] or words
    start = min(word.start for word in words)
    article = _ARTICLE.search(text, 0, start)
    span = text[article.start() if article else start : max(word.end for word in words)]
    quote = " ".join("".join(c if c.isprintable() else " " for c in span).split())
    return quote if len(quote) <= _LONGEST_QUOTE else f"{quote[: _LONGEST_QUOTE - 1]}…"
