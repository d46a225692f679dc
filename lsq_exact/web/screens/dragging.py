"""The figures in which a line or a point can be dragged, and the exact figures beside them.

The page sends positions, from 0 to 1 along each axis. They are rounded to short decimals here, and
all that is printed is worked exactly from those.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from lsq_exact.exact.column import Column
from lsq_exact.exact.display import as_ascii, linear_node
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, round_at
from lsq_exact.exact.tree import Symbol
from lsq_exact.exact.values import to_decimal, to_fraction
from lsq_exact.regression.dataset import Dataset, is_constant
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import Sheet
from lsq_exact.render.document import Plot
from lsq_exact.render.frame import frame_of
from lsq_exact.web.screens.markup import Html, joined, tag
from lsq_exact.web.screens.plots import INTERVALS, axes, curves, dots, still_figure

# The intercept and the slope.
Line = Sequence[Fraction]
_PARTS = "x", "y", "across", "up"
_MOST_POINTS = 60
_HANDLES = {0.08: "The line's left end", 0.92: "The line's right end", 0.5: "The whole line"}
# A line this near to the best at both ends, as a share of the plot's height, is taken to be it.
_CATCHES = 0.012
# A typed line may be too far off the plot for a float.
_FARTHEST = Fraction(10**4)


class _Range(NamedTuple):
    low: Fraction
    span: Fraction

    def at(self, position: float) -> Fraction:
        return self.low + Fraction(position) * self.span


@dataclass(frozen=True)
class _Scene:
    x: Column
    y: Column
    across: _Range
    up: _Range

    @staticmethod
    def read(exact: dict[str, list[str]]) -> "_Scene":
        x, y, across, up = ([*map(Fraction, exact[key])] for key in _PARTS)
        return _Scene(Column.of(x), Column.of(y), _Range(*across), _Range(*up))

    def written(self) -> dict[str, list[str]]:
        return {key: list(map(str, getattr(self, key))) for key in _PARTS}

    @cached_property
    def fit(self) -> Problem:
        return Problem(Dataset((self.x,), self.y))

    @property
    def best(self) -> Line:
        return [self.value(name) for name in self.fit.coefficients]

    def value(self, name: str) -> Fraction:
        return to_fraction(self.fit.real(name))

    def sheet_with(self, line: Line) -> Sheet:
        tried = dict(zip(self.fit.coefficients, line, strict=True))
        return Sheet({**self.fit.given, **tried}, self.fit.plan_by("deviations"))

    def ends(self, line: Line) -> list[float]:
        heights = (line[0] + line[1] * self.across.at(edge) for edge in (0, 1))
        places = ((height - self.up.low) / self.up.span for height in heights)
        return [float(max(-_FARTHEST, min(place, _FARTHEST))) for place in places]

    def line_through(self, ends: Sequence[float]) -> Line:
        best = self.best
        if all(abs(a - b) < _CATCHES for a, b in zip(ends, self.ends(best), strict=True)):
            return best
        left, right = map(self.up.at, ends)
        slope = _tidy((right - left) / self.across.span, self.up.span / self.across.span)
        middle = self.across.at(0.5)
        return _tidy((left + right) / 2 - slope * middle, self.up.span), slope


def movable_figure(plot: Plot, gives_best: bool = False) -> Html:
    """A plot whose line or points can be dragged. `gives_best` offers to show the best line."""
    x, y = (Column.of(point[part] for point in plot.points) for part in (0, 1))
    if len(x) > _MOST_POINTS or is_constant(x):
        return still_figure(plot)
    frame = frame_of(replace(plot, curves=(), flagged=_margins(x, y)), *INTERVALS)
    scene = _Scene(x, y, *(_Range(axis.low, axis.span) for axis in (frame.x, frame.y)))
    moves_line = plot.movable == "line"
    first = _of_line(scene, _first_line(scene, plot)) if moves_line else _of_points(scene, None)
    start = {
        "moves": plot.movable,
        "exact": scene.written(),
        "points": frame.points,
        "handles": [(across, 0) for across in _HANDLES] if moves_line else frame.points,
        "ends": first["ends"],
        "held": first.get("held"),
    }
    names = _HANDLES.values() if moves_line else _point_names(scene)
    before = f"0,{-first['ends'][0]:.4f} 1,{-first['ends'][1]:.4f}"
    lines = tag("polyline.grip") if moves_line else tag("polyline.before", points=before)
    layers = (
        tag("div.misses", [tag("div.miss")] * len(x)),
        curves([lines, tag("polyline.curve-0")]),
        dots(frame.points) if moves_line else None,
        (tag("button.handle", type="button", aria_label=f"{name}. Arrow keys move it.")
         for name in names),
    )  # fmt: skip
    return tag(
        f"figure.card.moves-{plot.movable}",
        tag("figcaption", "Drag the line" if moves_line else "Drag any point"),
        tag("button.reset.plain", "Reset"),
        axes(frame, layers),
        tag("div.readout", first["readout"], aria_live="polite", aria_atomic="true"),
        tag("p.tools.quiet", tag("button.best", "Show the best line")) if gives_best else None,
        data_scene=json.dumps(start),
    )


def measured(request: dict[str, Any]) -> dict[str, Any]:
    """What to print and which line to draw, for a figure as it has been dragged."""
    scene = _Scene.read(request["scene"]["exact"])
    if request["scene"]["moves"] == "line":
        line = scene.best if request.get("best") else scene.line_through(request["ends"])
        return _of_line(scene, line)
    moved = zip(request["handles"], request["scene"]["points"], scene.x, scene.y, strict=True)
    points = [
        (x, y) if now == before else (_value(scene.across, now[0]), _value(scene.up, now[1]))
        for now, before, x, y in moved
    ]
    x, y = map(Column.of, zip(*points, strict=True))
    return _of_points(replace(scene, x=x, y=y), request.get("held"))


def _first_line(scene: _Scene, plot: Plot) -> Line:
    """The plot's own line, or else a level one through the middle of the points."""
    if not plot.curves:
        return _tidy(scene.value("mean_y"), scene.up.span), Fraction(0)
    x, y = map(Column.of, zip(*plot.curves[0].points, strict=True))
    return replace(scene, x=x, y=y).best


