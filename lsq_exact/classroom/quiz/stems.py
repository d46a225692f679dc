"""The words of a quiz, whichever system it is for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from lsq_exact.classroom.quiz_layout import Box, boxes
from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.standard import SENTENCE_SUBJECTS
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.rounding import brief, terminating
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.paper.layout import not_yet_in
from lsq_exact.pages.passages import exhibit_blocks, paragraphs
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask, EquationTask, SentenceTask
from lsq_exact.regression.working import MOST_ROWS_WORKED
from lsq_exact.render.document import Block, Bullets, Plot, Text, text
from lsq_exact.render.escaping import html_text
from lsq_exact.render.html import html_fragment
from lsq_exact.render.svg import plot_svg

_DECIMALS_ONLY = text(
    "Type each number as a decimal, not as a fraction or a percentage. Keep all your calculator's "
    "digits as you work, and round only the answers."
)


@dataclass(frozen=True)
class Part:
    """A question that carries points, with what must be read before it."""

    reading: tuple[Block, ...]
    question: Question


def story(exercise: Exercise) -> list[Block]:
    return paragraphs(exercise.words(exercise.file.story, conceal=True))


def opening(exercise: Exercise) -> list[Block]:
    return [*story(exercise), *[_DECIMALS_ONLY] * any(map(boxes, exercise.questions))]


def parts_of(exercise: Exercise) -> Iterator[Part]:
    """As on a worksheet, nothing is shown twice, and nothing that gives an answer away."""
    _check_size(exercise)
    shown: list[Block] = []
    reading: list[Block] = []
    for step in exercise.steps:
        reading += not_yet_in(shown, _reading(exercise, step))
        if step.question and step.question.points:
            yield Part(tuple(reading), step.question)
            reading = []


def precision(question: Question, box: Box) -> str:
    if isinstance(question.task, EquationTask):
        return f"Give the sums as they are, to {box.places} decimal places, without cancelling."
    return f"Answer to {box.places} decimal places."


def how_to_write(question: Question) -> list[Block]:
    if isinstance(question.task, SentenceTask):
        return []
    return [text("Type it on one line of plain text, with ^ for a power.")]


def stated_value(task: SentenceTask) -> Text:
    x, y = task.context.x, task.context.y
    value = task.problem.real(quantity_of(task.kind))
    about = "" if terminating(value) is not None else "about "
    return text(
        f"For a line that predicts {y.label} from {x.label}, {SENTENCE_SUBJECTS[task.kind]} is "
        f"{about}{brief(value)}. Use this value, even if your other questions had other data."
    )


def options(task: ChoiceTask) -> dict[str, str]:
    """Each starts with its letter, which survives whatever an export does to its words."""
    return {letter: f"{letter}) {choice.text}" for letter, choice in task.lettered.items()}


def solution(question: Question) -> list[Block]:
    return step_blocks(question.task.working())


def marking_guide(question: Question) -> list[Block]:
    task = question.task
    if not isinstance(task, SentenceTask):
        return [text(f"Give the point for {task.answer()}, or anything equivalent.")]
    needed, barred = task.needed_and_barred()
    return [
        text(f"Give {question.points} points for the right idea with all of these, or 1 without:"),
        Bullets(tuple(map(text, needed))),
        text("Give 0 if the idea is absent, or the answer says that:"),
        Bullets(tuple(map(text, barred))),
        *solution(question),
    ]


class Pictures:
    """A quiz system strips inline SVG, so plots travel as files beside the text."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.files: dict[str, bytes] = {}

    def html(self, blocks: Iterable[Block]) -> str:
        runs = groupby(blocks, key=lambda block: isinstance(block, Plot))
        return "\n".join(
            "".join(self._image(plot) for plot in run if isinstance(plot, Plot))
            if are_plots
            else html_fragment(run, "latex")
            for are_plots, run in runs
        )

    def _image(self, plot: Plot) -> str:
        name = f"plot{len(self.files) + 1}.svg"
        self.files[name] = plot_svg(plot).encode()
        return f'<p><img src="{self.address}/{name}" alt="{html_text(plot.alt)}"></p>'


def _reading(exercise: Exercise, step: Step) -> list[Block]:
    shown = exercise.given_at(step)
    # Words about an exhibit make no sense without it.
    has_words = len(shown) == len(step.show) and (not step.question or step.question.points)
    words = exercise.words(step.text, step, conceal=True) if has_words else ""
    return [*paragraphs(words), *exhibit_blocks(exercise, step, shown)]


def _check_size(exercise: Exercise) -> None:
    for problem in exercise.problems.values():
        if problem.data and problem.data.n > MOST_ROWS_WORKED:
            raise InputError(
                f"{exercise.id} has {problem.data.n:,} rows, and a quiz can show at most "
                f"{MOST_ROWS_WORKED}. Use fewer rows, or give summary statistics."
            )
