"""What a lesson shows at each moment."""

from collections.abc import Iterator, Mapping, Sequence

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.schema import ExerciseFile
from lsq_exact.lessons.advice import standing, suggest
from lsq_exact.lessons.attempts import Attempt
from lsq_exact.lessons.lesson import Lesson, Record, Turn
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.passages import before_question, option_blocks, paragraphs
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Bullets,
    Heading,
    Table,
    Verbatim,
    maths,
    text,
)


def opening(exercise: Exercise) -> list[Block]:
    number = f"Exercise {exercise.id} · " if exercise.id.isdecimal() else ""
    return [
        Heading(number + exercise.title, 1),
        *paragraphs(exercise.story),
        text(
            "At any question you can type hint, skip or quit.",
            tone="quiet",
        ),
    ]


def step_page(exercise: Exercise, step: Step) -> Iterator[Block]:
    place = f"Step {exercise.steps.index(step) + 1} of {len(exercise.steps)}"
    title = exercise.words(step.title, step)
    yield Heading(f"{place} · {title}" if title else place)
    yield from before_question(exercise, step)
    if step.question:
        yield text(step.question.prompt, tone="strong")
        yield from option_blocks(step.question)
        if not step.question.points:
            yield text("This one is not scored. Type done when you have seen enough.", tone="quiet")


def reply(question: Question, turn: Turn) -> Iterator[Block]:
    record = turn.lesson.record(question)
    if turn.hint is not None:
        rungs = len(question.hints())
        yield text(f"Hint {min(record.hints, rungs)} of {rungs}: ", turn.hint)
        if record.hints > rungs:
            yield text("That is the last hint. Type skip to see it worked.", tone="quiet")
    elif turn.judgement and record.right_answer is not None:
        yield from _praise(question, turn.judgement)
    else:
        if turn.judgement:
            yield from _setback(turn.judgement, record)
        if record.is_over:
            yield from step_blocks(question.task.working())


def closing(lesson: Lesson) -> Iterator[Block]:
    exercise = lesson.exercise
    yield Heading(f"Score: {lesson.score} of {exercise.out_of}")
    steps = {step.question: (number, step) for number, step in enumerate(exercise.steps, 1)}
    items = []
    for record in filter(lambda record: record.needs_revisiting, lesson.records):
        number, step = steps[record.question]
        items.append(text(f"Step {number}, {exercise.words(step.title, step)}: {_trouble(record)}"))
    yield text("To revisit:" if items else "Nothing to revisit.")
    if items:
        yield Bullets(tuple(items))


def course_page(course: Mapping[int, ExerciseFile], attempts: Sequence[Attempt]) -> Iterator[Block]:
    yield Heading("The course", 1)
    rows = tuple((str(n), file.title, standing(attempts, n)) for n, file in course.items())
    yield Table(("", "Exercise", "Best score"), rows, align="rll")
    yield from whats_next(course, attempts)


def whats_next(course: Mapping[int, ExerciseFile], attempts: Sequence[Attempt]) -> Iterator[Block]:
    if suggestion := suggest(course, attempts):
        command = f"lsq-tutor exercise {suggestion.number}" + " --fresh" * suggestion.fresh
        yield text(f"Next: {command} ({suggestion.reason}).")
    else:
        yield text("You have full marks throughout. Add --fresh to an exercise for new numbers.")


def _praise(question: Question, judgement: Judgement) -> Iterator[Block]:
    """The worked step itself, with any remark on the answer's form beneath it."""
    tone = VERDICT_TONES[judgement.verdict]
    first, *rest = question.task.working()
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


def _setback(judgement: Judgement, record: Record) -> Iterator[Block]:
    yield text(judgement.message or "That is not it.", tone=VERDICT_TONES[judgement.verdict])
    if judgement.pointer:
        yield Verbatim(judgement.pointer)
    if judgement.undecided:
        ask = "Say it another way" if judgement.verdict == "review" else "Try again"
        yield text(f"{ask}: that one does not count against you.", tone="quiet")
    elif (
        record.question.points
        and not record.is_over
        and (record.tries_left == 1 or not judgement.message)
    ):
        left = "One try left" if record.tries_left == 1 else "Try again"
        yield text(f"{left}, or type hint.", tone="quiet")


def _trouble(record: Record) -> str:
    faults = dict.fromkeys(f.replace("-", " ") for entry in record.tries for f in entry.faults[:1])
    outcome = (
        "right in the end" if record.right_answer is not None
        else "partly right" if record.points
        else "not solved" if record.tries
        else "skipped"
    )  # fmt: skip
    return f"{outcome} ({', '.join(faults)})" if faults else outcome
