"""Whole answers against their labels, which are model-written and model-labelled."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from lsq_exact.prose.context import KINDS, Context
from lsq_exact.prose.grade import grade
from lsq_exact.regression.variable import Variable

ANSWERS = Path(__file__).with_name("answers")


def lines(name):
    return (ANSWERS / name).read_text(encoding="utf-8").splitlines()


def agrees(kind, case):
    x, y = Variable(case["x"], case["x_unit"]), Variable(case["y"], case["y_unit"])
    result = grade(kind, case["text"], Context(Fraction(case["value"]), x, y))
    named = not case["misreadings"] or set(case["misreadings"]) & set(result.misreadings)
    missing = case["missing"] if case["verdict"] == "partial" else []
    return bool(result.verdict == case["verdict"] and named and set(result.missing) == set(missing))


@pytest.mark.parametrize("kind", KINDS[:5])
def test_only_the_known_misses_disagree_with_their_labels(kind):
    cases = [json.loads(line) for line in lines(f"{kind}.jsonl")]
    missed = {case["text"] for case in cases if not agrees(kind, case)}
    assert missed == {case["text"] for case in cases if case.get("known_miss")}


def phrasings():
    for line in lines("phrasings.txt"):
        if line.startswith("@"):
            kind, x, x_unit, y, y_unit, value = (part.strip() for part in line[1:].split("|"))
            context = Context(Fraction(value), Variable(x, x_unit), Variable(y, y_unit))
        elif line and not line.startswith("#"):
            label, text = line.split(" | ", 1)
            yield kind, text, context, label.split()


def test_every_phrasing_gets_its_verdict():
    missed = []
    for kind, text, context, (verdict, *misreadings) in phrasings():
        result = grade(kind, text, context)
        allowed = ("correct", "partial") if verdict == "sound" else (verdict,)
        if result.verdict not in allowed or not set(misreadings) <= set(result.misreadings):
            missed.append((text, result.verdict, result.misreadings))
    assert missed == []
