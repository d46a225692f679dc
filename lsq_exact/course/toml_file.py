"""Reading and writing an exercise file. Reading goes on past a fault, to report them all."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, cast, get_args, get_origin

from lsq_exact.course.faults import Faults
from lsq_exact.course.schema import FORMAT, ExerciseFile, MarkingEntry
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import clipped

Record = TypeVar("Record")
# What a word processor puts in, by the characters that show it.
_LOOKALIKES = {
    "\u201c\u201d\u2018\u2019": "It has curly quotes: type straight ones.",
    "\u00a0\u202f": "It has a no-break space: type an ordinary one.",
    "`": "Remove the lines of ``` round it.",
}
_IN_WORDS: Mapping[Any, str] = {
    str: "text in quotes",
    int: "a whole number",
    Decimal: "a number",
    bool: "true or false",
    tuple: "a list in square brackets",
}


def read_file(text: str, faults: Faults) -> ExerciseFile:
    """Keys at fault are noted and left at their defaults, so that checking can go on."""
    table = _table(text, faults)
    version = table.get("format", FORMAT)
    if type(version) is int and version != FORMAT:
        raise InputError(
            f"{faults.name} says format = {version}, and this release reads format = {FORMAT}. "
            "Upgrade lsq-tutor, or correct that line."
        )
    return _record(ExerciseFile, table, "", faults)


def read_marking(text: str, faults: Faults) -> MarkingEntry:
    """A folder's file of the teacher's later changes."""
    return _record(MarkingEntry, _table(text, faults), "", faults)


def file_text(file: ExerciseFile) -> str:
    """What `read_file` reads back as this file."""
    import tomli_w

    return tomli_w.dumps(_plain(file), multiline_strings=True)


def _table(text: str, faults: Faults) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{faults.name} is not valid TOML: {_explained(text, error)}") from None


def _explained(text: str, error: Exception) -> str:
    if type(error) is ValueError:
        return "a whole number has thousands of digits. Rescale it."
    place = re.search(r"at line (\d+), column (\d+)", str(error))
    found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1] if place else ""
    remedies = (remedy for marks, remedy in _LOOKALIKES.items() if found and found in marks)
    return f"{error}. {next(remedies, 'Mend that line.')}"


def _plain(value: Any) -> Any:
    """As tables and lists, without the keys that are at their defaults."""
    if is_dataclass(value):
        in_order = sorted(fields(value), key=lambda each: bool(each.kw_only))
        pairs = ((each, getattr(value, each.name)) for each in in_order)
        return {
            each.name: plain
            for each, own in pairs
            if own != each.default and (plain := _plain(own)) != {}
        }
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _record(kind: type[Record], table: Mapping[str, Any], place: str, faults: Faults) -> Record:
    assert is_dataclass(kind)
    known = {each.name: each for each in fields(kind)}
    values = {}
    for key, value in table.items():
        if key not in known:
            near = get_close_matches(key, known, 1)
            remedy = f"Did you mean {near[0]}?" if near else f"The keys are {', '.join(known)}."
            faults.add(_within(place, key), f"there is no such key. {remedy}")
        elif (checked := _value(known[key].type, value, _within(place, key), faults)) is not None:
            values[key] = checked
    for name, each in known.items():
        if each.default is MISSING and each.default_factory is MISSING and name not in values:
            values[name] = FORMAT if name == "format" else ""
            if name not in table:
                example = FORMAT if name == "format" else '"…"'
                faults.add(place, f"{name} is missing. Add {name} = {example}.")
    return kind(**values)


def _value(kind: Any, value: Any, place: str, faults: Faults) -> Any:
    """The value as its field holds it, or None after noting a fault."""
    if isinstance(value, str) and kind is str:
        return value
    if isinstance(value, str) and any(get_origin(each) is Literal for each in _options(kind)):
        value = value.strip().lower()
    option = next((each for each in _options(kind) if _fits(each, value)), None)
    if option is None:
        wanted = " or ".join(dict.fromkeys(map(_described, _options(kind))))
        wanted = wanted.replace("a whole number or a number or text in quotes", "a number")
        faults.add(place, f"found {clipped(str(value), 40)!r}, but it must be {wanted}.")
        return None
    if is_dataclass(option):
        return _record(cast(type, option), value, place, faults)
    if isinstance(value, list):
        noun, each = place.removesuffix("s"), get_args(option)[0]
        items = [_value(each, item, f"{noun} {i}", faults) for i, item in enumerate(value, 1)]
        return tuple(item for item in items if item is not None)
    if isinstance(value, dict):
        each = get_args(option)[1]
        pairs = [(k, _value(each, item, _within(place, k), faults)) for k, item in value.items()]
        return {key: item for key, item in pairs if item is not None}
    return value


@cache
def _options(kind: Any) -> list[Any]:
    is_union = get_origin(kind) in (Union, UnionType)
    return [each for each in get_args(kind) if each is not NoneType] if is_union else [kind]


def _fits(kind: Any, value: Any) -> bool:
    origin = dict if is_dataclass(kind) else get_origin(kind) or kind
    if origin is Literal:
        return value in get_args(kind)
    return type(value) is (list if origin is tuple else origin)


def _described(kind: Any) -> str:
    if get_origin(kind) is Literal:
        return "one of " + ", ".join(f'"{option}"' for option in get_args(kind))
    return _IN_WORDS.get(get_origin(kind) or kind, "a table")


def _within(place: str, key: str) -> str:
    return f"{place}, {key}" if place else key
