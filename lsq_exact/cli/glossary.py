"""`lsq-tutor glossary`"""

from typing import Annotated

from typer import Argument

from lsq_exact.cli.options import SyllabusOption
from lsq_exact.exact.errors import InputError
from lsq_exact.regression.settings import Settings


def glossary(
    term: Annotated[
        list[str] | None, Argument(metavar="TERM", help="A word or a symbol.", show_default=False)
    ] = None,
    syllabus: SyllabusOption = None,
) -> None:
    """Explain a word or a symbol, or all of them.

    \b
    Examples:
      lsq-tutor glossary Sxx
      lsq-tutor glossary degrees of freedom
    """
    from lsq_exact.lessons.glossary import Glossary, any_problem
    from lsq_exact.pages.glossary import glossary_page, term_blocks, unknown_term
    from lsq_exact.render.terminal import show_blocks

    terms, words = Glossary(any_problem(Settings.read(syllabus=syllabus))), " ".join(term or ())
    if not words:
        show_blocks(glossary_page(terms))
    elif found := terms.look_up(words):
        show_blocks(term_blocks(found, terms.problem))
    else:
        raise InputError(f"{unknown_term(words, terms)} To see it all: lsq-tutor glossary")
