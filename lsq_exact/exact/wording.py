"""Small pieces of wording that every layer needs."""


def counted(number: int, noun: str) -> str:
    """1 row, 1,200 rows."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def clipped(text: str, longest: int) -> str:
    """An ellipsis shows that there was more."""
    return text[:longest] + "…" * (len(text) > longest)
