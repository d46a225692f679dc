"""One step of a lesson, with all that its question needs kept beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lsq_exact.course.exercise import Exercise, Step
from lsq_exact.course.standard import MOST_ROWS_TYPED
from lsq_exact.exact.column import Column
from lsq_exact.exact.display import chain_of, result_forms
from lsq_exact.exact.rounding import terminating
from lsq_exact.exact.tree import Chain, references
from lsq_exact.exact.values import Real
from lsq_exact.lessons.known import Known
from lsq_exact.lessons.lesson import Lesson
from lsq_exact.pages.paper.layout import unprinted_data
from lsq_exact.pages.passages import before_question
from lsq_exact.questions.question import Question
from lsq_exact.regression import working
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.summary import Summary
from lsq_exact.render.document import Block, Span, text

# The exhibits that figures are read from. The first few hold results on the way to an answer.
_WORKING = ("sums_table", "residual_table", "anova")
_FIGURES = ("data", "output", *_WORKING, "normal_equations", "design_matrix")


def step_page(lesson: Lesson, step: Step) -> Iterator[Block]:
    """A step's reading matter, ending with the figures and results that its question needs."""
    exercise, known = lesson.exercise, Known.at(lesson, step)
    if not (known and step.question):
        yield from before_question(exercise, step)
        return
    needed = _needed(known, step.question)
    shown = sorted(step.show, key=lambda exhibit: bool(needed) and _has_figures(exhibit))
    wanting = not any(map(_has_figures, shown)) and _reads_the_source(known.problem, needed)
    if wanting and _source_is_short(known.problem):
        shown.append(_last_figures(exercise, step))
    yield from before_question(exercise, replace(step, show=tuple(shown)))
    in_view = any(map(_has_figures, shown))
    if wanting and not in_view:
        yield text("The table is too long to keep here. Ask for the data to see it.", tone="quiet")
    results = (n for n in needed if n not in known.problem.given or (n == "n" and not in_view))
    yield from results_found(known.problem, results)
    if not in_view:
        yield from _figure_to_explain(exercise, step, step.question)


def results_found(problem: Problem, names: Iterable[str]) -> Iterator[Block]:
    """Earlier results in one sentence, if there are any."""
    if spans := list[Span](span for name in names for span in (_result(problem, name), ", ")):
        yield text("You have ", *spans[:-1], ".", tone="quiet")


def _result(problem: Problem, name: str) -> Chain:
    """A quantity and its value, without the working."""
    worked = working.step(problem, name)
    if isinstance(value := problem.sheet[name], Real) and terminating(value) is None:
        headline = name in problem.quantities and problem.quantities[name].headline
        return chain_of([(worked.first, True), *result_forms(value, headline=headline)])
    return Chain(worked.first, worked.links[-1:])


def _needed(known: Known, question: Question) -> list[str]:
    """What the answer is worked from, less what the prompt or a table of working supplies."""
    if (formula := known.formula) is None:
        return []
    has_working = any(exhibit.startswith(_WORKING) for exhibit in known.step.show)
    needed = (name for name in known.needed_for(formula) if name not in question.stated)
    return [name for name in needed if not has_working or name in references(formula)]


def _figure_to_explain(exercise: Exercise, step: Step, question: Question) -> Iterator[Block]:
    """The value that a sentence is to be about, unless the step's own words have it."""
    figures = question.without_data()
    words = exercise.words(step.title + step.text, step) + question.prompt
    if (numbers := re.findall(r"\d+(?:\.\d+)?", figures)) and numbers[-1] not in words:
        yield text(figures, tone="quiet")


def _reads_the_source(problem: Problem, needed: Sequence[str]) -> bool:
    if isinstance(problem.source, Summary):
        return any(name in problem.source.statistics for name in needed)
    return any(isinstance(problem.given.get(name), Column) for name in needed)


def _source_is_short(problem: Problem) -> bool:
    """Very long data are shown by their sums."""
    return not problem.data or problem.data.n <= MOST_ROWS_TYPED or bool(unprinted_data(problem))


def _has_figures(exhibit: str) -> bool:
    return exhibit.startswith(_FIGURES)


def _last_figures(exercise: Exercise, step: Step) -> str:
    before = exercise.steps[: exercise.steps.index(step)]
    shown = (e for s in before if s.data_set == step.data_set for e in (*s.show, *s.show_after))
    return ["data", *filter(_has_figures, shown)][-1]
