"""The teacher's decisions in review.csv, each tied to the answer or the paper that it is about.

A spreadsheet may change any cell that it re-saves, so a row is tied to its subject by `ref`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

from lsq_exact.classroom.spreadsheets import points_text, read_table
from lsq_exact.classroom.submissions import Cause, Hold, Submission, Warn, digest
from lsq_exact.classroom.variant_set import VariantSet, family, numbered
from lsq_exact.exact.errors import InputError
from lsq_exact.questions.question import Points
from lsq_exact.tables.table import Row

COLUMNS = (
    *("student", "variant", "question", "answer", "verdict", "reason", "model_answer", "out_of"),
    *("suggested", "points", "mark_as", "comment", "status", "ref"),
)
# What stands for the question in a row about a paper. No question's id has a space.
WHOLE_PAPER = "whole paper"
IGNORE = "ignore"
_AS_IT_STANDS = ("as it stands", "keep")
_NEEDED = ("student", "question", "points")
_TEACHERS = ("points", "mark_as", "comment")

# A submission's key, and a question's id or WHOLE_PAPER.
Target = tuple[str, str]


@dataclass(frozen=True)
class Decision:
    """A row that the teacher has written in, by column. Columns of their own are kept too."""

    place: str
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def written(self) -> dict[str, str]:
        """The cells that are the teacher's, and not the tutor's."""
        cells = self.cells.items()
        return {
            name: cell for name, cell in cells if cell and name not in set(COLUMNS) - {*_TEACHERS}
        }

    @property
    def decides(self) -> bool:
        """Whether it does more than comment."""
        return bool(self["points"] or self["mark_as"])

    @property
    def is_about_paper(self) -> bool:
        """Whether its subject is a whole paper."""
        subject = self["question"].casefold() or _target_of(self["ref"])[1]
        return subject == WHOLE_PAPER or bool(self["mark_as"] and not subject)


@dataclass(frozen=True)
class Ruling:
    """What the teacher has said of one answer or paper."""

    awarded: Decimal | None = None
    # The teacher's cells in its row.
    written: Mapping[str, str] = field(default_factory=dict)
    # The teacher marked something that has since been replaced by this.
    changed: bool = False

    @property
    def comment(self) -> str:
        """The teacher's words for the student."""
        return self.written.get("comment", "")


NO_RULING = Ruling()


@dataclass(frozen=True)
class Review:
    """The decisions, applied to a class's papers."""

    # Before any was moved, released or ignored, and after.
    received: Sequence[Submission]
    papers: Sequence[Submission]
    rulings: Mapping[Target, Ruling]
    # Kept in the file, each with a status that says why it has no effect.
    unapplied: Sequence[Decision]


def read_decisions(path: Path) -> list[Decision]:
    """The rows of review.csv that the teacher has written in."""
    if not path.exists():
        return []
    table = read_table(path, lambda row: set(_NEEDED) <= set(_column_names(row)))
    if table is None:
        raise InputError(
            f"{path} lacks one of the columns {', '.join(_NEEDED)}, so any decisions in it cannot "
            "be read. Put its header back, or move it away to start afresh."
        )
    if faulty := next((line for line in table.lines if line.fault), None):
        raise InputError(f"{faulty.place}: {faulty.fault}. Mend that row.")
    names = _column_names(table.header)
    rows = (Decision(each.place, dict(zip(names, each.cells, strict=True))) for each in table.lines)
    return [row for row in rows if row.written]


def reference(paper: Submission, subject: str) -> str:
    """The `ref` of an answer or a paper. It changes when what the student handed in does."""
    answers = paper.answers.values() if subject == WHOLE_PAPER else [paper.answers[subject]]
    # 0.80 in a CSV file is 0.8 in a workbook, and is still the same answer.
    parts = (
        part
        for each in answers
        for part in (
            each.variant.id,
            re.sub(r"^(-?\d+)(?:\.0*|(\.\d+?)0*)$", r"\1\2", " ".join(each.typed.split())),
        )
    )
    return f"{paper.key}:{subject}:{digest(*parts)}"


def apply_decisions(
    papers: Sequence[Submission], decisions: Sequence[Decision], variants: VariantSet, warn: Warn
) -> Review:
    """Papers are decided first, since moving one changes what its answers are marked against."""
    on_papers, unapplied = _rulings(papers, [d for d in decisions if d.is_about_paper], warn)
    decided = (
        _decided(each, on_papers.get((each.key, WHOLE_PAPER), NO_RULING), variants)
        for each in papers
    )
    kept = [each for each in decided if each]
    on_answers, others = _rulings(kept, [d for d in decisions if not d.is_about_paper], warn)
    return Review(papers, kept, on_papers | on_answers, unapplied + others)


def _decided(paper: Submission, ruling: Ruling, variants: VariantSet) -> Submission | None:
    name = ruling.written.get("mark_as", "")
    if name.casefold() == IGNORE:
        return None
    if name:
        variant = variants.find(paper.variant_name if name.casefold() in _AS_IT_STANDS else name)
        if variant is None or family(variant) != family(paper.variant):
            raise InputError(
                f"review.csv cannot mark {paper.label}'s paper as {name[:40]!r}. Write the id of "
                f"one of its exercise's variants, such as {paper.variant.id}, or {IGNORE}."
            )
        return paper.moved_to(variant)
    if ruling.changed and not paper.hold:
        reason = "The paper has changed since you decided on it."
        return replace(paper, hold=Hold(Cause.CHANGED, reason, paper.variant.id))
    return paper


