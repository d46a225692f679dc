"""The tables to mark from: final answers by variant, marking guides, and what slips give."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil

from lsq_exact.course.exercise import Exercise
from lsq_exact.exact.display import is_all_exact, short_exact, writing_numbers
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief, plain, round_at
from lsq_exact.exact.values import Real
from lsq_exact.pages.paper.layout import label_of
from lsq_exact.pages.paper.papers import Paper, variant_code
from lsq_exact.questions.question import Question
from lsq_exact.render.characters import width
from lsq_exact.render.document import Block, Heading, Table, text

_MOST_SLIPS, _MOST_SLIPS_EACH = 10, 3
_CHIEF_ANSWERS = ("slope", "intercept", "r2")
_MOST_NUMBERS_IN_A_CELL = 4
# In characters. The type is set smaller to fit the grid, and a longer label wraps.
_WIDEST_GRID, _LONGEST_LABEL, _BETWEEN_COLUMNS = 150, 20, 3
_GRID_NOTE = "The columns are the questions, by number. Lists and written answers are in the keys."

Row = tuple[str, ...]


def answer_grids(papers: Sequence[Paper], digits: int) -> Iterator[Block]:
    """A grid of final answers for each exercise, with a row for each variant or student."""
    grids: dict[tuple[str, Row, Row], list[Row]] = defaultdict(list)
    for paper in papers:
        for exercise in paper.exercises:
            student = {"Student": paper.student} if papers[0].student else {}
            whose = student | {"Variant": variant_code(exercise)}
            with writing_numbers(exercise.settings.numbers):
                answers = dict(_final_answers(exercise, digits))
            rows = grids[exercise.title, tuple(whose), tuple(answers)]
            if (row := (*whose.values(), *answers.values())) not in rows:
                rows.append(row)
    yield from (Heading("Final answers", 1), text(_GRID_NOTE, tone="quiet"))
    for (title, labels, questions), rows in grids.items():
        if questions:
            yield Heading(title, 3)
            yield from _in_parts([(*labels, *questions), *rows], len(labels))


def guide_table(question: Question) -> Table | None:
    """What earns each number of points, if the answer is not simply right or wrong."""
    rows = tuple(
        (str(band.points), f"{band.words} {'; '.join(band.items)}." if band.items else band.words)
        for band in (question.guide() if question.form == "essay" else ())
    )
    return Table(("Points", "The answer"), rows, align="ll") if len(rows) > 1 else None


def slips_table(exercise: Exercise, digits: int) -> Table | None:
    """The wrong answers that the usual slips give, in the order of the questions."""
    slips = sorted(islice(_slips(exercise, digits), _MOST_SLIPS), key=lambda slip: slip[0])
    header = ("Question", "They wrote", "What to tell them")
    return Table(header, tuple(row for _, row in slips), align="lll") if slips else None


def as_asked(question: Question, digits: int) -> str:
    """The numbers of an answer, to the precision that its question asks for, if it asks for any."""

    def written(value: Real) -> str:
        if (place := question.precision.last_place(value)) is not None:
            return plain(round_at(value, place)).replace("-", "−")
        exact = short_exact(value) if is_all_exact() else None
        return show(exact) if exact else brief(value, digits)

    return ", ".join(written(box.value) for box in question.boxes)


def _slips(exercise: Exercise, digits: int) -> Iterator[tuple[int, Row]]:
    """With their questions' places. The chief answers come first, and no kind comes twice."""
    asked = [(at, q) for at, q in enumerate(exercise.questions) if q.number and len(q.boxes) == 1]
    seen: set[str] = set()
    for place, question in sorted(asked, key=lambda pair: _found(pair[1]) not in _CHIEF_ANSWERS):
        fresh = (slip for slip in question.wrong_answers() if (slip.key or slip.why) not in seen)
        for slip in islice(fresh, _MOST_SLIPS_EACH):
            seen.add(slip.key or slip.why)
            yield place, (_heading(question), brief(slip.value, digits), slip.why)


def _final_answers(exercise: Exercise, digits: int) -> Iterator[tuple[str, str]]:
    """An equation is left out if its coefficients have columns of their own."""
    asked = [question for question in exercise.questions if question.number]
    found = {(question.data_set, _found(question)) for question in asked}
    for question in asked:
        parts = question.finds[0].parts(question.finds[1]) if question.finds else ()
        pieces = {(question.data_set, part) for part in parts}
        if len(question.boxes) > _MOST_NUMBERS_IN_A_CELL or (len(pieces) > 1 and pieces <= found):
            continue
        if answer := as_asked(question, digits) or question.final_answer(digits):
            yield _heading(question), answer


def _found(question: Question) -> str:
    return question.finds[1] if question.finds else ""


def _heading(question: Question) -> str:
    return f"{label_of(question)} {question.symbol}".strip()


def _in_parts(rows: Sequence[Row], labels: int) -> Iterator[Table]:
    """A wide table as even parts, each with the columns that label its rows."""
    widths = [max(map(width, column)) + _BETWEEN_COLUMNS for column in zip(*rows, strict=True)]
    room = _WIDEST_GRID - sum(min(each, _LONGEST_LABEL) for each in widths[:labels])
    each = ceil(len(widths[labels:]) / ceil(sum(widths[labels:]) / room))
    for first in range(labels, len(widths), each):
        header, *body = ((*row[:labels], *row[first : first + each]) for row in rows)
        yield Table(header, tuple(body), align="l" * labels)
