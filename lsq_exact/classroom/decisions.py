"""review.csv: what the tutor could not judge, and what the teacher has decided.

A spreadsheet may change any cell that it re-saves, so each row is tied to its answer by `ref`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

from lsq_exact.classroom.marks import Result, Script
from lsq_exact.classroom.spreadsheets import read_sheet
from lsq_exact.classroom.submissions import Report, digest
from lsq_exact.exact.errors import InputError
from lsq_exact.tables.table import Row

COLUMNS = (
    *("student", "variant", "question", "answer", "verdict", "reason", "model_answer", "out_of"),
    *("points", "comment", "status", "ref"),
)
_NEEDED = ("student", "question", "points")

# A submission's key and a question's id.
Target = tuple[str, str]


@dataclass(frozen=True)
class Entry:
    """A row that the teacher has written in, by column. Columns of their own are kept too."""

    place: str
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def own_cells(self) -> dict[str, str]:
        return {name: cell for name, cell in self.cells.items() if name not in COLUMNS and cell}


@dataclass(frozen=True)
class Review:
    scripts: list[Script]
    applied: Mapping[Target, Entry]
    # Kept in the file, each with a status that says why it has no effect.
    unapplied: list[Entry]


def read_entries(path: Path) -> list[Entry]:
    if not path.exists():
        return []
    sheet = read_sheet(path, lambda row: set(_NEEDED) <= set(_column_names(row)))
    if sheet is None:
        raise InputError(
            f"{path} lacks one of the columns {', '.join(_NEEDED)}, so any decisions in it cannot "
            "be read. Put its header back, or move it away to start afresh."
        )
    if faulty := next((line for line in sheet.lines if line.fault), None):
        raise InputError(f"{faulty.place}: {faulty.fault}. Mend that row.")
    names = _column_names(sheet.header)
    entries = (Entry(each.place, dict(zip(names, each.cells, strict=True))) for each in sheet.lines)
    return [entry for entry in entries if entry["points"] or entry["comment"] or entry.own_cells]


def reference(script: Script, result: Result) -> str:
    answer = result.answer
    # 0.80 in a CSV file is 0.8 in a workbook, and is still the same answer.
    typed = re.sub(r"^(-?\d+)(?:\.0*|(\.\d+?)0*)$", r"\1\2", " ".join(answer.typed.split()))
    return f"{script.submission.key}:{answer.question.id}:{digest(answer.variant.id, typed)}"


def settle(scripts: list[Script], entries: Sequence[Entry], report: Report) -> Review:
    index = _Index(scripts)
    applied: dict[Target, Entry] = {}
    outdated: list[tuple[Target, Entry]] = []
    unapplied = []
    for entry in entries:
        target = index.target(entry)
        if target is None:
            reason = index.why_not(entry)
            report(f"{entry.place} is kept, but not applied: {reason}.")
            unapplied.append(_with_status(entry, reason))
        elif index.is_outdated(entry, target):
            outdated.append((target, entry))
            unapplied.append(_with_status(entry, "the answer has since changed"))
        else:
            applied[target] = _merged(applied.get(target), entry)
    changed = {target for target, entry in outdated if entry["points"]}
    settled = [_settled(script, applied, changed, report) for script in scripts]
    return Review(settled, applied, unapplied)


class _Index:
    """Finds the answer that a row is about."""

    def __init__(self, scripts: Sequence[Script]) -> None:
        self.scripts = {script.submission.key: script for script in scripts}
        self.labelled: dict[str, list[Script]] = defaultdict(list)
        self.called: dict[str, list[Script]] = defaultdict(list)
        for script in scripts:
            student = script.submission.student
            self.labelled[script.label].append(script)
            for name in {student.name, student.email, student.id, student.sis_id} - {""}:
                self.called[name.casefold()].append(script)

    def target(self, entry: Entry) -> Target | None:
        """`ref` decides, unless the row is new, or is a copy that now names another answer."""
        named = self._named(entry)
        if not entry["ref"]:
            return named[0] if len(named) == 1 else None
        key, question = _target_of(entry["ref"])
        if self._result((key, question)) is None:
            return None
        return named[0] if len(named) == 1 else (key, question)

    def is_outdated(self, entry: Entry, target: Target) -> bool:
        result = self._result(target)
        assert result
        is_copy = _target_of(entry["ref"]) != target
        return not is_copy and entry["ref"] != reference(self.scripts[target[0]], result)

    def why_not(self, entry: Entry) -> str:
        if entry["ref"]:
            return "that submission is not among those marked"
        if self._named(entry):
            return "several students have that name, so write it as in marks.csv"
        missing = "question" if self._students(entry) else "student"
        return f"there is no {missing} {entry[missing][:60]!r}"

    def _students(self, entry: Entry) -> list[Script]:
        name = entry["student"]
        scripts = self.labelled.get(name) or self.called.get(name.casefold(), [])
        return [s for s in scripts if s.submission.variant.id == entry["variant"]] or scripts

    def _named(self, entry: Entry) -> list[Target]:
        return [
            (script.submission.key, result.answer.question.id)
            for script in self._students(entry)
            for result in script.results
            if result.answer.question.id.casefold() == entry["question"].casefold()
        ]

    def _result(self, target: Target) -> Result | None:
        results = self.scripts[target[0]].results if target[0] in self.scripts else ()
        return next((each for each in results if each.answer.question.id == target[1]), None)


def _target_of(ref: str) -> Target:
    key, _, rest = ref.partition(":")
    return key, rest.partition(":")[0]


def _column_names(header: Row) -> list[str]:
    """A column with no title, or with another's, still has to keep its cells."""
    names: list[str] = []
    for number, title in enumerate(header, 1):
        name = title.casefold() if title.casefold() in COLUMNS else title
        names.append(name if name and name not in names else f"{title or 'column'} {number}")
    return names


def _with_status(entry: Entry, reason: str) -> Entry:
    return replace(entry, cells={**entry.cells, "status": f"not applied: {reason}"})


def _merged(earlier: Entry | None, entry: Entry) -> Entry:
    if earlier is None:
        return entry
    for column in ("points", "comment", *entry.own_cells):
        if earlier[column] and entry[column] and earlier[column] != entry[column]:
            raise InputError(
                f"{earlier.place} and {entry.place} are about one answer, but differ in {column}. "
                "Keep one of them."
            )
    return replace(entry, cells={**earlier.cells, **{k: v for k, v in entry.cells.items() if v}})


def _settled(
    script: Script, applied: Mapping[Target, Entry], changed: set[Target], report: Report
) -> Script:
    def results() -> Iterator[Result]:
        for result in script.results:
            question = result.answer.question
            target = script.submission.key, question.id
            if entry := applied.get(target):
                awarded = _points(entry, question.points)
                result = replace(result, awarded=awarded, comment=entry["comment"])
            if target in changed and result.awarded is None:
                report(
                    f"{script.label}'s answer to {question.id} has changed since you marked it. "
                    "Your decision is kept in review.csv, and the new answer waits there."
                )
                result = replace(result, changed=True)
            yield result

    return replace(script, results=tuple(results()))


def _points(entry: Entry, most: int) -> Decimal | None:
    text = entry["points"].replace(",", ".")
    if not text:
        return None
    if not re.fullmatch(r"\d{1,4}\.?|\d{0,4}\.\d{1,15}", text) or Decimal(text) > most:
        raise InputError(
            f"{entry.place} gives {entry['points'][:40]!r} points. Give a number from 0 to {most}."
        )
    return Decimal(text)
