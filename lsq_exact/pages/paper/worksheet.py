"""The worksheet: the questions, with empty tables and room to work, and none of the answers."""

from collections.abc import Iterator, Sequence

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.wording import counted
from lsq_exact.pages.figures import work_table
from lsq_exact.pages.paper.layout import (
    Item,
    bound,
    data_blocks,
    exercise_json,
    heading_of,
    items_of,
    not_yet_in,
)
from lsq_exact.pages.passages import exhibit_blocks, option_blocks, paragraphs
from lsq_exact.questions.question import Question
from lsq_exact.questions.tasks import ChoiceTask, QuantityTask, SentenceTask
from lsq_exact.render.document import Blank, Block, Document, Numbered, Text, text

_MOST_ROWS_TO_FILL_IN = 24
_MOST_LINES_OF_ROOM = 6
_LINES_FOR_OTHER_WORK = 2
_INSTRUCTIONS = "Show your working. Give exact answers, or round to four significant digits."


def worksheet_document(exercises: Sequence[Exercise]) -> Document:
    title = exercises[0].title if len(exercises) == 1 else "Worksheets"
    return bound(title, [list(_sheet(exercise)) for exercise in exercises])


def worksheet_json(exercises: Sequence[Exercise]) -> dict[str, object]:
    def asked(question: Question) -> dict[str, object]:
        choices = question.task.lettered if isinstance(question.task, ChoiceTask) else {}
        texts = {"choices": {letter: c.text for letter, c in choices.items()}} if choices else {}
        return {"id": question.id, "prompt": question.prompt, "points": question.points, **texts}

    return {
        "exercises": [
            exercise_json(exercise) | {"questions": list(map(asked, exercise.questions))}
            for exercise in exercises
        ]
    }


def _sheet(exercise: Exercise) -> Iterator[Block]:
    yield heading_of(exercise)
    yield Blank("Name")
    yield text(f"{_INSTRUCTIONS} Out of {counted(exercise.out_of, 'point')}.", tone="quiet")
    yield from paragraphs(exercise.words(exercise.file.story, conceal=True))
    printed: list[Block] = []
    for item in items_of(exercise):
        yield from _item(exercise, item, printed)


def _item(exercise: Exercise, item: Item, printed: list[Block]) -> Iterator[Block]:
    """Words that introduce a table or a plot stand before it. Others open the question."""
    step, question = item.step, item.step.question
    given = not_yet_in(printed, _given(exercise, step))
    words = exercise.words(step.text, step, conceal=True).strip()
    if question and item.number:
        yield from [*paragraphs(words), *given] if given else ()
        yield _question(item, question, "" if given else words)
    else:
        is_whole = not question and len(exercise.given_at(step)) == len(step.show)
        yield from [*paragraphs(words), *given] if is_whole else given


def _given(exercise: Exercise, step: Step) -> Iterator[Block]:
    for exhibit in exercise.given_at(step):
        if exhibit == "data" and step.problem:
            yield from data_blocks(step.problem)
        else:
            yield from exhibit_blocks(exercise, step, [exhibit])


def _question(item: Item, question: Question, opening: str) -> Numbered:
    first, *rest = paragraphs(f"{opening} {question.prompt}") or [text()]
    assert isinstance(first, Text)
    blocks = (*rest, *option_blocks(question), *_empty_tables(item), *_room(item, question))
    return Numbered(f"{item.number}.", first, blocks, counted(question.points, "point"))


def _empty_tables(item: Item) -> list[Block]:
    problem = item.step.problem
    if not (problem and problem.data and problem.data.n <= _MOST_ROWS_TO_FILL_IN):
        return []
    return [work_table(make(problem), blank=True) for make in item.tables]


def _room(item: Item, question: Question) -> list[Block]:
    if isinstance(question.task, ChoiceTask):
        return []
    if isinstance(question.task, SentenceTask):
        return [Blank(" ")] * 3
    return [Blank(lines=_lines_to_work_in(item, question)), Blank("Answer")]


def _lines_to_work_in(item: Item, question: Question) -> int:
    if not isinstance(question.task, QuantityTask):
        return _LINES_FOR_OTHER_WORK
    return min(1 + len(item.leading_up), _MOST_LINES_OF_ROOM)
