"""Check my homework: the form, which can be filled in before Python has arrived."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from lsq_exact.prose.context import KINDS
from lsq_exact.regression.syllabuses import SYLLABUSES
from lsq_exact.web.screens.markup import AS_TYPED, Content, Html, screen, tag


class Option(NamedTuple):
    """A box with an example in it, or a menu of values and their words."""

    label: str
    offers: str | Mapping[str, str]


_COURSES = {"ap": "AP Statistics", "a-level": "A level", "ib": "IB"}
_LETTERS = "a + bx", "b0 + b1x", "mx + c", "mx + b", "ax + b"
# Each has the name of the command line's option, which is how a message refers to it.
_GROUPS = {
    "": {
        "syllabus": Option("Your course", {"": "Any"} | {
            name: _COURSES.get(name, name.capitalize()) for name in SYLLABUSES
        }),
        "degree": Option("Model", {
            "": "Straight line", "origin": "Through the origin", "2": "Quadratic", "3": "Cubic"
        }),
        "predict": Option("Predict at x", "6, or 6; 8"),
        "alternative": Option("Test of the slope", {
            "": "None asked", "two-sided": "Two-sided", "greater": "Greater", "less": "Less"
        }),
    },
    "The question": {
        "transform": Option("Transform", "ln(y); 1/x"),
        "observed": Option("Observed y there", "7.5"),
        "row": Option("Residual of row", "3"),
        "level": Option("Confidence level", "95%"),
        "null": Option("Slope under H₀", "0"),
        "given": Option("Also given", "n = 14"),
        "notation": Option("Letters", {"": "As they come"} | {
            letters: f"y = {letters}" for letters in _LETTERS
        }),
        "all": Option("Solution", {"": "Main results", "yes": "Everything"}),
    },
    "The data": {
        "x": Option("x column", "age; area"),
        "y": Option("y column", "price"),
        "x-name": Option("What x measures", "study time"),
        "y-name": Option("What y measures", "score"),
        "x-unit": Option("Unit of x", "hours"),
        "y-unit": Option("Unit of y", "points"),
        "rows": Option("Rows of data", "2-15"),
        "groups": Option("Groups 0 and 1", "old, new"),
        "decimal": Option("Decimal mark", {"": "As found", "point": "2.5", "comma": "2,5"}),
        "dates": Option("Dates", {
            "": "As found", "dmy": "Day first", "mdy": "Month first", "ymd": "Year first"
        }),
    },
}  # fmt: skip
OPTIONS = {name: option for group in _GROUPS.values() for name, option in group.items()}

_EXAMPLES = {
    "Two columns": {
        "pasted": "hours, score\n1, 2\n2, 4\n3, 5\n4, 4\n5, 5",
        "work": "Sxx = 10\nSxy = 6\nb = 10/6\na = -1",
    },
    "Statistics": {
        "pasted": "n = 12\nSxx = 143\nSxy = 92\nSyy = 71\nx̄ = 6.5\nȳ = 9",
        "work": "r = 0.913\nb = 0.643\na = 13.18",
    },
    "Computer output": {
        "pasted": "Predictor    Coef  SE Coef      T      P\n"
        "Constant   41.300    3.120  13.24  0.000\n"
        "Hours       3.480    0.580   6.00  0.000\n\n"
        "S = 5.210   R-Sq = 66.7%",
        "work": "y = 41.3 + 3.48x\nr = 0.667\nprediction = 58.7",
        "predict": "5",
    },
}


def homework_screen() -> Html:
    """The form, with nothing checked yet."""
    examples = (
        tag("button", name, type="button", data_fills=json.dumps(values))
        for name, values in _EXAMPLES.items()
    )
    usual, *others = ((title, _fields(group)) for title, group in _GROUPS.items())
    kinds = Option("It interprets", {kind: "R²" if kind == "r2" else kind for kind in KINDS})
    sentence = _area("sentence", 3, "Your sentence"), _field("kind", kinds)
    form = tag(
        "form",
        tag("p.tools.quiet", tag("span.remark", "Try an example:"), examples),
        tag(
            "div.columns",
            _area("pasted", 7, "What you were given", "Columns, statistics or computer output"),
            _area("work", 7, "Your working", "One result on each line, such as b = 6/10"),
        ),
        usual[1],
        tag(
            "div",
            tag("details", tag("summary", "Add an answer in words"), tag("div.words", sentence)),
            tag(
                "details",
                tag("summary", "More options"),
                (tag("fieldset", tag("legend", title), fields) for title, fields in others),
            ),
        ),
        tag(
            "p.tools",
            tag("button.primary", "Check my working"),
            tag("button", "Show the whole solution", name="solve", value="yes"),
            tag("button.plain", "Clear", type="button", data_fills="{}"),
        ),
        data_action="check",
        id="homework",
    )
    return screen(
        "#/check",
        "prose.homework",
        tag("h1", "Check my homework"),
        tag("p.lead", "The tutor finds your first mistake, and credits what follows from it."),
        form,
        tag("div", id="result", tabindex=-1, role="region", aria_label="The result"),
    )


def _area(name: str, rows: int, title: str, advice: str = "") -> Html:
    area = tag("textarea", name=name, rows=rows, **(AS_TYPED if advice else {}))
    return tag("label", tag("b", title), advice and tag("small", advice), area)


def _fields(group: Mapping[str, Option]) -> Html:
    return tag("div.options", (_field(name, option) for name, option in group.items()))


def _field(name: str, option: Option) -> Content:
    if isinstance(offers := option.offers, str):
        control = tag("input", name=name, placeholder=f"e.g. {offers}", **AS_TYPED)
    else:
        control = tag("select", (tag("option", w, value=v) for v, w in offers.items()), name=name)
    return tag("label", tag("small", option.label), control)
