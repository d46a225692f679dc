"""The worksheet: the questions, with empty tables and room to work, and none of the answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.exact.wording import counted
from lsq_exact.pages.figures import work_table
from lsq_exact.pages.paper.layout import Item, data_blocks, items_of, label_of, not_yet_in
from lsq_exact.pages.paper.papers import Paper, Stationery, exercise_json, headings, variant_code
from lsq_exact.pages.passages import exhibit_blocks, option_blocks, paragraphs
from lsq_exact.questions.question import Question
from lsq_exact.render.document import Blank, Block, Document, Numbered, Text, text

_MOST_ROWS_TO_FILL_IN = 24
_MOST_LINES_OF_ROOM = 6
_MOST_BOXES_ON_A_SHORT_LINE = 3
_ANY_PRECISION = "Answer exactly, or to 3 or 4 significant figures"


def worksheet_document(papers: Sequence[Paper], stationery: Stationery) -> Document:
    """A worksheet for each paper."""
    title = papers[0].exercises[0].title if len(papers) == 1 else "Worksheets"
    return stationery.bound(title, (_sheet(paper, stationery.setup.compact) for paper in papers))


def worksheet_json(papers: Sequence[Paper]) -> dict[str, object]:
    """The questions of each paper's exercises, and whose they are."""

    def asked(question: Question) -> dict[str, object]:
        stated = {
            "precision": str(question.precision),
            "choices": {choice.letter: choice.text for choice in question.choices},
        }
        always = {"id": question.id, "prompt": question.prompt, "points": question.points}
        return always | {name: value for name, value in stated.items() if value}

    def sheet(exercise: Exercise, student: str) -> Mapping[str, object]:
        named = {"student": student} if student else {}
        return {**named, **exercise_json(exercise), "questions": [*map(asked, exercise.questions)]}

    return {"exercises": [sheet(each, p.student) for p in papers for each in p.exercises]}


def _sheet(paper: Paper, compact: bool) -> Iterator[Block]:
    name = [text(f"Name: {paper.student}", tone="strong") if paper.student else Blank("Name")]
    if len(paper.exercises) > 1:
        total = counted(sum(exercise.out_of for exercise in paper.exercises), "point")
        yield from (name.pop(), text(f"This paper is out of {total} in all.", tone="quiet"))
    for exercise, heading in zip(paper.exercises, headings(paper), strict=True):
        yield from (heading, *name, text(_instructions(exercise, compact), tone="quiet"))
        yield from paragraphs(exercise.words(exercise.file.story, conceal=True))
        printed: list[Block] = []
        for item in items_of(exercise):
            yield from _item(exercise, item, printed, compact)


def _instructions(exercise: Exercise, compact: bool) -> str:
    usual = _usual_precision(exercise)
    rounding = f"Give answers to {usual}" if usual else _ANY_PRECISION
    if any(str(question.precision) not in ("", usual) for question in exercise.questions):
        rounding += " unless a question says otherwise"
    working = "Work on other paper" if compact else "Show your working"
    out_of = counted(exercise.out_of, "point")
    return f"Sheet {variant_code(exercise)}, out of {out_of}. {working}. {rounding}."


def _usual_precision(exercise: Exercise) -> str:
    """The precision that most numerical questions ask for, if they all ask for one."""
    asked = [str(q.precision) for q in exercise.questions if q.number and q.is_rounded]
    return max(asked, key=asked.count) if asked and all(asked) else ""


def _item(exercise: Exercise, item: Item, printed: list[Block], compact: bool) -> Iterator[Block]:
    """Words that introduce a table or a plot stand before it. Others open the question."""
    step, question = item.step, item.question
    grids = list(exhibit_blocks(exercise, step, {"grid"} & {*step.show}))
    given = not_yet_in(printed, _given(exercise, step))
    words = exercise.words(step.text, step, conceal=True).strip()
    if not question:
        is_whole = not step.question and len(exercise.given_at(step)) == len(step.show)
        yield from [*paragraphs(words if is_whole else ""), *given, *grids]
        return
    yield from [*paragraphs(words), *given] if given else ()
    own = "" if (own := str(question.precision)) == _usual_precision(exercise) else own
    prompt = f"{'' if given else words} {question.prompt} {own and f'Give it to {own}.'}"
    first, *rest = paragraphs(prompt) or [text()]
    assert isinstance(first, Text)
    asked = (*rest, *option_blocks(question), *grids)
    numbered = Numbered(label_of(question), first, asked, counted(question.points, "point"))
    yield (
        _with_little_room(numbered, item, question)
        if compact
        else _with_room(numbered, item, question)
    )


def _given(exercise: Exercise, step: Step) -> Iterator[Block]:
    """Points that the student is to plot on a grid are not plotted for them."""
    to_plot = any("grid" in each.show for each in exercise.steps if each.data_set == step.data_set)
    for exhibit in exercise.given_at(step):
        if exhibit == "data" and step.problem:
            yield from data_blocks(step.problem)
        elif exhibit != "grid" and not (to_plot and exhibit == "scatter"):
            yield from exhibit_blocks(exercise, step, [exhibit])


def _with_room(numbered: Numbered, item: Item, question: Question) -> Numbered:
    problem, room = item.step.problem, list[Block]()
    if problem and problem.data and problem.data.n <= _MOST_ROWS_TO_FILL_IN:
        room += [work_table(make(problem), blank=True) for make in item.tables]
    if question.is_conceptual:
        room += [Blank(" ")] * _ruled_lines(item, question)
    else:
        lines = 1 + len(item.leading_up) if question.finds else question.lines
        room += [Blank(lines=min(lines, _MOST_LINES_OF_ROOM)), Blank("Answer")]
    return replace(numbered, blocks=(*numbered.blocks, *room))


def _with_little_room(numbered: Numbered, item: Item, question: Question) -> Numbered:
    """Room for the answer alone."""
    if 0 < len(question.boxes) <= _MOST_BOXES_ON_A_SHORT_LINE and not numbered.blocks:
        return replace(numbered, answer_line=True)
    lines = max(_ruled_lines(item, question) - 1, 0) if question.is_conceptual else 1
    return replace(numbered, blocks=(*numbered.blocks, *[Blank(" ")] * lines))


def _ruled_lines(item: Item, question: Question) -> int:
    return question.lines // 2 if "grid" in item.step.show else question.lines
