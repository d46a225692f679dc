"""Rows that pass for data. Run as a script, it prints the rates for the docs."""

import random
import re
import statistics
from collections import Counter

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.settings import Settings
from lsq_exact.sources import Request

SCORES = "Al,31,72\nBo,44,85\nCy,19,55\nDi,38,91\nEd,27,60\nFlo,33,68\n"
BARE = "12,4.1\n15,5.8\n19,5.5\n24,7.9\n31,9.0\n33,11.2\n"
WITH_IDS = re.sub(r"(?m)^(\w+),(\d)", r"\1,70\2,\2", SCORES)
CURVE = "x,y\n1,2\n2,3\n3,11\n4,15\n5,27\n6,35\n"
NAMES = ["Al Roy", "Bo Lee", "Cy O'Neil", "Di Chen", "Ed Diaz", "Flo McKay", "Gus Kim"]


def rows_fitted(text, rows="", **settings):
    x, y = (["x"], "y") if "x" in text.partition("\n")[0] else ([], None)
    reading, settings = {"rows": rows}, Settings.read(**settings)
    return Request(pasted=text, x=x, y=y, reading=reading, settings=settings).problem().source.n


@pytest.mark.parametrize(
    ("text", "what", "rows"),
    [
        ("who,x,y\nPoints possible,50,100\n" + SCORES, "scored", "2-"),
        ("who,x,y\nMax,50,100\n" + SCORES, "scored", "2-"),
        ("who,x,y\n满分,45,95\n" + SCORES, "scored", "2-"),
        ("who,id,x,y\n    Points Possible,,48,96\n" + WITH_IDS, "scored", "2-"),
        ("who,x,y\n" + SCORES + "Out of,50,100\n", "scored", "1-6"),
        ("6,2\n" + BARE, "count", "2-"),
        (("2,6\n" + BARE).replace(",", " "), "count", "2-"),
        ("x,y\n6,6\n" + BARE, "count", "2-"),
        ("x,y\n" + BARE + "40,12.47\n", "prediction", "1-6"),
        ("x,y\n" + BARE + "20,6.560\n40,12.472\n", "prediction", "1-6"),
        ("x,y,\n" + BARE + "17,5.7,by the line\n", "prediction", "1-6"),
        ("x,y\n" + BARE + "0.2956,0.6483\n", "working", "1-6"),
        (CURVE + "8,63.9143\n", "prediction", "1-6"),
    ],
)
def test_a_stray_row_is_asked_about_and_the_range_offered_is_right(text, what, rows):
    with pytest.raises(InputError, match=f"{what}.*--rows {rows} without"):
        rows_fitted(text)
    assert rows_fitted(text, rows) == 6 < rows_fitted(text, "1-")


def test_a_prediction_is_known_by_the_model_that_is_asked_for():
    rows = "x,y\n1,231\n2,380\n3,1142\n4,1509\n5,2765\n6,3511\n"
    curve = Request(pasted=rows, settings=Settings.read(degree=2, predict="3")).problem()
    text = f"{rows}3,{round(curve['prediction'])}\n"
    assert rows_fitted(text) == 7
    with pytest.raises(InputError, match="prediction"):
        rows_fitted(text, degree=2)


@pytest.mark.parametrize("code", ["-999", "999", "-99", "9999.9"])
def test_a_code_for_a_missing_value_is_asked_about(code):
    text = "who,x,y\n" + SCORES.replace("Bo,44", "Bo,NA").replace("91", code)
    with pytest.raises(InputError, match=f"Row 4 .*{code} may be a code.*NA"):
        rows_fitted(text)
    assert rows_fitted(text, "1-") == 5


@pytest.mark.parametrize(
    "text",
    [
        "2 4\n3 5\n5 7\n7 10\n9 15",
        "1,5\n2,9\n3,10\n4,16\n5,18\n6,25",
        "x,y\n" + "\n".join(f"{x},{5 * x}" for x in range(1, 21)),
        "x,y\n1,16\n2,8\n3,4\n4,2\n5,1\n6,0.5\n7,0.25",
        "who,x,y\nGus,47,93\n" + SCORES,
        "who,x,y\n" + SCORES + "Gus,40,99",
        "what,x,y\nStd 1,5,11\nStd 2,10,19\nStd 3,20,42\nStd 4,50,98\nStd 5,100,200",
    ],
)
def test_data_that_only_resemble_a_stray_are_fitted(text):
    assert rows_fitted(text) == len(re.findall(r"(?m)\d$", text))


def table(seed, kind):
    """A seeded table of one kind, and how many of its rows are data."""
    chance = random.Random(seed)
    size, top, places = map(chance.choice, ([5, 8, 12, 20, 50], [10, 50, 1000], [0, 1, 2]))
    xs = [chance.randint(0, top) for _ in range(size)]
    xs = chance.choice([xs, sorted(xs), list(range(1, size + 1))])
    slope = chance.choice([-2, 0.3, 1, 5])
    noise = abs(slope) * statistics.pstdev(xs) * chance.choice([0.1, 0.3, 1]) * (kind != "line")
    rows = [(x, round(20 + slope * x + chance.gauss(0, noise), places)) for x in xs]
    if kind in ("gradebook", "full marks"):
        full = chance.choices([10, 12, 20, 25, 30, 50, 100, 100], k=2)
        shares = (
            [ability + chance.gauss(0, 0.09) for _ in full]
            for ability in (chance.gauss(0.7, 0.12) for _ in xs)
        )
        rows = [
            (chance.choice(NAMES), *(min(m, round(m * s)) for m, s in zip(full, each, strict=True)))
            for each in shares
        ]
        label = chance.choice(["Points Possible", "Max", "Out of"])
        rows = [("who", "x", "y"), *[(label, *full)] * (kind == "full marks"), *rows]
    elif kind == "counts":
        rows.insert(0, chance.choice([(size, 2), (2, size), (size, size)]))
    elif kind.endswith("prediction"):
        b, a = statistics.linear_regression(*zip(*rows, strict=True))
        at = chance.randint(min(xs), max(xs) * 3 // 2)
        rows.append((at, round(a + b * at, places + 2 * (kind == "finer prediction"))))
    return "\n".join(",".join(map(str, row)) for row in rows), size


def outcomes(kind, runs):
    found = Counter()
    for text, size in (table(seed, kind) for seed in range(runs)):
        try:
            found["right" if rows_fitted(text) == size else "wrong"] += 1
        except InputError:
            found["asked"] += 1
    return found


CLEAN = {"scatter": 2, "line": 0, "gradebook": 10}
STRAY = {"full marks": 135, "counts": 145, "finer prediction": 135, "prediction": 75}


@pytest.mark.parametrize("kind", CLEAN)
def test_clean_tables_are_seldom_asked_about(kind):
    found = outcomes(kind, 200)
    assert found["asked"] <= CLEAN[kind] and not found["wrong"]


@pytest.mark.parametrize("kind", STRAY)
def test_most_strays_are_asked_about(kind):
    assert outcomes(kind, 150)["asked"] >= STRAY[kind]


if __name__ == "__main__":
    for each in *CLEAN, *STRAY:
        print(each, dict(outcomes(each, 5000)))
