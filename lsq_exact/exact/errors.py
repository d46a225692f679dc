"""The errors that are the user's to mend. Any other exception is a bug."""

_EXCERPT = 30


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


class UnreadableError(InputError):
    """Typed maths that cannot be read. `pointer` is the text with a caret under the fault."""

    def __init__(self, reason: str, text: str = "", position: int = 0) -> None:
        super().__init__(reason)
        start = max(0, position - _EXCERPT)
        excerpt = text[start : position + _EXCERPT]
        self.pointer = (excerpt, " " * (position - start) + "^") if text.strip() else ()