def _rulings(
    papers: Sequence[Submission], decisions: Sequence[Decision], warn: Warn
) -> tuple[dict[Target, Ruling], list[Decision]]:
    index, unapplied = _Index(papers), []
    applied: dict[Target, Decision] = {}
    changed: dict[Target, Ruling] = {}
    for decision in decisions:
        if (target := index.target(decision)) is None:
            reason = index.why_not(decision)
            warn(f"{decision.place} is kept, but not applied: {reason}.")
            unapplied.append(_with_status(decision, reason))
        elif index.is_outdated(decision, target):
            changed |= {target: Ruling(changed=True)} if decision.decides else {}
            unapplied.append(_with_status(decision, "the answer has since changed"))
        else:
            applied[target] = _merged(applied.get(target), decision)
    rulings = changed | {
        target: Ruling(
            _points(each, index.out_of(target)),
            each.written,
            target in changed and not each.decides,
        )
        for target, each in applied.items()
    }
    for key, subject in (target for target, ruling in rulings.items() if ruling.changed):
        what = "paper" if subject == WHOLE_PAPER else f"answer to {subject}"
        warn(
            f"{index.papers[key].label}'s {what} has changed since you marked it. "
            "Your decision is kept in review.csv, and the new one waits there."
        )
    return rulings, unapplied


class _Index:
    """Finds the answer or the paper that a row is about."""

    def __init__(self, papers: Sequence[Submission]) -> None:
        self.papers = {paper.key: paper for paper in papers}
        self.labelled: dict[str, list[Submission]] = defaultdict(list)
        self.called: dict[str, list[Submission]] = defaultdict(list)
        for paper in papers:
            who = paper.student
            self.labelled[paper.label].append(paper)
            for name in {who.name, who.email, who.id, who.sis_id, who.username} - {""}:
                self.called[name.casefold()].append(paper)

    def target(self, decision: Decision) -> Target | None:
        """`ref` decides, unless the row is new, or is a copy that now names another answer."""
        named = self._named(decision)
        if not decision["ref"]:
            return named[0] if len(named) == 1 else None
        key, subject = _target_of(decision["ref"])
        if key not in self.papers or subject not in (WHOLE_PAPER, *self.papers[key].answers):
            return None
        return named[0] if len(named) == 1 else (key, subject)

    def is_outdated(self, decision: Decision, target: Target) -> bool:
        is_copy = _target_of(decision["ref"]) != target
        return not is_copy and decision["ref"] != reference(self.papers[target[0]], target[1])

    def out_of(self, target: Target) -> Points:
        paper, subject = self.papers[target[0]], target[1]
        return (
            paper.variant.out_of
            if subject == WHOLE_PAPER
            else paper.answers[subject].question.points
        )

    def why_not(self, decision: Decision) -> str:
        if decision["ref"]:
            return "that submission is not among those marked"
        if self._named(decision):
            return "several students have that name, so write it as in marks.csv"
        missing = "question" if self._students(decision) else "student"
        return f"there is no {missing} {decision[missing][:60]!r}"

    def _students(self, decision: Decision) -> list[Submission]:
        name = decision["student"]
        papers = self.labelled.get(name) or self.called.get(name.casefold(), [])
        return [each for each in papers if each.variant_name == decision["variant"]] or papers

    def _named(self, decision: Decision) -> list[Target]:
        return [
            (paper.key, subject)
            for paper in self._students(decision)
            for subject in _subjects(paper, decision)
        ]


def _subjects(paper: Submission, decision: Decision) -> list[str]:
    """A question goes by its id, or else by its number on the worksheet."""
    if decision.is_about_paper:
        return [WHOLE_PAPER]
    by_id = [name for name in paper.answers if name.casefold() == decision["question"].casefold()]
    by_number = numbered(paper.variant, decision["question"])
    return by_id or ([by_number.id] if by_number else [])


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


def _with_status(decision: Decision, reason: str) -> Decision:
    return replace(decision, cells={**decision.cells, "status": f"not applied: {reason}"})


def _merged(earlier: Decision | None, later: Decision) -> Decision:
    if later["mark_as"] and not later.is_about_paper:
        raise InputError(
            f"{later.place} has mark_as, which is for a paper. Write {WHOLE_PAPER} as its question."
        )
    for column, cell in later.written.items() if earlier else ():
        if earlier and earlier[column] not in ("", cell):
            raise InputError(
                f"{earlier.place} and {later.place} are about one answer, but differ in {column}. "
                "Keep one of them."
            )
    return replace(later, cells={**later.cells, **(earlier.written if earlier else {})})


def _points(decision: Decision, most: Points) -> Decimal | None:
    text = decision["points"].replace(",", ".")
    if not text:
        return None
    if not re.fullmatch(r"\d{1,4}\.?|\d{0,4}\.\d{1,15}", text) or Decimal(text) > most:
        raise InputError(
            f"{decision.place} gives {decision['points'][:40]!r} points. Give a number from 0 to "
            f"{points_text(most)}{', and write a variant under mark_as' * decision.is_about_paper}."
        )
    return Decimal(text)
