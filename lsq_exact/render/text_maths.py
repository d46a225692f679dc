"""Lines of working in fixed-width text. Matrices are set out in rows where there is room."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from lsq_exact.exact.printing import TEXT, show
from lsq_exact.exact.tree import Chain
from lsq_exact.render.characters import width
from lsq_exact.render.screen import Screen, hanging, padded, untied, wrapped

_MATRIX_HERE = "\0"


def working_lines(chains: Iterable[Chain], screen: Screen) -> list[str]:
    """Lines of working, broken to fit the screen."""
    lines: list[str] = []
    after_matrix = False
    for chain in chains:
        tall = _with_matrices(chain, screen)
        if lines and (tall or after_matrix):
            lines.append("")
        lines += tall or _broken_at_signs(chain, screen)
        after_matrix = bool(tall)
    return lines


def _broken_at_signs(chain: Chain, screen: Screen) -> list[str]:
    """As many links to a line as fit, and the later lines under the first sign."""
    first = screen.written(chain.first)
    hang = width(first) + 1 if width(first) <= screen.columns // 3 else 2
    lines = wrapped(first, screen.columns)
    for relation, node in chain.links:
        sign, part = screen.written(relation) + " ", screen.written(node)
        if width(f"{lines[-1]} {sign}{part}") <= screen.columns:
            lines[-1] += untied(f" {sign}{part}")
            continue
        lead = lines.pop() + " " if lines == [first] and hang == width(first) + 1 else " " * hang
        room = screen.columns - hang - len(sign)
        lines += hanging(lead + sign, wrapped(part, room), hang + len(sign))
    return lines


def _with_matrices(chain: Chain, screen: Screen) -> list[str]:
    """Nothing if the chain has no matrix, or is too wide to set out."""
    grids: list[list[str]] = []

    def set_aside(rows: Sequence[Sequence[str]]) -> str:
        if len(rows) == 1:
            return TEXT.matrix(rows)
        grids.append(_grid(rows, screen))
        return _MATRIX_HERE

    first, *between = show(chain, replace(TEXT, matrix=set_aside)).split(_MATRIX_HERE)
    if not grids or len(between) != len(grids):
        return []
    parts = [[screen.written(first)]]
    for grid, text in zip(grids, between, strict=True):
        parts += [grid, [screen.written(text)]]
    height = max(map(len, grids))
    lines = ["".join(row) for row in zip(*(_centred(part, height) for part in parts), strict=True)]
    return lines if width(lines[0]) <= screen.columns else []


def _grid(rows: Sequence[Sequence[str]], screen: Screen) -> list[str]:
    cells = [[screen.written(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    brackets = ["⎡⎤", *["⎢⎥"] * (len(rows) - 2), "⎣⎦"] if screen.unicode else ["[]"] * len(rows)
    return [
        f"{pair[0]} {'  '.join(map(padded, row, widths, 'r' * len(row)))} {pair[1]}"
        for row, pair in zip(cells, brackets, strict=True)
    ]


def _centred(lines: list[str], height: int) -> list[str]:
    empty, spare = [" " * width(lines[0])], height - len(lines)
    return empty * (spare // 2) + lines + empty * (spare - spare // 2)
