"""A plot as lines, dots and labels, measured in points from its top left corner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from lsq_exact.render.characters import width
from lsq_exact.render.document import Plot
from lsq_exact.render.frame import Frame, Position, frame_of
from lsq_exact.render.screen import wrapped
from lsq_exact.render.typesetting import ACCENT_COLOUR, TONE_COLOURS

Size = tuple[int, int]
ALONE: Size = 290, 190
_PAIRED: Size = 222, 172
_SMALL: Size = 222, 118
_TO_PLOT_ON: Size = 400, 280

TYPE_SIZE = 8.5
_CHARACTER, _LINE = 4.4, 10.5
# Between the axes and the outermost ticks, so that no point sits on an axis.
_INSET = 8
_TICK = 3
_INK, _GRID, _RULED, _FAINT = "222222", "e4e4e4", "8c8c8c", "cfcfcf"
# Dashes tell the curves apart where there is no colour.
_CURVES = ((ACCENT_COLOUR, 0), (TONE_COLOURS["warning"], 4), (TONE_COLOURS["right"], 1.5))


@dataclass(frozen=True)
class Line:
    """Straight pieces through the points, dashed if `dash` gives a length."""

    points: tuple[Position, ...]
    colour: str
    thickness: float
    dash: float = 0


@dataclass(frozen=True)
class Dot:
    """A disc, or a ring."""

    at: Position
    radius: float
    colour: str
    hollow: bool = False


@dataclass(frozen=True)
class Label:
    """`at` is on the baseline. An upward label reads from the bottom to the top."""

    at: Position
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    upward: bool = False


Element = Line | Dot | Label


@dataclass(frozen=True)
class _Box:
    left: float
    top: float
    right: float
    bottom: float

    def place(self, position: Position) -> Position:
        across = position[0] * (self.right - self.left - 2 * _INSET)
        up = position[1] * (self.bottom - self.top - 2 * _INSET)
        return self.left + _INSET + across, self.bottom - _INSET - up


@dataclass(frozen=True)
class Drawing:
    """Lines, dots and labels, in the order in which they are painted."""

    size: Size
    elements: tuple[Element, ...]


def size_in_row(plots: Sequence[Plot], compact: bool = False) -> Size:
    """The size of each of these plots, when they stand side by side."""
    if len(plots) == 1 and plots[0].blank:
        return ALONE if compact else _TO_PLOT_ON
    return _SMALL if compact else ALONE if len(plots) == 1 else _PAIRED


def drawing_of(plot: Plot, size: Size = ALONE) -> Drawing:
    """A plot's drawing: taller than asked for, if a legend or a long label needs more lines."""
    wide, high = size
    frame = _uncrowded(plot, wide)
    title, x_label = (_lines(text, wide - 50) for text in (plot.title, frame.x.label))
    y_label = _lines(frame.y.label, high - 24)
    left = _LINE * len(y_label) + _CHARACTER * max(map(len, frame.y.ticks)) + 10
    top = _LINE * len(title) + 5
    box = _Box(left, top, wide - max(len(frame.x.ticks[-1]) * 2.2 - _INSET, 2), top + high - 42)
    middle, under = (box.left + box.right) / 2, box.bottom + 24
    legend = list(_legend(plot, box.left, under + _LINE * len(x_label) + 2, wide))
    elements = (
        *(Label((middle, 9 + _LINE * i), line, bold=True) for i, line in enumerate(title)),
        *(Label((middle, under + _LINE * i), line) for i, line in enumerate(x_label)),
        *(
            Label((8 + _LINE * i, (box.top + box.bottom) / 2), line, upward=True)
            for i, line in enumerate(y_label)
        ),
        *(_graph_paper(frame, box) if plot.blank else ()),
        *_axes(frame, box, _RULED if plot.blank else _GRID),
        *_data(frame, box),
        *legend,
    )
    lowest = max(element.at[1] for element in elements if isinstance(element, Label))
    return Drawing((wide, round(lowest) + 4), elements)


def _uncrowded(plot: Plot, wide: int) -> Frame:
    for intervals in (10, 6, 4, 2):
        frame = frame_of(plot, intervals)
        if sum(len(tick) + 2.5 for tick in frame.x.ticks) * _CHARACTER < wide - 50:
            break
    return frame


def _lines(text: str, room: float) -> list[str]:
    return wrapped(text, int(room / _CHARACTER))[:3] if width(text) else []


def _graph_paper(frame: Frame, box: _Box) -> Iterator[Element]:
    across, up = (axis.squares * (len(axis.ticks) - 1) for axis in (frame.x, frame.y))
    for x, _ in (box.place((square / across, 0)) for square in range(across)):
        yield Line(((x, box.top), (x, box.bottom)), _FAINT, 0.3)
    for _, y in (box.place((0, square / up)) for square in range(up)):
        yield Line(((box.left, y), (box.right, y)), _FAINT, 0.3)


def _axes(frame: Frame, box: _Box, grid: str) -> Iterator[Element]:
    for index, tick in enumerate(frame.x.ticks):
        x, _ = box.place((index / (len(frame.x.ticks) - 1), 0))
        yield Line(((x, box.top), (x, box.bottom)), grid, 0.4)
        yield Line(((x, box.bottom), (x, box.bottom + _TICK)), _INK, 0.5)
        yield Label((x, box.bottom + 12), tick)
    for index, tick in enumerate(frame.y.ticks):
        _, y = box.place((0, index / (len(frame.y.ticks) - 1)))
        yield Line(((box.left, y), (box.right, y)), grid, 0.4)
        yield Line(((box.left - _TICK, y), (box.left, y)), _INK, 0.5)
        yield Label((box.left - _TICK - 2, y + 2.8), tick, "end")
    yield Line(((box.left, box.top), (box.left, box.bottom), (box.right, box.bottom)), _INK, 0.6)


def _data(frame: Frame, box: _Box) -> Iterator[Element]:
    for index, curve in enumerate(frame.curves):
        yield _curve(index, tuple(map(box.place, curve)))
    radius = 2.2 if len(frame.points) <= 60 else 1.5 if len(frame.points) <= 400 else 0.9
    yield from (Dot(box.place(point), radius, _INK) for point in frame.points)
    for point in frame.flagged:
        yield Dot(box.place(point), radius, TONE_COLOURS["wrong"])
        yield Dot(box.place(point), radius + 2.4, TONE_COLOURS["wrong"], hollow=True)


def _legend(plot: Plot, left: float, y: float, wide: int) -> Iterator[Element]:
    for index, curve in enumerate(plot.curves if plot.has_legend else ()):
        yield _curve(index, ((left, y - 2.5), (left + 20, y - 2.5)))
        for line in _lines(curve.label, wide - left - 25):
            yield Label((left + 25, y), line, "start")
            y += _LINE


def _curve(index: int, points: tuple[Position, ...]) -> Line:
    colour, dash = _CURVES[index % len(_CURVES)]
    return Line(points, colour, 1.1, dash)
