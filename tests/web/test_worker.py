"""The page's Python, run here without a browser."""

import json
import random
import re
from html import unescape

import pytest

from lsq_exact.course.loading import load_number
from lsq_exact.web.contents import Contents, Listing
from lsq_exact.web.worker import Tutor

BUTTONS = "hint", "pieces", "why", "data", "skip", "done"
TYPED = (
    *("1", "-0.5", "2 1/5", "1,5", "1/0", "9^9^9^9", "((", "<b>", "x=", "idk", "back", "help"),
    *("y = 1 + x", "y = 10^400 x", "y = x/10^400", "y = sqrt(2)x", "sum(x)", "It goes up.", "a"),
)


def opened(number, lines=()):
    tutor = Tutor(Contents((Listing.of(load_number(number), True),)))
    request = {"action": "open", "route": "#/", "saved": {"lines": list(lines)}}
    return tutor, tutor.answer(request)


@pytest.mark.parametrize("number", [1, 3, 9, 13, 15])
def test_whatever_is_typed_or_pressed_is_answered_and_survives_a_reload(number):
    dice, (tutor, _), lines = random.Random(number), opened(number), []
    while tutor.lesson.prompt:
        fields = dice.choice(
            [
                {"line": [dice.choice(BUTTONS)]},
                {"term": [dice.choice(TYPED)]},
                {"entry": dice.choices(TYPED, k=dice.choice((1, 1, 1, 5)))},
            ]
        )
        for action in ("preview", "send"):
            answer = tutor.answer({"action": action, "fields": fields})
            assert not answer.get("bug") and not answer.get("trouble"), (fields, answer)
            lines += answer["lines"]
    reloaded, answer = opened(number, lines)
    assert "Score:" in answer["replace"]["main"]
    assert reloaded.lesson.report_file("A") == tutor.lesson.report_file("A")


@pytest.mark.parametrize(("typed", "total"), [("y = 1 + x", "4"), ("y = 10^400", "5")])
def test_a_typed_line_comes_back_as_a_figure_to_drag(typed, total):
    tutor, _ = opened(1)
    html = tutor.answer({"action": "send", "fields": {"entry": [typed]}})["feedback"]
    assert re.search(f"Sum of squares</small> <b>{total}", html)
    scene = json.loads(unescape(re.search('data-scene="(.*?)"', html)[1]))
    best = tutor.answer({"action": "figure", "scene": scene, "best": True})["figure"]
    assert best["typed"] == "y = 2.2 + 0.6x"


def test_a_teachers_site_is_advised_as_the_course_is():
    listings = tuple(Listing.of(load_number(number), False) for number in (1, 3))
    tutor = Tutor(Contents(listings))
    tutor.answer({"action": "open", "route": listings[1].route, "saved": {"lines": []}})
    lines = tutor.answer({"action": "send", "fields": {"line": ["skip"]}})["lines"]
    home = tutor.answer({"action": "open", "route": "#/", "saved": {"lines": lines}})["replace"]
    assert listings[1].route in home["next"] and "carry on where you stopped" in home["next"]
