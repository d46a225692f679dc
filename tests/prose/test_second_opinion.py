"""The weights of wording may send an answer for review, but never overrule a claim."""

import random
from dataclasses import replace

import pytest
from prose.stored import context_for, stored_answers

from lsq_exact.prose import second_opinion
from lsq_exact.prose.grade import grade
from lsq_exact.prose.model_sentences import model_sentence
from lsq_exact.prose.resemblance import Resemblance

SLOPE = context_for("slope", "kiln time", "hours", "tile strength", "newtons", "12")
SOUND = "For each extra hour of kiln time, predicted tile strength rises by 12 newtons"


@pytest.fixture
def weigh(monkeypatch):
    def fix(weight):
        def fixed(_, answer):
            return Resemblance(weight, answer.mentions)

        monkeypatch.setattr(second_opinion, "resemblance", fixed)

    return fix


def test_suspect_wording_is_asked_about_and_not_refused():
    result = grade("slope", f"{SOUND}, so you must bake them longer to make them strong.", SLOPE)
    assert (result.verdict, result.suggested) == ("review", "correct")


def test_explain_says_when_it_was_the_wording(weigh):
    weigh(999)
    result = grade("slope", f"Overall, we see that {SOUND.lower()}", SLOPE)
    assert (result.verdict, result.doubt, result.suggested) == ("review", "wording", "correct")
    assert "worded as wrong answers" in result.explanation[-1]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("rises", "falls", "wrong"),
        ("12", "21", "wrong"),
        ("tile strength", "glaze cost", "review"),
        ("predicted ", "", "partial"),
    ],
)
def test_the_soundest_wording_excuses_nothing_in_a_claim(weigh, old, new, verdict):
    weigh(-999)
    assert grade("slope", SOUND.replace(old, new), SLOPE).verdict == verdict


def test_a_textbook_sentence_is_not_suspect_whatever_its_weight(weigh):
    weigh(999)
    assert grade("slope", SOUND, SLOPE).verdict == "correct"


def test_the_tutors_own_sentences_are_not_suspect_when_retyped():
    cases = random.Random(1).sample(list(stored_answers()), 400)
    for case in cases:
        retyped = model_sentence(case.kind, case.context).rstrip(".")
        assert grade(case.kind, retyped, case.context).doubt != "wording", retyped


def test_wording_does_not_count_against_a_true_cause():
    text = "Each extra hour of kiln time causes tile strength to rise by 12 newtons on average."
    assert grade("slope", text, replace(SLOPE, design="randomised")).verdict == "correct"
