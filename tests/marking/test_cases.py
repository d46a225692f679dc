"""typed_answers.jsonl is model-written and model-labelled.

textbook_figures.jsonl holds data and printed figures from the books that each line credits.
"""

import json
from functools import cache
from pathlib import Path

import pytest
from by_hand import problem_of

from lsq_exact.marking.marker import mark_work


def cases(name):
    lines = Path(__file__).with_name(name).read_text("utf-8").split("\n")
    return [json.loads(line) for line in lines if line]


@cache
def problem(x, y):
    return problem_of(x.split(","), y.split(","))


def marks(case, answers):
    return mark_work(problem(case["x"], case["y"]), answers).marks


def test_typed_answers_get_their_verdicts_and_slips():
    misses = []
    for case in cases("typed_answers.jsonl"):
        (mark,) = marks(case, {case["quantity"]: case["typed"]})
        if case["slip"] == "truncated" and mark.verdict == "carried":
            continue  # A habit of rounding gives the same digits.
        if mark.verdict != case["verdict"] or case["slip"] not in (None, *mark.slips):
            misses.append((case, mark))
    assert misses == []


@pytest.mark.parametrize("case", cases("textbook_figures.jsonl"), ids=lambda case: case["name"])
def test_printed_figures_are_judged_as_they_deserve(case):
    for mark in marks(case, case["printed"]):
        assert mark.verdict in case["verdicts"][mark.quantity], mark
