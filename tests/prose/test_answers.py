"""The stored answers, regraded."""

import random

import pytest
from prose.stored import stored_answers

from lsq_exact.prose.context import KINDS
from lsq_exact.prose.grade import grade


@pytest.mark.parametrize("kind", KINDS)
def test_stored_answers_keep_their_verdicts(kind):
    cases = list(stored_answers([kind]))
    sample = cases[:: 1 + len(cases) // 600]
    graded = [(case, grade(kind, case.text, case.context)) for case in sample]
    decided = [(case, result) for case, result in graded if result.verdict != "review"]
    misjudged = {c.text for c, r in decided if (r.verdict == "wrong") != (c.verdict == "wrong")}
    assert misjudged == {case.text for case, _ in graded if case.known_miss}
    sound = [result.verdict for case, result in graded if case.verdict != "wrong"]
    assert sound.count("review") <= 0.25 * len(sound)
    same = [
        case.verdict in ("sound", "review", result.verdict)
        and (not case.misreadings or bool(set(case.misreadings) & set(result.misreadings)))
        for case, result in decided
    ]
    assert sum(same) >= 0.9 * len(same)


def test_a_sound_answer_with_its_words_shuffled_seldom_earns_credit():
    chance = random.Random(1)
    sound = [case for case in stored_answers() if case.verdict == "correct"]
    verdicts = []
    for case in chance.sample(sound, 200):
        words = case.text.replace(". ", " ").replace(",", "").rstrip(".").split()
        chance.shuffle(words)
        verdicts.append(grade(case.kind, " ".join(words), case.context).verdict)
    assert verdicts.count("correct") + verdicts.count("partial") <= 10
