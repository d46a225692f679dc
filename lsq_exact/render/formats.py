"""The formats that a document can be written in, by the ending of the file's name."""

from importlib import import_module
from pathlib import Path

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


def write_document(path: Path, document: Document) -> list[Path]:
    """Write a document and return where. A very long PDF goes in volumes: keys-1-of-3.pdf."""
    from lsq_exact.render.files import holding, write_file

    if path.suffix.lower() != ".pdf":
        write_file(path, render(document, path.suffix))
        return [path]
    from lsq_exact.render.pdf import volumes

    if len(parts := volumes(document)) == 1:
        write_file(path, parts[0]())
        return [path]
    last = str(len(parts))
    names = [f"{path.stem}-{n + 1:0{len(last)}}-of-{last}{path.suffix}" for n in range(len(parts))]
    contents = zip(names, (make() for make in parts), strict=True)
    with holding(path.parent) as folder:
        # The user asked for `path` to be replaced, and an old one would pass for the new.
        folder.replace(contents, folder.checksums([path.name, *names]))
    return [path.with_name(name) for name in names]
