"""Small pieces of wording that every layer needs."""


def counted(number: int, noun: str) -> str:
    """A count with its noun: 1 row, 1,200 rows."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clipped(text: str, longest: int) -> str:
    """Text cut to a length, with an ellipsis if there was more."""
    return text[:longest] + "…" * (len(text) > longest)
