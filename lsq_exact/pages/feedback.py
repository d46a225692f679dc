"""What a lesson says to a try, a hint or a skip."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Step
from lsq_exact.course.standard import MOST_ROWS_TYPED
from lsq_exact.exact.display import operand_form
from lsq_exact.exact.tree import Node
from lsq_exact.exact.values import Real
from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.figures import scatter_plot
from lsq_exact.pages.lesson import use
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Curve,
    Span,
    Table,
    Verbatim,
    maths,
    text,
)

_DRAGGED = "intercept", "slope"


def feedback(lesson: Lesson, step: Step, judgement: Judgement, advice: str = "") -> Iterator[Block]:
    """What the tutor says of the try that has just been made. `advice` is for the next one."""
    assert step.question
    question, record = step.question, lesson.record(step.question)
    tone = VERDICT_TONES[judgement.verdict]
    if judgement.table and step.problem:
        yield from _tried_line(step.problem, judgement.table)
        yield text(judgement.message, tone=tone)
    elif judgement.verdict.credited:
        yield from _praise(question, judgement)
    elif judgement.verdict == Verdict.REVIEW and not question.by_hand:
        yield from _doubt(record, judgement)
    else:
        yield text(judgement.message or "That is not it.", tone=tone)
        if judgement.pointer:
            yield Verbatim(judgement.pointer)
        if record.is_over and not record.handed_in:
            yield text("That was the last try.", tone="quiet")
            yield from worked_answer(question)
        elif advice and not record.is_over:
            yield text(advice, tone="quiet")


def what_now(record: Record, has_pieces: bool, in_shell: bool) -> str:
    """What a student can do after a try that was not right."""
    if not record.tries[-1].mistaken:
        return f"That did not cost you a try. Try again, or {use('hint', in_shell)}."
    left = "One try left" if record.tries_left == 1 else "Try again"
    if has_pieces:
        return f"{left}. To find where it went wrong, {use('pieces', in_shell)}."
    return f"{left}, or {use('hint', in_shell)}."


def hint_blocks(record: Record, in_shell: bool) -> Iterator[Block]:
    """The hint that has just been asked for."""
    ladder = record.question.hints()
    rung = min(record.hints, len(ladder))
    yield text(f"Hint {rung} of {len(ladder)}: ", ladder[rung - 1])
    if record.hints > rung:
        yield text(f"That is the last hint. For the answer, {use('skip', in_shell)}.", tone="quiet")


def worked_answer(question: Question) -> list[Block]:
    """The answer with its working. An open-ended question has none to give away."""
    return [] if question.open_ended else step_blocks(question.working())


def unreadable(message: str, pointer: Sequence[str]) -> Iterator[Block]:
    """Why a line could not be read, with a caret under the fault."""
    yield text(message, tone="unsure")
    if pointer:
        yield Verbatim(tuple(pointer))


def rows_across(columns: Iterable[tuple[Node, Iterable[Real]]]) -> tuple[tuple[Span, ...], ...]:
    """Columns under their headings, each laid across as a table's row."""
    return tuple((name, *(operand_form(v, 2)[0] for v in values)) for name, values in columns)


def _tried_line(problem: Problem, table: working.WorkTable) -> Iterator[Block]:
    """The student's fit among the points, where one x can be plotted, and its misses."""
    x, _, heights, *_ = table.columns
    if not problem.predictors[1:]:
        plot = scatter_plot(problem, with_line=False)
        curve = Curve(tuple(sorted(set(zip(x, heights, strict=True)))))
        plot = replace(plot, title=f"Your {problem.model.noun}", curves=(curve,))
        # Dragging sets these two, and no other coefficient.
        yield replace(plot, movable="line") if problem.coefficients == _DRAGGED else plot
    if len(x) <= MOST_ROWS_TYPED:
        yield Table((), rows_across(zip(table.headings, table.columns, strict=True)), align="l")


def _praise(question: Question, judgement: Judgement) -> Iterator[Block]:
    """The worked step itself, with any remark on the answer's form beneath it."""
    tone = VERDICT_TONES[judgement.verdict]
    first, *rest = question.working()
    if not first.lines:
        yield text(judgement.message or first.why, tone=tone)
    elif first.why:
        yield text(judgement.message or "Right.", tone=tone)
        yield from step_blocks([first, *rest])
    else:
        yield text(first.lines[0], tone=tone)
        if judgement.message:
            yield text(judgement.message, tone="quiet")
        if first.lines[1:]:
            yield maths(*first.lines[1:])


def _doubt(record: Record, judgement: Judgement) -> Iterator[Block]:
    """First the one thing in doubt. If that does not settle it, a sentence to fill in."""
    yield text(judgement.query or judgement.message, tone="unsure")
    doubts = sum(entry.verdict == Verdict.REVIEW for entry in record.tries)
    if judgement.frame and (doubts > 1 or not judgement.query):
        yield text("You could fill in this: ", judgement.frame, tone="quiet")
        yield text("That did not cost you a try.", tone="quiet")
    else:
        yield text("Give the whole sentence again. That did not cost you a try.", tone="quiet")
