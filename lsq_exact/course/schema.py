"""The exercise file, format 1: what each key may hold. Every fault is reported, with its place."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from decimal import Decimal
from difflib import get_close_matches
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, get_args, get_origin

from lsq_exact.exact.errors import InputError
from lsq_exact.prose.context import Kind
from lsq_exact.regression.quantities import Route

FORMAT = 1
MOST_FAULTS_LISTED = 50
# A string lets a file hold a fraction, such as "1/3".
Numeral = int | Decimal | str
Record = TypeVar("Record")


@dataclass(frozen=True)
class VariableEntry:
    name: str = ""
    unit: str = ""
    aliases: tuple[str, ...] = ()
    values: tuple[Numeral, ...] = ()
    # The least and the greatest value that a variant may have.
    range: tuple[Numeral, ...] = ()


@dataclass(frozen=True)
class DataEntry:
    """A further data set. Whatever it leaves out is as in the first."""

    x: VariableEntry = VariableEntry()
    y: VariableEntry = VariableEntry()
    summary: dict[str, Numeral] = field(default_factory=dict)
    without: int | None = None
    degree: int = 1
    intercept: bool = True


@dataclass(frozen=True)
class VariantsEntry:
    fixed: bool = False
    tidy: bool = True
    # Comparisons that hold for every variant, such as "slope < 0".
    keep: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChoiceEntry:
    text: str
    why: str
    right: bool = False
    reveals: str = ""


@dataclass(frozen=True)
class MistakeEntry:
    formula: str
    why: str
    reveals: str = ""


@dataclass(frozen=True)
class StepEntry:
    title: str = ""
    text: str = ""
    show: tuple[str, ...] = ()
    data: str = ""
    predict: Numeral | None = None
    # At most one of these seven makes the step a question.
    ask: str = ""
    formula: str = ""
    equation: Literal["intercept", "slope"] | None = None
    algebra: str = ""
    interpret: Kind | None = None
    choices: tuple[ChoiceEntry, ...] = ()
    explore: bool = False
    id: str = ""
    prompt: str = ""
    hints: tuple[str, ...] = ()
    mistakes: tuple[MistakeEntry, ...] = ()
    waive: tuple[str, ...] = ()
    after: str = ""
    show_after: tuple[str, ...] = ()


@dataclass(frozen=True)
class ExerciseFile:
    format: int
    title: str
    id: str = ""
    story: str = ""
    notation: str = ""
    route: Route | None = None
    design: Literal["observational", "randomised", "unknown"] = "unknown"
    predict: Numeral | None = None
    level: Numeral | None = None
    practises: tuple[str, ...] = ()
    x: VariableEntry = VariableEntry()
    y: VariableEntry = VariableEntry()
    summary: dict[str, Numeral] = field(default_factory=dict)
    variants: VariantsEntry = VariantsEntry()
    data: dict[str, DataEntry] = field(default_factory=dict)
    steps: tuple[StepEntry, ...] = ()

    @property
    def has_variants(self) -> bool:
        return not self.variants.fixed and bool(self.x.values or self.summary or self.data)

    @property
    def data_sets(self) -> dict[str, DataEntry]:
        """The first is under "", and is absent if there is none."""
        first = {"": DataEntry(self.x, self.y, self.summary)}
        return (first if self.summary or self.x.values or self.y.values else {}) | self.data


class Faults:
    """Collects what is wrong with a file, so that its author can mend everything in one go."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.found: list[str] = []

    def add(self, place: str, problem: object) -> None:
        self.found.append(f"{place}: {problem}" if place else str(problem))

    @contextmanager
    def noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(place, error)

    def raise_any(self) -> None:
        if self.found:
            count = f"{len(self.found)} fault{'s' * (len(self.found) > 1)}"
            lines = (f"- {fault}" for fault in self.found[:MOST_FAULTS_LISTED])
            raise InputError("\n".join([f"{self.name} has {count}:", *lines]))


def read_file(text: str, faults: Faults) -> ExerciseFile:
    """Keys at fault are noted and left at their defaults, so that checking can go on."""
    try:
        table = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{faults.name} is not valid TOML: {error}. Mend that line.") from None
    version = table.get("format", FORMAT)
    if version != FORMAT:
        raise InputError(
            f"{faults.name} says format = {version}, and this release reads format = {FORMAT}. "
            "Upgrade lsq-tutor, or correct that line."
        )
    return _record(ExerciseFile, table, "", faults)


def file_text(file: ExerciseFile) -> str:
    """What `read_file` reads back as this file."""
    import tomli_w

    return tomli_w.dumps(_plain(file), multiline_strings=True)


def _plain(value: Any) -> Any:
    """As tables and lists, without the keys that are at their defaults."""
    if is_dataclass(value):
        pairs = ((each, getattr(value, each.name)) for each in fields(value))
        return {each.name: _plain(own) for each, own in pairs if own not in (each.default, {})}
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
    options = [option for option in get_args(kind) if option is not NoneType]
    if NoneType in get_args(kind) and len(options) == 1:
        return _value(options[0], value, place, faults)
    origin = get_origin(kind)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return _record(kind, value, place, faults)
    if origin is tuple and isinstance(value, list):
        noun = place.removesuffix("s")
        items = [_value(options[0], v, f"{noun} {i}", faults) for i, v in enumerate(value, 1)]
        return tuple(item for item in items if item is not None)
    if origin is dict and isinstance(value, dict):
        pairs = [(k, _value(options[1], v, _within(place, k), faults)) for k, v in value.items()]
        return {key: item for key, item in pairs if item is not None}
    if type(value) is kind or (origin is UnionType and type(value) in options):
        return value
    if origin is Literal and value in options:
        return value
    faults.add(place, f"found {str(value)[:40]!r}, but it must be {_described(kind)}.")
    return None


def _described(kind: Any) -> str:
    origin = get_origin(kind)
    if origin is Literal:
        return "one of " + ", ".join(f'"{option}"' for option in get_args(kind))
    words = {str: "text in quotes", int: "a whole number", bool: "true or false"}
    others = {tuple: "a list in square brackets", UnionType: "a number"}
    return words.get(kind) or others.get(origin, "a table")


def _within(place: str, key: str) -> str:
    return f"{place}, {key}" if place else key
