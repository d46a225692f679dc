"""The hypotheses of the slope's test, typed in symbols: H0: β = 0 and H1: β ≠ 0."""

import re
from typing import Literal

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.grammar import cleaned
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.typography import rewritten
from lsq_exact.marking.mark import Mark, unreadable
from lsq_exact.marking.typed_number import read_number
from lsq_exact.marking.verdict import Verdict
from lsq_exact.regression.problem import Problem

Which = Literal["null", "alternative"]

_LABEL = r"\b(?:H ?(?P<h>[0o1a])|(?P<word>null|alternative)(?: hypothesis)?)\b *(?:[:=]|is\b)?"
_SIGNS = {"two-sided": "≠", "greater": ">", "less": "<"}
# The null of a one-sided test may take in the whole of the other side.
_OTHER_SIDE = {"greater": "≤", "less": "≥"}
_IN_SIGNS = [
    (r"[!/]=|=/=?|<>|=\u0338|\\neq?|(?:is |does )?not equals?(?: to)?|is not|differs from", "≠"),
    (r"<=|\\leq?|⩽", "≤"),
    (r">=|\\geq?|⩾", "≥"),
    (r"(?:is )?positive", "> 0"),
    (r"(?:is )?negative$", "< 0"),
    (r"(?:is )?(?:greater|more) than", ">"),
    (r"(?:is )?less than", "<"),
    (r"\b(?:is equal to|equals|is)\b", "="),
    (r"\bzero\b", "0"),
    (r"[,;(] *(?:where|i\.e|there|no)\b.*|(?:[,;.]|\band\b|\bvs\b\.?|\bagainst\b|\s)+$", ""),
]
_SLOPE = r"(?:β|ß|beta) ?[1-9]?|(?:the )?(?:true |population )?(?:slope|gradient)"
_CORRELATION = r"ρ|rho|(?:the )?(?:true |population )?correlation"
_STATISTIC = r"b ?[1-9]?|r|m|(?:β|beta) ?[1-9]? ?hat ?[1-9]?"


def hypothesis(problem: Problem, which: Which) -> str:
    """The hypothesis as a key gives it."""
    label, sign = ("H₀", "=") if which == "null" else ("H₁", _SIGNS[problem.alternative])
    return f"{label}: β {sign} {brief(problem.null)}"


def hypotheses_in(text: str) -> dict[Which, str]:
    """Each hypothesis that a text labels, such as with H0: or Ha:, and what it says."""
    text = cleaned(text.replace("=/=", "≠").replace("=>", "≥"))
    labels = list(re.finditer(_LABEL, text, re.IGNORECASE))
    ends = [label.start() for label in labels[1:]]
    return {
        _which(label): text[label.end() : end].strip()
        for label, end in zip(labels, [*ends, None], strict=False)
    }


def mark_hypothesis(problem: Problem, which: Which, typed: str) -> Mark:
    """Mark one hypothesis. Its label may be left out, and the other may stand beside it."""
    name = "h0" if which == "null" else "h1"
    try:
        labelled = hypotheses_in(typed)
        if labelled and which not in labelled:
            raise UnreadableError(f"This asks for the {which} hypothesis.")
        verdict, message, slip = _judged(problem, which, labelled.get(which) or cleaned(typed))
    except UnreadableError as error:
        return unreadable(name, typed, error)
    remedy = hypothesis(problem, which) if verdict is Verdict.WRONG else ""
    return Mark(name, typed, verdict, message, remedy, (slip,) if slip else ())


def _which(label: re.Match[str]) -> Which:
    return "null" if (label["h"] or label["word"]).lower() in ("0", "o", "null") else "alternative"


def _judged(problem: Problem, which: Which, claim: str) -> tuple[Verdict, str, str]:
    match = re.fullmatch(r"(.+?) *([=≠<>≤≥]) *(.+)", rewritten(claim, _IN_SIGNS, re.IGNORECASE))
    subject = match[1].lower() if match else ""
    is_parameter = re.fullmatch(f"{_SLOPE}|{_CORRELATION}", subject)
    if not match or not (is_parameter or re.fullmatch(_STATISTIC, subject)):
        raise UnreadableError("Write it in symbols: beta, then =, !=, < or >, then a number.")
    sign, value = match[2], read_number(match[3], problem.null).figures[0].value
    if not is_parameter:
        why = "A hypothesis is about the whole population, so it uses β, not the sample's value."
        return Verdict.WRONG, why, "sample-in-hypothesis"
    if problem.null and re.fullmatch(_CORRELATION, subject):
        return Verdict.WRONG, "This test is about the value of the slope, β.", ""
    if which == "null" and sign not in ("=", _OTHER_SIDE.get(problem.alternative)):
        return Verdict.WRONG, "The null hypothesis is the one with the = sign.", ""
    if which == "alternative" and sign != _SIGNS[problem.alternative]:
        return Verdict.WRONG, *_wrong_sign(problem, sign)
    if value != problem.null:
        why = "The number in a hypothesis is the one being tested. It comes from the question."
        return Verdict.WRONG, why, "null-ignored" if value == 0 else ""
    return Verdict.EXACT, "", ""


def _wrong_sign(problem: Problem, sign: str) -> tuple[str, str]:
    if sign in "=≤≥":
        return "The alternative never allows “equal to”. That belongs to the null hypothesis.", ""
    if problem.alternative == "two-sided":
        return "That looks in one direction. The question allows either.", "one-sided"
    if sign == "≠":
        return "That looks in both directions. The question names one.", "two-sided"
    return "That looks in the opposite direction to the question.", "wrong-tail"
