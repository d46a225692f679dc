"""Finding the labels of labels.toml in pasted text."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def label_data() -> dict[str, Any]:
    """The whole of labels.toml."""
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))


def meaning(section: str, label: str) -> str | None:
    """What a whole label means in one section, if anything."""
    return _meanings(section).get(_squeezed(label))


def labels_in(section: str, text: str) -> list[tuple[str, re.Match[str]]]:
    """Each label of one section in a text, the longest first at any place, with its meaning."""
    found = _finder(section).finditer(text)
    return [(name, match) for match in found if (name := meaning(section, match[0]))]


def sought(pattern: str, text: str) -> str:
    """What the first of some patterns to match finds in a text, or nothing."""
    matches = (re.search(each, text, re.I | re.M) for each in label_data()["patterns"][pattern])
    return next((match[1].strip() for match in matches if match), "")


def _squeezed(label: str) -> str:
    return re.sub(r"[\W_]", "", label).casefold()


def _spellings(section: str) -> list[tuple[str, str]]:
    listed = label_data()[section].items()
    return [(spelling.strip(), name) for name, all in listed for spelling in all.split("|")]


@cache
def _meanings(section: str) -> dict[str, str]:
    return {_squeezed(spelling): name for spelling, name in _spellings(section)}


@cache
def _finder(section: str) -> re.Pattern[str]:
    longest_first = sorted((s for s, _ in _spellings(section)), key=len, reverse=True)
    # A tab or a wide gap parts two labels, so that "t  P" is never one.
    between = r"(?! {2}|\t)[^\w\n\t]{0,3}_?"
    choices = "|".join(between.join(spelling.split()) for spelling in longest_first)
    return re.compile(rf"(?<![^\W_])(?:{choices})(?![^\W_])", re.I)
