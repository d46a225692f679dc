"""The marking of a class, from the files handed in to the folder of marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lsq_exact.classroom.decisions import Review, apply_decisions, read_decisions
from lsq_exact.classroom.feedback import feedback_name, feedback_page
from lsq_exact.classroom.judging import Judged, judge_paper
from lsq_exact.classroom.marks_tables import grades_of, marks_csv, review_csv
from lsq_exact.classroom.mix_ups import with_mix_ups_held
from lsq_exact.classroom.responses import read_responses
from lsq_exact.classroom.roster import Roster, Seat
from lsq_exact.classroom.scripts import Script, can_be_marked, script_of
from lsq_exact.classroom.submissions import Cause, Submission, SystemName
from lsq_exact.classroom.summary import summary_document, things_to_do
from lsq_exact.classroom.systems.supported import SYSTEMS
from lsq_exact.classroom.systems.system import Export, Gradebook
from lsq_exact.classroom.variant_set import VariantSet
from lsq_exact.classroom.whose_papers import Attempt, one_each
from lsq_exact.classroom.workers import shared_out
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.questions.question import Points
from lsq_exact.render.html import render
from lsq_exact.storage.folders import holding

_REVIEW = "review.csv"


@dataclass(frozen=True)
class MarkingOptions:
    """The teacher's choices for one run."""

    roster: Sequence[Seat] = ()
    attempt: Attempt | None = None
    # If not that of the system that the responses came from.
    gradebook: SystemName | None = None
    # The gradebook's column and its maximum, if not the exercise's title and the system's usual.
    assignment: str = ""
    out_of: Points | None = None
    # That of any table of responses that is not in Unicode, as downloads are.
    code_page: str | None = None


def mark_class(
    variants: VariantSet,
    paths: Sequence[Path],
    folder: Path,
    options: MarkingOptions,
    warnings: list[str],
) -> list[str]:
    """Mark the responses, apply the decisions in the folder, and update it whole or not at all.

    Gives what was done and what is left to do, in sentences. `warnings` grows even if it fails.
    """
    warn, roster = warnings.append, Roster(options.roster)
    with holding(folder) as held:
        absorbed, decisions = held.checksums([_REVIEW]), read_decisions(folder / _REVIEW)
        for copy in (each for each in folder.glob("review.*") if each.name != _REVIEW):
            warn(f"Decisions in {copy} are not read. Save it as {_REVIEW} to apply them.")
        submissions = read_responses(paths, variants, roster, warn, options.code_page)
        papers, missing = one_each(submissions, variants, roster, options.attempt, warn)
        review = apply_decisions(with_mix_ups_held(papers, variants), decisions, variants, warn)
        _check_any_belong(review.received)
        scripts, pages = _marked(review)
        gradebook = _gradebook(scripts, variants, options)
        to_do = things_to_do(scripts, missing, gradebook.steps)
        files = {
            _REVIEW: review_csv(scripts, review),
            "marks.csv": marks_csv(scripts),
            "gradebook.csv": gradebook.content,
            "summary.html": render(summary_document(scripts, missing, to_do, warnings)),
        }
        kept = held.update((files | pages).items(), absorbed)
    for path, place in kept.items():
        warn(f"{path} was not as the tutor wrote it, so yours is kept as {place.name}.")
    done = f"Marked {counted(len(scripts), 'submission')}. Start at {folder / 'summary.html'}"
    return [done, *to_do]


def _check_any_belong(papers: Sequence[Submission]) -> None:
    """Responses to some other set of exercises must not replace the marks that the folder holds."""
    if not papers:
        raise InputError("No row could be marked. Check the responses against the exercise.")
    foreign = []
    for paper in papers:
        if not (hold := paper.hold) or hold.suggested or hold.cause is Cause.NOT_AS_GIVEN:
            return
        if hold.cause is not Cause.UNGRADED:
            foreign.append(f"Take {paper.label}'s: {hold.reason}")
    if foreign:
        raise InputError(f"No paper belongs to these exercises. {foreign[0]}")


def _marked(review: Review) -> tuple[list[Script], dict[str, bytes]]:
    """The scripts, and each student's page by its name in the folder."""
    # A variant at a time, since what its slips come to is worked out once and remembered.
    in_turn = sorted(review.papers, key=lambda paper: paper.variant.id)

    def job(paper: Submission) -> tuple[Judged, bytes]:
        judged = judge_paper(paper) if can_be_marked(paper) else {}
        return judged, feedback_page(script_of(paper, judged, review.rulings))

    done = dict(zip(map(id, in_turn), shared_out(job, in_turn, fewest=40), strict=True))
    scripts = [script_of(each, done[id(each)][0], review.rulings) for each in review.papers]
    return scripts, {f"feedback/{feedback_name(each)}": done[id(each)][1] for each in in_turn}


def _gradebook(scripts: Sequence[Script], variants: VariantSet, options: MarkingOptions) -> Export:
    grades, first = grades_of(scripts), variants.all[0]
    out_of = max((grade.out_of for grade in grades), default=first.out_of)
    book = Gradebook(options.assignment or first.title, grades, out_of, options.out_of)
    source = next((each.paper.system for each in scripts if each.paper.system), None)
    return SYSTEMS[options.gradebook or source or "moodle"].gradebook(book)
