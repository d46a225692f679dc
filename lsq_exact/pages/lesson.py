"""The frame of a lesson: its opening, its headings and prompts, and its closing."""

from collections.abc import Iterator
from dataclasses import dataclass

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.pages.passages import option_blocks, paragraphs
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.regression.problem import Problem
from lsq_exact.render.document import Block, Bullets, Heading, Text, text


@dataclass(frozen=True)
class Answered(Text):
    """An earlier answer shown again. `faults` are the characters of it that were at fault."""

    typed: str = ""
    faults: tuple[tuple[int, int], ...] = ()


def answered(question: Question, typed: str, judgement: Judgement) -> Answered:
    """What the student said at an earlier sitting."""
    said = choice.text if (choice := question.chosen(typed)) else typed
    return Answered((f"You answered: {said}",), "quiet", said, judgement.spans)


def opening(exercise: Exercise, in_shell: bool = False) -> list[Block]:
    """A lesson's title and story."""
    number = f"Exercise {exercise.id} · " if exercise.id.isdecimal() else ""
    how = " Type “hint”, “why”, a question such as “what is a slope?”, or “help” for more."
    return [
        Heading(number + exercise.title, 1),
        *paragraphs(exercise.story),
        text(f"You can ask at any time, and it costs nothing.{how * in_shell}", tone="quiet"),
    ]


def use(command: str, in_shell: bool) -> str:
    """How to tell a student to give a command: by typing it, or by its button."""
    return f"type {command}" if in_shell else f"press {command.capitalize()}"


def heading(exercise: Exercise, step: Step, lead: str = "") -> Heading:
    """A step's place in its exercise, and its title."""
    place = f"{lead}Step {exercise.steps.index(step) + 1} of {len(exercise.steps)}"
    title = exercise.words(step.title, step)
    return Heading(f"{place} · {title}" if title else place)


def question_blocks(question: Question, in_shell: bool) -> Iterator[Block]:
    """The question itself. Outside a shell, the front end offers its options."""
    precision = f" Give it to {asked}." if (asked := str(question.precision)) else ""
    yield text(question.prompt + precision, tone="strong")
    if in_shell:
        yield from option_blocks(question)
    if question.open_ended:
        yield text(f"Try a few, and {use('done', in_shell)} to go on.", tone="quiet")


def prompt_label(question: Question) -> str:
    """What stands before a typed answer: a plain word of its title, or else its symbol."""
    if question.open_ended:
        return "your try, or done"
    name = question.finds[1] if question.finds else ""
    return name if name[1:] and name in question.title.lower().split() else question.symbol


def cell_labels(question: Question) -> tuple[str, ...]:
    """A label for each entry of an answer that is a column."""
    if question.finds is None:
        return ()
    problem, name = question.finds
    return row_labels(problem) if problem.quantities[name].is_column else ()


def row_labels(problem: Problem) -> tuple[str, ...]:
    """Each row's x, or its number where there are several predictors."""
    if problem.predictors[1:]:
        return tuple(f"row {row + 1}" for row in range(len(problem.column("y"))))
    return tuple(f"{show(problem.symbols['x'])} = {brief(x)}" for x in problem.column("x"))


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


def _trouble(record: Record) -> str:
    return (
        "right in the end" if record.right_answer is not None
        else "partly right" if record.points
        else "not solved" if record.tries
        else "skipped"
    )  # fmt: skip
