"""What a lesson shows at each moment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.display import stated
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.tree import Chain, Node
from lsq_exact.exact.values import Real
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.lessons.pieces import MOST_ROWS_TYPED
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.figures import work_table
from lsq_exact.pages.passages import before_question, option_blocks, paragraphs
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Bullets,
    Heading,
    Span,
    Verbatim,
    maths,
    text,
)

# The exhibits that figures are read from.
_FIGURES = (
    "data",
    "output",
    "sums_table",
    "residual_table",
    "normal_equations",
    "design_matrix",
    "printout",
)


def opening(exercise: Exercise, in_shell: bool = False) -> list[Block]:
    """A lesson's title and story."""
    number = f"Exercise {exercise.id} · " if exercise.id.isdecimal() else ""
    how = " Type hint, why, what is and any word or symbol, or help for the rest." * in_shell
    return [
        Heading(number + exercise.title, 1),
        *paragraphs(exercise.story),
        text(f"You can ask at any time, and it costs nothing.{how}", tone="quiet"),
    ]


def use(command: str, in_shell: bool) -> str:
    """How to tell a student to give a command: by typing it, or by its button."""
    return f"type {command}" if in_shell else f"press {command.capitalize()}"


def heading(exercise: Exercise, step: Step, lead: str = "") -> Heading:
    """A step's place in its exercise, and its title."""
    place = f"{lead}Step {exercise.steps.index(step) + 1} of {len(exercise.steps)}"
    title = exercise.words(step.title, step)
    return Heading(f"{place} · {title}" if title else place)


def step_page(lesson: Lesson, step: Step) -> Iterator[Block]:
    """A step's reading matter, ending with the figures and results that its question needs."""
    known, formula = Known.at(lesson, step), step.question and step.question.formula
    needed = known.needed_for(formula) if known and formula else []
    shown = sorted(step.show, key=lambda exhibit: bool(needed) and _has_figures(exhibit))
    if known and not any(map(_has_figures, shown)) and _needs_figures(known, needed):
        shown.append(_last_figures(lesson.exercise, step))
    yield from before_question(lesson.exercise, replace(step, show=tuple(shown)))
    if known and formula:
        yield from results_needed(known, formula)
    elif step.question and not any(map(_has_figures, shown)):
        words = lesson.exercise.words(step.title + step.text, step) + step.question.prompt
        if (figures := step.question.without_data()) and not re.search(r"\d", words):
            yield text(figures, tone="quiet")


def results_needed(known: Known, formula: Node) -> Iterator[Block]:
    """A reminder of the earlier results that go into a formula."""
    if results := [name for name in known.needed_for(formula) if name in known.found]:
        spans: list[Span] = [s for name in results for s in (result(known.problem, name), ", ")]
        yield text("You have ", *spans[:-1], ".", tone="quiet")


def question_blocks(question: Question, in_shell: bool) -> Iterator[Block]:
    """The question itself. Outside a shell, the front end offers its options."""
    precision = f" Give it to {asked}." if (asked := str(question.precision)) else ""
    yield text(question.prompt + precision, tone="strong")
    if in_shell:
        yield from option_blocks(question)
    if question.open_ended:
        yield text(f"Try a few, and {use('done', in_shell)} to go on.", tone="quiet")


def result(problem: Problem, name: str) -> Chain:
    """A quantity and its value, without the working."""
    worked = working.step(problem, name)
    if isinstance(value := problem.sheet[name], Real) and terminating(value) is None:
        return stated(worked.first, value)
    return Chain(worked.first, worked.links[-1:])


def worked_answer(question: Question) -> list[Block]:
    """The answer with its working. An open-ended question has none to give away."""
    return [] if question.open_ended else step_blocks(question.working())


def hint_blocks(record: Record, in_shell: bool) -> Iterator[Block]:
    """The hint that has just been asked for."""
    ladder = record.question.hints()
    rung = min(record.hints, len(ladder))
    yield text(f"Hint {rung} of {len(ladder)}: ", ladder[rung - 1])
    if record.hints > rung:
        yield text(f"That is the last hint. For the answer, {use('skip', in_shell)}.", tone="quiet")


def feedback(record: Record, judgement: Judgement, advice: str = "") -> Iterator[Block]:
    """What the tutor says of the try that has just been made. `advice` is for the next one."""
    question, tone = record.question, VERDICT_TONES[judgement.verdict]
    if judgement.table:
        yield work_table(judgement.table, most_rows=MOST_ROWS_TYPED)
    if question.open_ended and not judgement.undecided:
        yield text(judgement.message, tone=tone)
    elif judgement.verdict.credited:
        yield from _praise(question, judgement)
    elif judgement.verdict == Verdict.REVIEW and not question.by_hand:
        yield from _doubt(record, judgement)
    else:
        yield text(judgement.message or "That is not it.", tone=tone)
        if judgement.pointer:
            yield Verbatim(judgement.pointer)
        if record.is_over:
            yield from worked_answer(question)
        elif advice:
            yield text(advice, tone="quiet")


def what_now(record: Record, has_pieces: bool, in_shell: bool) -> str:
    """What a student can do after a try that was not right."""
    if not record.tries[-1].mistaken:
        return f"That did not cost you a try. Try again, or {use('hint', in_shell)}."
    left = "One try left" if record.tries_left == 1 else "Try again"
    if has_pieces:
        return f"{left}. To find where it went wrong, {use('pieces', in_shell)}."
    return f"{left}, or {use('hint', in_shell)}."


def unreadable(message: str, pointer: Sequence[str]) -> Iterator[Block]:
    """Why a line could not be read, with a caret under the fault."""
    yield text(message, tone="unsure")
    if pointer:
        yield Verbatim(tuple(pointer))


def closing(lesson: Lesson) -> Iterator[Block]:
    """The score, and the steps that did not go smoothly."""
    exercise = lesson.exercise
    yield Heading(f"Score: {lesson.score} of {exercise.out_of}")
    if waiting := sum(r.question.points for r in lesson.records if r.handed_in):
        yield text(f"Your teacher can add up to {waiting} for what is marked by hand.")
    steps = {step.question: (number, step) for number, step in enumerate(exercise.steps, 1)}
    items = []
    for record in filter(lambda record: record.needs_revisiting, lesson.records):
        number, step = steps[record.question]
        items.append(text(f"Step {number}, {exercise.words(step.title, step)}: {_trouble(record)}"))
    yield text("To revisit:" if items else "Nothing to revisit.")
    if items:
        yield Bullets(tuple(items))


def _has_figures(exhibit: str) -> bool:
    return exhibit.startswith(_FIGURES)


def _needs_figures(known: Known, needed: Sequence[str]) -> bool:
    """A table that is too long to keep beside a question is left for `data` to show."""
    data = known.problem.data
    given = set(needed) - {*known.found, "at", "level", "null"}
    return bool(given) and not (data and data.n > MOST_ROWS_TYPED)


def _last_figures(exercise: Exercise, step: Step) -> str:
    before = exercise.steps[: exercise.steps.index(step)]
    shown = (e for s in before if s.data_set == step.data_set for e in (*s.show, *s.show_after))
    return ["data", *filter(_has_figures, shown)][-1]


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


def _trouble(record: Record) -> str:
    faults = dict.fromkeys(f.replace("-", " ") for entry in record.tries for f in entry.faults[:1])
    outcome = (
        "right in the end" if record.right_answer is not None
        else "partly right" if record.points
        else "not solved" if record.tries
        else "skipped"
    )  # fmt: skip
    return f"{outcome} ({', '.join(faults)})" if faults else outcome
