"""The glossary, with a box to search it."""

from lsq_exact.lessons.glossary import Glossary, any_problem
from lsq_exact.pages.glossary import term_blocks
from lsq_exact.regression.settings import Settings
from lsq_exact.web.screens.blocks import blocks_html, inline_html
from lsq_exact.web.screens.markup import Html, screen, tag


def glossary_screen(settings: Settings) -> Html:
    """Every term, in the notation of these settings."""
    glossary = Glossary(any_problem(settings))
    terms = (
        tag(
            "section",
            tag("h2", inline_html(term.title)),
            blocks_html(list(term_blocks(term, glossary.problem))[1:]),
            data_words=f"{term.title} {term.quantity}",
        )
        for term in glossary.terms
    )
    named = {"aria_label": "Search the glossary", "placeholder": "Search for a word or a symbol"}
    return screen(
        "#/glossary",
        "prose",
        tag("h1", "Glossary"),
        tag("input", type="search", **named),
        tag("div", terms, id="terms"),
    )
