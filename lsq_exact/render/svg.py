"""A plot as SVG, for a web page and for the PDF."""

from lsq_exact.render.document import Plot
from lsq_exact.render.drawing import (
    ALONE,
    TYPE_SIZE,
    Dot,
    Element,
    Label,
    Line,
    Size,
    drawing_of,
)
from lsq_exact.render.escaping import html_text

_FONTS = "'New Computer Modern', 'Latin Modern Roman', Cambria, 'Times New Roman', serif"


def plot_svg(plot: Plot, size: Size = ALONE) -> str:
    """A plot as an svg element that needs no style sheet."""
    drawing = drawing_of(plot, size)
    wide, high = drawing.size
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {wide} {high}" '
        f'width="{wide * 3 // 2}" height="{high * 3 // 2}" role="img" '
        f'aria-label="{html_text(plot.alt)}" font-family="{_FONTS}" font-size="{TYPE_SIZE}">'
        f'<rect width="{wide}" height="{high}" fill="#fff"/>'
        f"{''.join(map(_element, drawing.elements))}</svg>"
    )


def _element(element: Element) -> str:
    match element:
        case Line(points, colour, thickness, dash):
            path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            dashes = f' stroke-dasharray="{dash} 2"' if dash else ""
            stroke = f'stroke="#{colour}" stroke-width="{thickness}"{dashes}'
            return f'<polyline points="{path}" fill="none" {stroke}/>'
        case Dot((x, y), radius, colour, hollow):
            paint = f'fill="none" stroke="#{colour}"' if hollow else f'fill="#{colour}"'
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {paint}/>'
        case Label((x, y), text, anchor, bold, upward):
            turn = f' transform="rotate(-90 {x:.1f} {y:.1f})"' if upward else ""
            style = f'text-anchor="{anchor}"' + turn + (' font-weight="bold"' if bold else "")
            return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{_lettering(text)}</text>'


def _lettering(text: str) -> str:
    return f'<tspan font-style="italic">{text}</tspan>' if text in ("x", "y") else html_text(text)
