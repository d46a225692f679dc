"""What each printed number is, from the label before it or the heading and row of its table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from lsq_exact.regression.printouts.entries import Entry, Printed, entries
from lsq_exact.regression.printouts.labels import label_data, labels_in, meaning

_MOST_COLUMNS = 12
# Each table that is read has one of these columns.
_NEEDED = {"estimate", "low", "ss", "r2"}
# A label this short means something only if it stands alone or before an = sign.
_SHORT = 7
# The 1 of "X Variable 1" or of "Exam 1    0.75".
_ENDS_A_NAME = re.compile(r"(?<=Variable )\d|(?<=\w )\d+(?=\t| {2})")


@dataclass(frozen=True)
class Found:
    """A number and its label. In the table of coefficients, `role` is its column, for `term`."""

    role: str
    label: str
    printed: Printed
    term: str | None = None


@dataclass(frozen=True)
class _Heading:
    role: str
    label: str
    end: int


def found_in(text: str) -> Iterator[Found]:
    """Every number in prepared text whose meaning is known."""
    headings: list[_Heading] = []
    for entry in entries(text):
        fresh = _headings(entry, "columns") or _headings(entry, "figures")
        headings = fresh or headings
        words = text[fresh[-1].end : entry.numbers[0].start] if fresh else entry.words
        words = words.lstrip(")|") if fresh else words
        lines = [line for line in words.split("\n") if re.search(r"\w", line)]
        label, roles = "".join(lines[-1:]).strip(" \t|*=:,;↓↑"), [each.role for each in headings]
        starts_row = bool(fresh) or "\n" in words or "\n" not in text.strip()
        has_terms = "estimate" in roles or roles[:1] in (["low"], ["t"], ["p"])
        if "r2" in roles and not label:
            cells, headings = _cells(text, headings, entry.numbers), []
            yield from (Found(heading.role, heading.label, printed) for heading, printed in cells)
        elif "ss" in roles and (names := label_data()["variance"].get(meaning("rows", label))):
            for heading, printed in _cells(text, headings, entry.numbers):
                if heading.role in names:
                    yield Found(names[heading.role], f"{label}, {heading.label}", printed)
        elif has_terms and starts_row and _is_term(words, label, entry, len(headings)):
            first, *later = entry.numbers
            in_name = len(later) == len(headings) or _ENDS_A_NAME.match(text, first.start)
            term, numbers = (
                (f"{label} {first.text}", later) if in_name and later else (label, entry.numbers)
            )
            for heading, printed in _cells(text, headings, numbers):
                yield Found(heading.role, f"{term}, {heading.label}", printed, term)
        else:
            headings = [] if starts_row and has_terms else headings
            yield from _named_above(label, entry) or _labelled(label, words, entry.numbers[0])


def _headings(entry: Entry, section: str) -> list[_Heading]:
    """The last run of two or more labels in an entry's words that could head a table."""
    runs: list[list[_Heading]] = []
    for role, match in labels_in(section, entry.words):
        between = entry.words[runs[-1][-1].end - entry.start : match.start()] if runs else "new"
        # "Coefficients" is also the title of its table.
        is_repeat = bool(runs) and role == "estimate" == runs[-1][0].role
        if is_repeat or re.search(r"\w", between):
            runs.append([])
        runs[-1].append(_Heading(role, _closed(match), entry.start + match.end()))
    tables = [
        run for run in runs if 1 < len(run) <= _MOST_COLUMNS and _NEEDED & {h.role for h in run}
    ]
    # In a narrow window, R puts its last columns under the others.
    wrapped = [run for run in runs if run[-1].label == "Pr(>|t|)"]
    return (tables or wrapped or [[]])[-1]


def _closed(match: re.Match[str]) -> str:
    """A label with the bars and brackets that it has opened, as in Pr(>|t|)."""
    return match[0] + "|" * (match[0].count("|") % 2) + ")" * ("(" in match[0])


def _is_term(words: str, label: str, entry: Entry, columns: int) -> bool:
    """Whether an entry under the headings is a coefficient's row, and not what follows them."""
    if len(entry.numbers) > 1:
        fewest = columns if words.rstrip(" \t").endswith("\n") else 2
        return bool(label) and fewest <= len(entry.numbers) <= columns + 1
    is_figure = meaning("figures", label) and not meaning("rows", label)
    return bool(label) and not is_figure and not re.search(r"[=:]\s*$|\n\s*\n", words)


def _cells(
    text: str, headings: list[_Heading], numbers: list[Printed]
) -> list[tuple[_Heading, Printed]]:
    """Each number under its heading. Where some cells are blank, their places say which."""
    numbers = numbers[-len(headings) :]
    row = text[text.rfind("\n", 0, numbers[0].start) + 1 : numbers[-1].start]
    is_tabbed = "\t" in row

    def place(offset: int) -> int:
        before = text[text.rfind("\n", 0, offset) + 1 : offset]
        return before.count("\t") if is_tabbed else len(before)

    def misfit(chosen: tuple[_Heading, ...]) -> int:
        if not is_tabbed and "  " not in row.strip():
            return sum(heading.role == "other" for heading in chosen)
        ends = (place(number.start + len(number.text)) for number in numbers)
        return sum(abs(place(heading.end) - end) for heading, end in zip(chosen, ends, strict=True))

    return list(zip(min(combinations(headings, len(numbers)), key=misfit), numbers, strict=True))


def _named_above(label: str, entry: Entry) -> list[Found]:
    """R's short form: a line of names that starts with the intercept, over a line of estimates."""
    terms = label.split()
    if (
        len(terms) < 2
        or len(terms) != len(entry.numbers)
        or meaning("rows", terms[0]) != "intercept"
    ):
        return []
    return [Found("estimate", t, n, t) for t, n in zip(terms, entry.numbers, strict=True)]


def _labelled(label: str, words: str, printed: Printed) -> list[Found]:
    """The figure after a label, which other words may come before."""
    own = re.split(r"\s{2}|\t|[,;] ", label)[-1].strip()
    if role := meaning("figures", label) or meaning("figures", own):
        return [Found(role, own, printed)]
    ends = [(role, m[0]) for role, m in labels_in("figures", own) if not own[m.end() :].strip(")")]
    is_equated = words.rstrip().endswith("=")
    return [Found(role, last, printed) for role, last in ends if is_equated or len(last) > _SHORT]
