"""The screen on which a student plays with a line and with points."""

from fractions import Fraction
from typing import Literal

from lsq_exact.render.document import Plot
from lsq_exact.web.screens.dragging import movable_figure
from lsq_exact.web.screens.markup import Html, screen, tag

_FOR_THE_LINE = (1, 3), (2, 2), (4, 5), (5, 4), (7, 8), (8, 6)
_FOR_THE_POINTS = (1, 2), (2, 4), (3, 3), (4, 5), (5, 5), (11, 9)


def line_figure() -> Html:
    """Invented points, and a line to drag among them."""
    return _figure(_FOR_THE_LINE, "line")


def see_it_screen() -> Html:
    """Both figures, each with some things to try."""
    return screen(
        "#/see",
        "see",
        tag("h1", "See it"),
        _section(
            "Why “least squares”?",
            "A line misses each point by some height. Draw a square on every miss, and add up "
            "their areas. The best line is the one with the least total.",
            (
                "Lift the whole line. Why do some squares shrink while others grow?",
                "Pass exactly through two points. Is that the least?",
                "Make one miss twice as long. What happens to its square?",
            ),
            line_figure(),
        ),
        _section(
            "Which points matter most?",
            "This line is always the least-squares line. A point's leverage is how far the line "
            "follows when that point is lifted. It depends only on where the point lies along x.",
            (
                "Drag the far point down, and then a middle one. Which turns the line?",
                "Can one point make the slope negative?",
                "Put the points in an arch. What does R² miss?",
            ),
            _figure(_FOR_THE_POINTS, "point"),
        ),
    )


def _figure(pairs: tuple[tuple[int, int], ...], moves: Literal["line", "point"]) -> Html:
    points = tuple((Fraction(x), Fraction(y)) for x, y in pairs)
    return movable_figure(Plot("", "x", "y", "", points, movable=moves), gives_best=moves == "line")


def _section(title: str, words: str, tries: tuple[str, ...], figure: Html) -> Html:
    things = tag("h3", "Things to try"), tag("ul", (tag("li", each) for each in tries))
    return tag("section", tag("div", tag("h2", title), tag("p", words)), figure, tag("div", things))
