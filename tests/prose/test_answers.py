"""Whole answers against their labels, which are model-written and model-labelled.

In answers/*.txt, a line that starts with @ gives: kind | x | its unit | y | its unit | the true
value | any settings. Any other gives: the verdict ("sound" is correct or partial) and any
misreadings | the answer.
"""

from collections import Counter
from pathlib import Path

import pytest

import lsq_exact

FILES = sorted(Path(__file__).with_name("answers").glob("*.txt"))


def labelled(file):
    for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
        if line.startswith("@"):
            kind, *parts = (part.strip() for part in line[1:].split("|"))
            about = dict(
                zip(["x_name", "x_unit", "y_name", "y_unit", "value"], parts, strict=False)
            )
        else:
            label, text = line.split(" | ", 1)
            yield label.split(), lsq_exact.interpret(kind, text.replace("\\n", "\n"), **about)


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_few_stored_answers_are_misjudged(file):
    tally = Counter(
        result.verdict != "review" and (result.verdict == "wrong") != (label[0] == "wrong")
        for label, result in labelled(file)
    )
    assert tally[True] < tally.total() / 15
