"""The errors that are the user's to mend. Any other exception is a bug."""


class InputError(ValueError):
    """Input that cannot be used. The message names the cause and the remedy."""


class UnreadableError(InputError):
    """Typed maths that cannot be read, with the index of the character at fault if there is one."""

    def __init__(self, reason: str, position: int | None = None) -> None:
        super().__init__(reason)
        self.position = position
