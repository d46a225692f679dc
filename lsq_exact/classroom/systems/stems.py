"""The words of a quiz, whichever system it is for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.wording import counted
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.paper.layout import not_yet_in
from lsq_exact.pages.passages import exhibit_blocks, paragraphs
from lsq_exact.questions.question import Question
from lsq_exact.regression.working import MOST_ROWS_WORKED
from lsq_exact.render.document import Block, Bullets, Plot, text
from lsq_exact.render.escaping import html_text
from lsq_exact.render.html import html_fragment
from lsq_exact.render.svg import plot_svg

_DECIMALS_ONLY = text(
    "Type each number as a decimal, not as a fraction or a percentage. Keep all your calculator's "
    "digits as you work, and round only the answers."
)


@dataclass(frozen=True)
class Part:
    """A numbered question, with what must be read before it."""

    reading: tuple[Block, ...]
    question: Question


def story(exercise: Exercise) -> list[Block]:
    """The exercise's story, with nothing in it that gives an answer away."""
    return paragraphs(exercise.words(exercise.file.story, conceal=True))


def opening(exercise: Exercise) -> list[Block]:
    """What stands before the first question."""
    has_boxes = any(question.boxes for question in exercise.questions)
    return [*story(exercise), *[_DECIMALS_ONLY] * has_boxes]


def parts_of(exercise: Exercise) -> Iterator[Part]:
    """The questions. As on a worksheet, nothing is shown twice, and no answer is given away."""
    _check_size(exercise)
    shown: list[Block] = []
    reading: list[Block] = []
    for step in exercise.steps:
        reading += not_yet_in(shown, _reading(exercise, step))
        if step.question and step.question.number:
            yield Part(tuple(reading), step.question)
            reading = []


def how_to_answer(question: Question) -> str:
    """The precision that the question's numbers are wanted to, and how to type it."""
    if not question.boxes:
        return question.typing_note
    places = counted(question.boxes[0].places, "decimal place")
    return f"Answer to {str(question.precision) or places}. {question.typing_note}".strip()


def solution(question: Question) -> list[Block]:
    """The worked answer, to be shown afterwards."""
    return step_blocks(question.working())


def marking_guide(question: Question) -> Iterator[Block]:
    """What earns which points, for a teacher who marks the question in the quiz system."""
    for band in question.guide():
        yield text(f"{band.points} of {question.points}: {band.words}")
        yield from [Bullets(tuple(map(text, band.items)))] if band.items else ()
    yield from solution(question) if len(question.guide()) > 1 else ()


class Pictures:
    """A quiz system strips inline SVG, so plots travel as files beside the text."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.files: dict[str, bytes] = {}

    def html(self, blocks: Iterable[Block]) -> str:
        """The blocks as HTML. Each plot among them joins `files`."""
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
    has_words = len(shown) == len(step.show) and (not step.question or step.question.number)
    words = exercise.words(step.text, step, conceal=True) if has_words else ""
    # Nobody can plot on a screen's grid.
    exhibits = exhibit_blocks(exercise, step, [each for each in shown if each != "grid"])
    return [*paragraphs(words), *exhibits]


def _check_size(exercise: Exercise) -> None:
    for problem in exercise.problems.values():
        if problem.data and problem.data.n > MOST_ROWS_WORKED:
            raise InputError(
                f"{exercise.id} has {problem.data.n:,} rows, and a quiz can show at most "
                f"{MOST_ROWS_WORKED}. Use fewer rows, or give summary statistics."
            )
