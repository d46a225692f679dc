"""An answer as people type it: with a label, working, units or words around the number."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise, repeat

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.grammar import MOST_CHARACTERS, cleaned, parse
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.exact.tokens import EITHER_WAY, Comma, UnknownNameError
from lsq_exact.exact.tree import Node
from lsq_exact.exact.typography import clean, rewritten
from lsq_exact.exact.values import Real, sign, to_decimal
from lsq_exact.marking.typed_values import Figure, agreement, figure_of, follows, rounded_literals
from lsq_exact.marking.verdict import Verdict

LONGEST_LIST = 10_000

# Nearly every answer is one of these, and needs no grammar.
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")
# The command that was run, and what R, knitr, Python and MATLAB print before its result.
_CONSOLE = re.compile(r"\A(?:(?:>+|In ?\[\d+\]:) .*\n)*\s*(?:(?:##|#>|Out ?\[\d+\]:) *)?")
_LEAD_IN = re.compile(
    r"""^(?:(?:when|at|for|if)\s+\w+\s*=\s*-?[\d.]+\s*[,:]?\s*)?     # when x = 6,
    (?:(?:[^\W\d][^\s=≈:]*+\s*+)*                                  # the mean of x
       (?::|\b(?:is|was|are|equals|get|got|be|it'?s|of)\b))?       # is
    (?:\s*(?:about|approx\w*\.?|around|roughly|exactly|equal\ to|\[1\]|≈|=))*\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_PRECISION_NOTE = re.compile(
    r"[\s,]*\(?\b(?:(?:correct |rounded )?to )?\d+ ?(?:d\.? ?p|s\.? ?f|decimal|sig)[a-z. ]*\)?$",
    re.IGNORECASE,
)
_UNITS = re.compile(
    r"""(?<=[\d)%}.]),?\s*(
        \(?(?:°|/\ ?|I\ )?[^\W\d]{2}(?:[^\W\d]|[ /°%'-]|\^-?\d)*\)?  # points per hour
        | °\w? | \ [gmshLK](?:/[^\W\d]+|\^\d)?                       # °C, m/s
    )$""",
    re.VERBOSE,
)
# Dropping one of these would change the number, so they are never taken for units.
_NOT_UNITS = re.compile(
    r"\b(?:hundred|thousand|[mb]illion|lakh|crore|hal[fv]|third|quarter|fifth|tenth|squared$|cubed$"
    r"|sqrt|root|pi\b|or\b|not|no\b|wrong|neg|minus|less|more|than|times|over\b|[xy]bar)",
    re.IGNORECASE,
)
_WORDS = [
    (r"\bnegative\s+|\bminus\b\s*", "-"),
    (r"\bpositive\s+|[£€¥₹]", ""),
    (r"\s*\bper ?cent\b", "%"),
    (r"(?<=[\d)])(?:\s+(?:over|divided by)\s+|\s*:\s*)(?=[-\d(])", "/"),
    (r"(?<=[.,]\d{3}) (\d{3})? ?(\d{1,3})$", r"\1\2"),
    (r"(?<=\d)\s*thousand\b", "e3"),
    (r"(?<=\d)\s*million\b", "e6"),
    (r"(?<=\d)\s*billion\b", "e9"),
    (r"^(?:np\.float64|Decimal)\('?([^()']*)'?\)$", r"\1"),
    (r"^(?:Fraction|Rational)\((-?\d+), ?(\d+)\)$", r"\1/\2"),
    (r"\s*\*\s*100\s*%?(?=\s*[=≈].*%$)", ""),
]
_AROUND_A_LIST = [
    (r"^[^\[]*[=≈]\s*(?=\[)|^[^=:;,]*[^\W\d]\s*[=≈:]\s*(?=[^=]*$)", ""),
    (r"(?:## *)?\[\d+\](?=\s+[-\d])", ""),  # R numbers the lines that it prints
    (r"^\s*(?:c|(?:np\.)?array)?\(?[\[({]([^()\[\]]*)[\])}]\)?\.?$", r"\1"),
    (r"(,\s.*?),?\s+and\s+", r"\1, "),
    (r"\s+and\s+", " "),
    (r"(^|[,;]\s*)- +", r"\1-"),
    (r"^[\s,;]+|[\s,;]+$", ""),
]
_RESTATED = re.compile(r"(.*\S)(?:,?\s+(?:or|i\.e\.,?)\s+(.+)|\s+\((?:or\s|exactly\s|≈|=)?(.+)\))")
_SEPARATORS = (r"\s*[;|\n\t]\s*", r"\s*,\s+", r"\s+", r"\s*,\s*", r"[,;\s]+")

# One side of a chain: as typed, as read, and its value.
_Link = tuple[str, Node, Figure]


@dataclass(frozen=True)
class Objection:
    """Why an answer cannot stand as it is, even if its numbers are right."""

    verdict: Verdict
    message: str
    slips: tuple[str, ...] = ()


@dataclass(frozen=True)
class TypedAnswer:
    """The figures in what was typed, and what else was seen in it."""

    figures: tuple[Figure, ...]
    # The quantities that the figures are for, where an answer can be written in several forms.
    parts: tuple[str, ...] = ()
    # How it was read, when that is not obvious from what was typed.
    read_as: str = ""
    # Why it is wrong whatever the true value is, such as a false link in a chain.
    fault: str = ""
    objection: Objection | None = None
    # Written with a predictor alone on the left: more often the wrong fit than a rearrangement.
    turned_round: bool = False
    # The decimals in any arithmetic that is shown, without their signs.
    operands: tuple[Figure, ...] = ()


def read_number(typed: str, expected: Real, units: Sequence[str] = ()) -> TypedAnswer:
    """One number. `expected` settles only whether the comma of 4,880 marks thousands."""
    if _PLAIN.fullmatch(typed):
        return TypedAnswer((Figure(Fraction(decimal := Decimal(typed)), decimal),))
    text = _without_words(
        _without_units(cleaned(_CONSOLE.sub("", typed[: MOST_CHARACTERS + 1])), units)
    )
    if loose := re.search(r"[<>≤≥±]|\+/-", text.rpartition("=")[2].rpartition("≈")[2]):
        raise UnreadableError(f"Give the value itself, without “{loose[0]}”.")
    found = [_read_restated(text, comma, expected) for comma in commas_in(text)]
    return min(found, key=lambda each: size_gap(each.figures, [expected]))


def read_list(typed: str, expected: Sequence[Real], units: Sequence[str] = ()) -> TypedAnswer:
    """A value for each row, split at the first kind of separator that gives that many."""
    text = rewritten(_without_units(cleaned(typed, LONGEST_LIST), units), _AROUND_A_LIST)
    splits = [[entry for entry in re.split(mark, text) if entry] for mark in _SEPARATORS]
    errors = []
    for entries in splits:
        if len(entries) == len(expected):
            try:
                rows = list(map(read_number, entries, expected, repeat(units)))
            except UnreadableError as error:
                errors.append(error)
                continue
            fault = next((row.fault for row in rows if row.fault), "")
            return TypedAnswer(tuple(row.figures[0] for row in rows), fault=fault)
    found = next((len(entries) for entries in splits if len(entries) > 1), len(splits[0]))
    raise next(iter(errors), None) or UnreadableError(
        f"There are {len(expected)} rows, and this reads as {found}. Give a value for each row, "
        "with spaces between them (or semicolons, if you use decimal commas)."
    )


def commas_in(text: str) -> tuple[Comma, ...]:
    """What a comma between digits could mean in this text."""
    return ("thousands", "decimal") if EITHER_WAY.search(text) else ("decimal",)


def size_gap(figures: Sequence[Figure], expected: Sequence[Real]) -> int:
    """How many powers of ten the figures are from the size expected."""

    def magnitude(value: Real) -> int:
        return to_decimal(value).adjusted() if sign(value) else 0

    return sum(
        abs(magnitude(f.value) - magnitude(e)) for f, e in zip(figures, expected, strict=False)
    )


def _how_read(text: str, node: Node) -> str:
    def bare(text: str) -> str:
        text = re.sub(r"\(([-\d.]+)\)", r"\1", text)
        return re.sub(r"[\s*+]|(?<![\d.])0(?=\.)|\.(?!\d)", "", text.replace("sqrt", "√")).lower()

    printed = show(node)
    plain_enough = re.fullmatch(r"[-+]?[\d.]+(?:[eE][-+]?\d+| ?%)?|-?\d*,\d\d?", text.strip())
    return "" if plain_enough or bare(clean(printed)) == bare(text) else printed


def _without_units(text: str, units: Sequence[str]) -> str:
    """Without a tail that is made of the variables' own units, as N, N/m and (m/s)² are."""
    tail = _unit_tail(tuple(units)) if any(units) else None
    match = tail and tail.search(text)
    is_whole = match and match[0].count("(") == match[0].count(")")
    return text[: match.start()] if match and is_whole else text


@lru_cache(maxsize=64)
def _unit_tail(units: tuple[str, ...]) -> re.Pattern[str]:
    whole = [clean(unit) for unit in units if not re.match(r"[\d%]|$", unit)]
    words = {word for unit in whole for word in (unit, *re.findall(r"[^\W\d]+", unit))}
    unit = "|".join(map(re.escape, sorted(filter(None, words), key=len, reverse=True))) or "(?!)"
    factor = rf"\(?(?:{unit})\)?(?:\^-?\d)?\)?"
    return re.compile(rf"(?<=[\d)]) ?(?:(?:per |/)?{factor} ?\*? ?){{1,5}}\.?$")


def _without_words(text: str) -> str:
    text = _LEAD_IN.sub("", _PRECISION_NOTE.sub("", text), count=1)
    text = rewritten(text, _WORDS, re.IGNORECASE)
    text = re.sub(r"(?<!\.)[.,;!?]$|(?<=\d)[!?]+$", "", text) if len(text) > 1 else text
    units = _UNITS.search(text)
    if units and not _NOT_UNITS.search(units[1]) and units[1].count("(") == units[1].count(")"):
        return text[: units.start()]
    return text


def _read_restated(text: str, comma: Comma, expected: Real) -> TypedAnswer:
    """“3/5 or 0.6” and “3/5 (0.6)” give one value twice."""
    if match := _RESTATED.fullmatch(text):
        try:
            first, second = (
                _read_chain(part, comma, expected) for part in filter(None, match.groups())
            )
        except UnreadableError:
            return _read_chain(text, comma, expected)
        one, other = first.figures[0], second.figures[0]
        if one.value == other.value or (
            follows(one, other) and 1 not in (one.digits, other.digits)
        ):
            return second if second.fault else first
        if re.fullmatch(r"-?[\d.,]+ +\(\d*[.,]\d+\)", text):
            reason = "Is the bracket a product, or a standard error? Write ×, or leave it out."
            raise UnreadableError(reason, text, match.end(1) + 1)
        if match[2]:
            raise UnreadableError(
                "That gives two different answers. Choose one.", text, match.end(1) + 1
            )
    return _read_chain(text, comma, expected)


def _read_chain(text: str, comma: Comma, expected: Real) -> TypedAnswer:
    """The last link is the answer. Links in letters are labels or formulas, and are passed over."""
    parts = [part.strip() for part in re.split("[=≈]", text)]
    if len(parts) > 1 and not parts[-1]:
        raise UnreadableError("The value is missing after the = sign.", text, len(text))
    links: list[_Link] = []
    for index, part in enumerate(parts):
        if re.search(r"\d\s*(?:[,;]|\sor\s|\sand\s)\s*[^\W\d]", part) and len(parts) > 1:
            raise UnreadableError("That gives more than one answer. Give just this one.")
        bare = re.sub(r"(?<=\d)\.{2,}(?![\d.])", "", part)
        try:
            node = parse(bare, comma=comma)
        except UnreadableError as error:
            last = index == len(parts) - 1
            if isinstance(error, UnknownNameError) and (not last or (links and _is_label(part))):
                continue
            raise
        links.append((part, node, replace(figure_of(node), continues=bare != part)))
    for (before, _, earlier), (after, _, later) in pairwise(links):
        if not follows(earlier, later):
            fault = f"{before} is {brief(earlier.value)}, not {after}: that = sign is false."
            return TypedAnswer((links[-1][2],), fault=fault)
    part, node, figure = _most_precise(links, expected)
    worked = (tree for _, tree, each in links if each.slack)
    operands = tuple(figure_of(literal) for tree in worked for literal in rounded_literals(tree))
    return TypedAnswer(
        (figure,), read_as="" if figure.continues else _how_read(part, node), operands=operands
    )


def _most_precise(links: list[_Link], expected: Real) -> _Link:
    """The last link, unless it only restates or rounds one that says more."""
    *_, before, last = links[0], *links
    decimals = [link for link in links if _PLAIN.fullmatch(link[0].rstrip(".")) or link is last]
    is_exact = before[2].decimal is None and not before[2].slack
    if is_exact and (last[2].digits == 1 or last[2].value == before[2].value):
        decimals.append(before)
    return max(
        reversed(decimals),
        key=lambda link: (agreement(link[2], expected).credited, link[2].digits or MOST_CHARACTERS),
    )


def _is_label(part: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d][^\W\d]*\^?\d?", part))
