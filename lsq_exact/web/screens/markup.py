"""HTML elements. Any string that is not `Html` is text, and is escaped."""

from collections.abc import Iterable

from lsq_exact.render.escaping import html_text

_VOID = ("input", "br")
# For a box that a phone must not correct.
AS_TYPED = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class Html(str):
    """Markup that is ready for the page."""


Content = str | None | Iterable["Content"]


def joined(*contents: Content) -> Html:
    """Text and markup in a row."""
    return Html("".join(map(_markup, contents)))


def tag(selector: str, /, *contents: Content, **attributes: object) -> Html:
    """An element, named as in CSS: `a.button`. An attribute that is None or False is left out."""
    name, *classes = selector.split(".")
    attributes = {"class": " ".join(filter(None, classes)) or None, **attributes}
    written = "".join(
        f' {key.strip("_").replace("_", "-")}="{"" if value is True else html_text(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{joined(*contents)}</{name}>"))


def screen(section: str, kind: str, *contents: Content) -> Html:
    """A whole screen. `section` is the link that the page's header is to mark as current."""
    return tag(f"div.{kind}", *contents, data_section=section)


def _markup(content: Content) -> str:
    if isinstance(content, Html):
        return content
    return html_text(content) if isinstance(content, str) else joined(*content or ())