def _of_line(scene: _Scene, line: Line) -> dict[str, Any]:
    sse = scene.sheet_with(line)["sse"]
    assert isinstance(sse, Fraction)
    least = scene.value("sse")
    most = max(scene.value("sst"), 2 * least) * Fraction(5, 4) or Fraction(1)
    marks = f"--total:{float(min(sse, most) / most):.1%};--least:{float(least / most):.1%}"
    verdict = (
        "The least-squares line! None does better." if sse == least
        else "Very near the least!" if sse - least < most / 50
        else "Shrink the squares, down to the notch."
    )  # fmt: skip
    meter = tag("div.meter.notched" + ".least" * (sse == least), style=marks)
    readout = joined(
        tag(
            "div.readings",
            _reading("Your line", _equation(line)),
            _reading("Sum of squares", brief(sse)),
        ),
        meter,
        tag("p.remark", verdict),
    )
    typed = "y = " + as_ascii(linear_node(zip(line, (None, Symbol("x")), strict=True))[0])
    return {"readout": readout, "ends": scene.ends(line), "typed": typed}


def _of_points(scene: _Scene, held: int | None) -> dict[str, Any]:
    if is_constant(scene.x):
        words = "Every point has the same x, so no slope fits better than any other."
        return {"readout": tag("p.remark", words), "ends": []}
    fit, r2 = scene.fit.solution, scene.fit["r2"]
    held = max(range(fit.n), key=fit.leverages.__getitem__) if held is None else held
    leverage = fit.leverages[held]
    readout = joined(
        _reading("Least-squares line", _equation(fit.estimates)),
        tag(
            "div.readings.shares",
            _share("R²", r2) if isinstance(r2, Fraction) else _reading("R²", "undefined"),
            _share("This point's leverage", leverage),
        ),
        tag(
            "p.remark",
            f"Lift the point at ({brief(scene.x[held])}, {brief(scene.y[held])}), and the line "
            f"follows it {brief(100 * leverage, 2)}% of the way.",
        ),
    )
    return {"readout": readout, "ends": scene.ends(fit.estimates), "held": held}


def _reading(name: str, value: str, *meter: Html) -> Html:
    return tag("div.reading", tag("small", name), " ", tag("b", value), meter)


def _share(name: str, value: Fraction) -> Html:
    meter = tag("div.meter", style=f"--total:{float(value):.1%}")
    return _reading(name, str(round_at(value, -3)), meter)


def _equation(line: Line) -> str:
    node, exact = linear_node(zip(line, (None, Symbol("x")), strict=True), 3)
    return f"ŷ {'=' if exact else '≈'} {show(node)}"


def _margins(x: Column, y: Column) -> tuple[tuple[Fraction, Fraction], ...]:
    """Two corners that leave room round the data, without crossing zero for its sake."""

    def widened(low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
        room = (high - low) / 8
        return max(low - room, Fraction(0)) if low >= 0 else low - room, high + room

    return tuple(zip(widened(*x.span()), widened(*y.span()), strict=True))


def _point_names(scene: _Scene) -> list[str]:
    return [f"Point {row}, first at ({brief(x)}, {brief(y)})"
            for row, (x, y) in enumerate(zip(scene.x, scene.y, strict=True), 1)]  # fmt: skip


def _value(axis: _Range, position: float) -> Fraction:
    return _tidy(axis.at(position), axis.span)


def _tidy(value: Fraction, scale: Fraction) -> Fraction:
    """Rounded to a power of ten that is no more than a fiftieth of the scale."""
    return Fraction(round_at(value, to_decimal(scale / 50).adjusted()))
