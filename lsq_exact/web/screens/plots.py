"""A plot that fills whatever width it has, in the page's colours and with the page's own type."""

from collections.abc import Iterable

from lsq_exact.render.document import Plot
from lsq_exact.render.frame import Axis, Frame, Position, frame_of
from lsq_exact.web.screens.markup import Content, Html, tag

INTERVALS = 7, 6
_FEW_POINTS = 60


def still_figure(plot: Plot) -> Html:
    """A plot with its title, and its legend if it has several curves."""
    frame = frame_of(plot, *INTERVALS)
    lines = curves(
        tag(f"polyline.curve-{i % 3}", points=" ".join(f"{x:.4f},{-y:.4f}" for x, y in curve))
        for i, curve in enumerate(frame.curves)
    )
    drawn = axes(frame, lines, dots(frame.points), dots(frame.flagged, "flagged"))
    legend = (tag(f"span.curve-{i % 3}", curve.label) for i, curve in enumerate(plot.curves))
    return tag(
        "figure.card",
        tag("figcaption", plot.title),
        tag("div", drawn, role="img", aria_label=plot.alt),
        tag("p.legend", legend) if plot.has_legend else None,
    )


def axes(frame: Frame, *layers: Content) -> Html:
    """The axes and their grid, round layers that are placed by percentages."""
    cells = f"--across:{len(frame.x.ticks) - 1};--up:{len(frame.y.ticks) - 1}"
    return tag(
        "div.axes",
        tag("div.y-label", frame.y.label),
        _ticks("y", frame.y),
        tag("div.field", layers, style=cells),
        _ticks("x", frame.x),
        tag("div.x-label", frame.x.label),
    )


def curves(lines: Iterable[Html]) -> Html:
    """A layer for lines, in which a position is (across, −up)."""
    return tag("svg.lines", lines, viewBox="0 -1 1 1", preserveAspectRatio="none", **_HIDDEN)


def dots(points: tuple[Position, ...], kind: str = "") -> Html:
    """A layer of points."""
    radius = 4.5 if len(points) <= _FEW_POINTS else 2
    circles = (tag("circle", cx=f"{x:.2%}", cy=f"{1 - y:.2%}", r=radius) for x, y in points)
    return tag(f"svg.dots.{kind}", circles, **_HIDDEN)


_HIDDEN = {"aria_hidden": "true"}


def _ticks(which: str, axis: Axis) -> Html:
    return tag(f"div.{which}-ticks", (tag("span", tick) for tick in axis.ticks), **_HIDDEN)
