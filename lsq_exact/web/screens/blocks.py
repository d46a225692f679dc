"""A document's blocks for the page: the usual HTML, with tones as classes and plots that resize."""

import re
from collections.abc import Iterable
from itertools import groupby

from lsq_exact.exact.tree import Chain
from lsq_exact.pages.lesson import Answered
from lsq_exact.render.document import (
    TONE_SIGNS,
    Block,
    Heading,
    Plot,
    Span,
    Text,
    Tone,
    maths,
    text,
)
from lsq_exact.render.html import styled_fragment
from lsq_exact.web.screens.dragging import movable_figure
from lsq_exact.web.screens.markup import Html, joined, tag
from lsq_exact.web.screens.plots import still_figure

# The gap between a checked answer and the comment on it, which a terminal lines up.
_COMMENT = re.compile("\u00a0+ ")


def blocks_html(blocks: Iterable[Block]) -> Html:
    """The blocks in order. Plots that come together share a row where there is room."""
    runs = groupby(blocks, key=lambda block: isinstance(block, Plot) and not block.movable)
    return joined(
        tag("div.plots", map(_block, run)) if are_plots else joined(map(_block, run))
        for are_plots, run in runs
    )


def inline_html(*spans: Span) -> Html:
    """Words and maths, to stand within a line."""
    return Html(styled_fragment([Text(spans)]).removeprefix("<p>").removesuffix("</p>"))


def said(typed: str, faults: Iterable[tuple[int, int]] = ()) -> Html:
    """A student's own words, with the stretches at fault underlined."""
    marked = {index for start, end in faults for index in range(start, end)}
    runs = groupby(enumerate(typed), key=lambda pair: pair[0] in marked)
    parts = ((at_fault, "".join(letter for _, letter in run)) for at_fault, run in runs)
    return tag("p.said", (tag("mark", words) if at_fault else words for at_fault, words in parts))


def _block(block: Block) -> Html:
    match block:
        case Plot():
            return movable_figure(block) if block.movable else still_figure(block)
        case Heading(words, level) if place := re.fullmatch(r"(\w+ \d+(?: of \d+)?) · (.*)", words):
            return tag(f"h{level}", tag("small", place[1]), " ", inline_html(place[2]))
        case Answered():
            return said(block.typed, block.faults)
        case Text((Chain() as working,), tone) if tone in TONE_SIGNS:
            # Set apart, it can break at its = signs on a narrow screen.
            return _signed(tone, maths(working))
        case Text((str(words),), tone) if tone in TONE_SIGNS and _COMMENT.search(words):
            return _signed(tone, *map(text, _COMMENT.split(words, 1)))
        case Text(tone=tone) if tone != "plain":
            return tag(f"div.tone.{tone}", Html(styled_fragment([block])))
    return Html(styled_fragment([block]))


def _signed(tone: Tone, *blocks: Block) -> Html:
    sign, body = tag("b", TONE_SIGNS[tone]), tag("div", map(_block, blocks))
    return tag(f"div.tone.{tone}", tag("div.signed", sign, body))
