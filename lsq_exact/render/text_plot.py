"""A plot in fixed-width text: solid marks for the points, and Braille dots for a fine line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lsq_exact.render.document import Plot
from lsq_exact.render.frame import Frame, Position, frame_of
from lsq_exact.render.screen import Screen, wrapped

_COLUMNS, _ROWS = 60, 12
_ROWS_BESIDE = 14
_MARGIN = 2
_BRAILLE = 0x2800
# The bit for each dot of a Braille cell, by row from the bottom and then by column.
_DOTS = ((0x40, 0x80), (0x04, 0x20), (0x02, 0x10), (0x01, 0x08))

Cell = tuple[int, int]


@dataclass(frozen=True)
class _Marks:
    point: str
    flagged: str
    # An empty mark stands for Braille.
    curves: tuple[str, ...]
    y_axis: str
    y_tick: str
    corner: str
    x_axis: str
    x_tick: str


_UNICODE = _Marks("●", "◆", ("", "+", "×", "~"), *"│┤└─┬")
_ASCII = _Marks("o", "#", (".", "+", "x", "~"), *"|++-+")


@dataclass(frozen=True)
class _Grid:
    """The last column and row. Both are multiples of their intervals, so ticks fall on cells."""

    columns: int
    rows: int

    def cell(self, position: Position) -> Cell:
        return int(position[0] * self.columns + 0.5), int(position[1] * self.rows + 0.5)


def plot_lines(plot: Plot, screen: Screen) -> list[str]:
    """A plot's lines, with its title, axes and legend."""
    marks = _UNICODE if screen.unicode else _ASCII
    frame, gutter, grid = _fitted(plot, screen)
    cells = _cells(frame, grid, marks, screen)
    # One line names both axes, which leaves room on a short screen for a question.
    axes = f"{frame.y.label} against {frame.x.label}"
    caption = _words(f"{plot.title}: {axes}" if plot.title else axes, screen)
    return [
        *(screen.styled(line, "strong") for line in caption),
        *_rows(frame, grid, cells, gutter, marks, screen),
        *_x_axis(frame, grid, gutter, marks, screen),
        *_legend(plot, marks, screen),
    ]


def _fitted(plot: Plot, screen: Screen) -> tuple[Frame, int, _Grid]:
    """With as many ticks along the bottom as have room."""
    for intervals in (8, 5, 3, 2):
        frame = frame_of(plot, intervals)
        gutter, longest = (max(map(len, axis.ticks)) for axis in (frame.y, frame.x))
        room = min(_COLUMNS, screen.columns - gutter - 2 * _MARGIN - 2 - longest // 2)
        across, up = len(frame.x.ticks) - 1, len(frame.y.ticks) - 1
        if room // across > longest:
            break
    # On a short screen, a question must fit below.
    rows = min(round(_ROWS / up) * up, screen.rows - _ROWS_BESIDE)
    return frame, gutter + 1, _Grid(max(room // across, 1) * across, max(rows // up, 1) * up)


def _cells(frame: Frame, grid: _Grid, marks: _Marks, screen: Screen) -> dict[Cell, str]:
    cells: dict[Cell, str] = {}
    for index, curve in enumerate(frame.curves):
        drawn = _curve(curve, grid, marks.curves[index % len(marks.curves)])
        cells |= {cell: screen.styled(mark, "curve") for cell, mark in drawn.items()}
    cells |= dict.fromkeys(map(grid.cell, frame.points), marks.point)
    flag = screen.styled(marks.flagged, "warning")
    return cells | dict.fromkeys(map(grid.cell, frame.flagged), flag)


def _curve(curve: Sequence[Position], grid: _Grid, mark: str) -> dict[Cell, str]:
    if mark:
        return dict.fromkeys(map(grid.cell, _along(curve, grid.columns, grid.rows)), mark)
    dots: dict[Cell, int] = {}
    for x, y in _along(curve, 2 * grid.columns, 4 * grid.rows):
        column, across = divmod(int(2 * x * grid.columns + 1.25), 2)
        row, up = divmod(int(4 * y * grid.rows + 2), 4)
        dots[column, row] = dots.get((column, row), 0) | _DOTS[up][across]
    return {cell: chr(_BRAILLE + bits) for cell, bits in dots.items()}


def _along(curve: Sequence[Position], columns: int, rows: int) -> Iterator[Position]:
    for (x, y), (to_x, to_y) in pairwise(curve):
        steps = max(round(abs(to_x - x) * columns), round(abs(to_y - y) * rows), 1)
        for step in range(steps + 1):
            yield x + (to_x - x) * step / steps, y + (to_y - y) * step / steps


def _rows(
    frame: Frame, grid: _Grid, cells: dict[Cell, str], gutter: int, marks: _Marks, screen: Screen
) -> Iterator[str]:
    ticks = _tick_places(frame.y.ticks, grid.rows, screen)
    for row in range(grid.rows, -1, -1):
        label = f"{ticks[row]} " if row in ticks else ""
        axis = screen.styled(marks.y_tick if label else marks.y_axis, "quiet")
        inside = (cells.get((column, row), " ") for column in range(-_MARGIN, grid.columns + 1))
        yield label.rjust(gutter) + axis + "".join(inside)


def _x_axis(frame: Frame, grid: _Grid, gutter: int, marks: _Marks, screen: Screen) -> list[str]:
    ticks = _tick_places(frame.x.ticks, grid.columns, screen)
    along = range(-_MARGIN, grid.columns + _MARGIN)
    axis = marks.corner + "".join(marks.x_tick if at in ticks else marks.x_axis for at in along)
    labels = ""
    for column, tick in ticks.items():
        labels = f"{labels} ".ljust(gutter + 1 + _MARGIN + column - len(tick) // 2) + tick
    return [" " * gutter + screen.styled(axis, "quiet"), labels]


def _tick_places(ticks: Sequence[str], last: int, screen: Screen) -> dict[int, str]:
    return {i * last // (len(ticks) - 1): screen.written(tick) for i, tick in enumerate(ticks)}


def _legend(plot: Plot, marks: _Marks, screen: Screen) -> Iterator[str]:
    for index, curve in enumerate(plot.curves if plot.has_legend else ()):
        sample = 3 * (marks.curves[index % len(marks.curves)] or "⠒")
        for line in _words(curve.label, screen.narrowed(6)):
            yield f"  {screen.styled(sample, 'curve')} {line}"
            sample = "   "


def _words(text: str, screen: Screen) -> list[str]:
    return wrapped(screen.written(text), screen.columns) if text else []
