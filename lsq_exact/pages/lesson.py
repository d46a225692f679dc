"""What a lesson shows at each moment."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.standard import MOST_ROWS_TYPED
from lsq_exact.exact.column import Column
from lsq_exact.exact.display import chain_of, operand_form, result_forms
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.tree import Chain, Node, references
from lsq_exact.exact.values import Real
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.marking.verdict import Verdict
from lsq_exact.pages.derivation import step_blocks
from lsq_exact.pages.figures import scatter_plot
from lsq_exact.pages.paper.layout import unprinted_data
from lsq_exact.pages.passages import before_question, option_blocks, paragraphs
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.render.document import (
    VERDICT_TONES,
    Block,
    Bullets,
    Curve,
    Heading,
    Span,
    Table,
    Text,
    Verbatim,
    maths,
    text,
)

# The exhibits that figures are read from. The first few hold results on the way to an answer.
_WORKING = ("sums_table", "residual_table", "anova")
_FIGURES = (
    "data",
    "output",
    *_WORKING,
    "normal_equations",
    "design_matrix",
)


@dataclass(frozen=True)
class Answered(Text):
    """An earlier answer shown again. `faults` are the characters of it that were at fault."""

    typed: str = ""
    faults: tuple[tuple[int, int], ...] = ()


def answered(question: Question, typed: str, judgement: Judgement) -> Answered:
    """What the student said at an earlier sitting."""
    said = choice.text if (choice := question.choices.get(typed.lower())) else typed
    return Answered((f"You answered: {said}",), "quiet", said, judgement.spans)


def opening(exercise: Exercise, in_shell: bool = False) -> list[Block]:
    """A lesson's title and story."""
    number = f"Exercise {exercise.id} · " if exercise.id.isdecimal() else ""
    how = (
        " Type “hint”, “why”, a question such as “what is a slope?”, or “help” for more." * in_shell
    )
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
    known, question = Known.at(lesson, step), step.question
    roots = known.needed_for(known.formula) if known and known.formula else []
    needed = [name for name in roots if question and name not in question.stated]
    if known and known.formula and any(each.startswith(_WORKING) for each in step.show):
        needed = [name for name in needed if name in references(known.formula)]
    shown = sorted(step.show, key=lambda exhibit: bool(needed) and _has_figures(exhibit))
    if known and not any(map(_has_figures, shown)) and _needs_figures(known, needed):
        shown.append(_last_figures(lesson.exercise, step))
    yield from before_question(lesson.exercise, replace(step, show=tuple(shown)))
    in_view = any(map(_has_figures, shown))
    if known and needed:
        results = (n for n in needed if n not in known.problem.given or (n == "n" and not in_view))
        yield from results_found(known.problem, results)
    elif question and not in_view:
        figures = question.without_data()
        words = lesson.exercise.words(step.title + step.text, step) + question.prompt
        if (numbers := re.findall(r"\d+(?:\.\d+)?", figures)) and numbers[-1] not in words:
            yield text(figures, tone="quiet")


def results_found(problem: Problem, names: Iterable[str]) -> Iterator[Block]:
    """Earlier results in one sentence, if there are any."""
    if spans := list[Span](span for name in names for span in (_result(problem, name), ", ")):
        yield text("You have ", *spans[:-1], ".", tone="quiet")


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


def _result(problem: Problem, name: str) -> Chain:
    """A quantity and its value, without the working."""
    worked = working.step(problem, name)
    if isinstance(value := problem.sheet[name], Real) and terminating(value) is None:
        headline = name in problem.quantities and problem.quantities[name].headline
        return chain_of([(worked.first, True), *result_forms(value, headline=headline)])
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


def rows_across(columns: Iterable[tuple[Node, Iterable[Real]]]) -> tuple[tuple[Span, ...], ...]:
    """Columns under their headings, each laid across as a table's row."""
    return tuple((name, *(operand_form(v, 2)[0] for v in values)) for name, values in columns)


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
    source, given = known.problem.source, known.problem.given
    if isinstance(source, Summary):
        return any(name in source.statistics for name in needed)
    is_short = source.n <= MOST_ROWS_TYPED or bool(unprinted_data(known.problem))
    return is_short and any(isinstance(given.get(n), Column) for n in needed)


def _last_figures(exercise: Exercise, step: Step) -> str:
    before = exercise.steps[: exercise.steps.index(step)]
    shown = (e for s in before if s.data_set == step.data_set for e in (*s.show, *s.show_after))
    return ["data", *filter(_has_figures, shown)][-1]


def _tried_line(problem: Problem, table: working.WorkTable) -> Iterator[Block]:
    """The student's line among the points, and its misses."""
    x, _, heights, *_ = table.columns
    ends = sorted(zip(x, heights, strict=True))
    plot = scatter_plot(problem, with_line=False)
    plot = replace(plot, title="Your line", curves=(Curve((ends[0], ends[-1])),))
    yield replace(plot, movable="line") if problem.model.is_line else plot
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


def _trouble(record: Record) -> str:
    return (
        "right in the end" if record.right_answer is not None
        else "partly right" if record.points
        else "not solved" if record.tries
        else "skipped"
    )  # fmt: skip
