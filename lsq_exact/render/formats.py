"""The formats that a document can be written in, by the ending of the file's name."""

from importlib import import_module

from lsq_exact.exact.errors import InputError
from lsq_exact.render.document import Document

# Each names a module of this package that has render(document). It is imported when wanted.
FORMATS = {
    ".pdf": "pdf",
    ".html": "html",
    ".docx": "word",
    ".md": "markdown",
    ".tex": "latex",
    ".txt": "text",
}
# JSON is written from a command's fields, not from its document.
ENDINGS = (*FORMATS, ".json")


def check_ending(ending: str) -> None:
    """Refuse an ending that names no format."""
    if ending.lower() not in ENDINGS:
        raise InputError(f"There is no format {ending!r}. Choose from {' '.join(ENDINGS)}.")


def render(document: Document, ending: str) -> bytes:
    """The content of a file with this ending that holds the document."""
    check_ending(ending)
    content: bytes = import_module(f"{__package__}.{FORMATS[ending.lower()]}").render(document)
    return content
