"""The teacher's decisions in review.csv, each tied to the answer or the paper that it is about.

A spreadsheet may change any cell that it re-saves, so a row is tied to its subject by `ref`.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path

from lsq_exact.classroom.spreadsheets import number_in, points_text, read_table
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
_TUTORS = set(COLUMNS) - {"points", "mark_as", "comment"}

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
        return {name: cell for name, cell in self.cells.items() if cell and name not in _TUTORS}

    @property
    def origin(self) -> Target:
        """What the tutor wrote the row about. A row that the teacher has added has two blanks."""
        key, subject, *_ = f"{self['ref']}:".split(":")
        return key, subject

    @property
    def is_about_paper(self) -> bool:
        """Whether its subject is a whole paper."""
        subject = self["question"].casefold() or self.origin[1]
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
    # Rows that are kept in the file, each with a status that says why it has no effect.
    unapplied: Sequence[Mapping[str, str]]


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
    parts = []
    for answer in paper.answers.values() if subject == WHOLE_PAPER else [paper.answers[subject]]:
        # 0.80 in a CSV file is 0.8 in a workbook, and is still the same answer.
        typed = re.sub(r"^(-?\d+)(?:\.0*|(\.\d+?)0*)$", r"\1\2", " ".join(answer.typed.split()))
        parts += [answer.variant.id, typed]
    return f"{paper.key}:{subject}:{digest(*parts)}"


def apply_decisions(
    papers: Sequence[Submission], decisions: Sequence[Decision], variants: VariantSet, warn: Warn
) -> Review:
    """Papers are decided first, since moving one changes what its answers are marked against."""
    on_papers, unapplied = _rulings(papers, [d for d in decisions if d.is_about_paper], warn)
    decided = (_decided(p, on_papers.get((p.key, WHOLE_PAPER)), variants) for p in papers)
    kept = list(filter(None, decided))
    on_answers, others = _rulings(kept, [d for d in decisions if not d.is_about_paper], warn)
    return Review(papers, kept, on_papers | on_answers, unapplied + others)


def _decided(paper: Submission, ruling: Ruling | None, variants: VariantSet) -> Submission | None:
    if ruling and (name := ruling.written.get("mark_as")):
        if name.casefold() == IGNORE:
            return None
        variant = variants.find(paper.variant_name if name.casefold() in _AS_IT_STANDS else name)
        if variant is None or family(variant) != family(paper.variant):
            raise InputError(
                f"review.csv cannot mark {paper.label}'s paper as {name[:40]!r}. Write the id of "
                f"one of its exercise's variants, such as {paper.variant.id}, or {IGNORE}."
            )
        return paper.moved_to(variant)
    if ruling and ruling.changed and not paper.hold:
        reason = "The paper has changed since you decided on it."
        return replace(paper, hold=Hold(Cause.CHANGED, reason, paper.variant.id))
    return paper


def _rulings(
    papers: Sequence[Submission], decisions: Sequence[Decision], warn: Warn
) -> tuple[dict[Target, Ruling], list[Mapping[str, str]]]:
    index = _Index(papers)
    applied: dict[Target, Decision] = {}
    changed: dict[Target, Ruling] = {}
    unapplied: list[Mapping[str, str]] = []
    for decision in decisions:
        if isinstance(target := index.target(decision), str):
            reason = target
            warn(f"{decision.place} is kept, but not applied: {reason}.")
        elif not index.worth(target):
            reason = "the question has no points now"
        elif decision.origin == target and decision["ref"] != index.reference(target):
            reason = "the answer has since changed"
            if decision["points"] or decision["mark_as"]:
                changed[target] = Ruling(changed=True)
        else:
            points = _points(decision, target, index.worth(target), warn)
            applied[target] = _merged(applied.get(target), decision, points)
            continue
        unapplied.append({**decision.cells, "status": f"not applied: {reason}"})
    rulings = dict(changed)
    for target, each in applied.items():
        awarded = Decimal(each["points"]) if each["points"] else None
        is_open = awarded is None and not each["mark_as"]
        rulings[target] = Ruling(awarded, each.written, target in changed and is_open)
    for key, subject in (target for target in changed if rulings[target].changed):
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

    def target(self, decision: Decision) -> Target | str:
        """Or why there is none. `ref` decides, unless the row is a copy that names another."""
        name = decision["student"]
        papers = self.labelled.get(name) or self.called.get(name.casefold(), [])
        papers = [each for each in papers if each.variant_name == decision["variant"]] or papers
        named = [(paper.key, subject) for paper in papers if (subject := _subject(paper, decision))]
        key, subject = decision.origin
        is_here = key in self.papers and subject in (WHOLE_PAPER, *self.papers[key].answers)
        if key and not is_here:
            return "that submission is not among those marked"
        if len(named) == 1 or key:
            return named[0] if len(named) == 1 else decision.origin
        if named:
            return "several students have that name, so write it as in marks.csv"
        missing = "question" if papers else "student"
        return f"there is no {missing} {decision[missing][:60]!r}"

    def reference(self, target: Target) -> str:
        return reference(self.papers[target[0]], target[1])

    def worth(self, target: Target) -> Points:
        paper = self.papers[target[0]]
        answer = paper.answers.get(target[1])
        return answer.question.points if answer else paper.variant.out_of


def _subject(paper: Submission, decision: Decision) -> str:
    """A question goes by its id, or else by its number on the worksheet."""
    if decision.is_about_paper:
        return WHOLE_PAPER
    by_id = (name for name in paper.answers if name.casefold() == decision["question"].casefold())
    by_number = numbered(paper.variant, decision["question"])
    return next(by_id, by_number.id if by_number else "")


def _column_names(header: Row) -> list[str]:
    """A column with no title, or with another's, still has to keep its cells."""
    names: list[str] = []
    for number, title in enumerate(header, 1):
        name = title.casefold() if title.casefold() in COLUMNS else title
        names.append(name if name and name not in names else f"{title or 'column'} {number}")
    return names


def _merged(earlier: Decision | None, later: Decision, points: Decimal | None) -> Decision:
    """The two rows about one answer as one, with the later row's points as they now count."""
    if later["mark_as"] and not later.is_about_paper:
        raise InputError(
            f"{later.place} has mark_as, which is for a paper. Write {WHOLE_PAPER} as its question."
        )
    later = replace(later, cells={**later.cells, "points": points_text(points)})
    for column, cell in later.written.items():
        if earlier and earlier[column] not in ("", cell):
            raise InputError(
                f"{earlier.place} and {later.place} are about one answer, but differ in {column}. "
                "Keep one of them."
            )
    return replace(later, cells={**later.cells, **(earlier.written if earlier else {})})


def _points(decision: Decision, target: Target, worth: Points, warn: Warn) -> Decimal | None:
    """Points that were given before the question's worth changed keep their share of it."""
    if not decision["points"]:
        return None
    most = (decision.origin[1] == target[1] and number_in(decision["out_of"])) or Decimal(worth)
    if (given := number_in(decision["points"])) is None or given > most:
        raise InputError(
            f"{decision.place} gives {decision['points'][:40]!r} points. Give a number from 0 to "
            f"{points_text(most)}{', and write a variant under mark_as' * decision.is_about_paper}."
        )
    if most == worth:
        return given
    warn(f"Your points for {target[1]} were out of {points_text(most)}, and are scaled to {worth}.")
    return round(given * worth / most, 2)
