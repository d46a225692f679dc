"""Judges several answers to one exercise together, so that an error is carried forward."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.marking.carrying import Earlier
from lsq_exact.marking.marker import as_printed, mark_work
from lsq_exact.questions.interpretation import quantity_of
from lsq_exact.questions.question import Judgement, Question
from lsq_exact.questions.tasks import QuantityTask, SentenceTask
from lsq_exact.questions.value_tasks import FormulaTask
from lsq_exact.regression.problem import Problem

# These depend on the x predicted at, so they do not carry over to another prediction.
_AT_ONE_X = ("prediction", "se_mean", "se_new")


def judge_answers(
    answers: Mapping[Question, str], revealed: Iterable[Question] = ()
) -> dict[Question, Judgement]:
    """`revealed` are questions whose worked step the student has seen, rounded figures and all."""
    judgements: dict[Question, Judgement] = {}
    earlier = _printed(revealed)
    for problem, page in _pages(answers):
        data = id(problem.source)
        work = mark_work(problem, {name: answers[q] for name, q in page.items()}, earlier[data])
        judgements |= {page[mark.quantity]: Judgement.of(mark) for mark in work.marks}
        earlier[data] = {k: v for k, v in work.earlier.items() if k not in _AT_ONE_X}
    for question, typed in answers.items():
        if isinstance(task := question.task, SentenceTask):
            judgements[question] = _sentence(task, typed, earlier[id(task.problem.source)])
        elif isinstance(task, FormulaTask):
            judgements[question] = task.judge(typed, earlier[id(task.problem.source)])
        elif question not in judgements:
            judgements[question] = task.judge(typed)
    return {question: judgements[question] for question in answers}


def _pages(questions: Iterable[Question]) -> list[tuple[Problem, dict[str, Question]]]:
    """The numerical questions, grouped by problem. A quantity asked again starts a new page."""
    pages: list[tuple[Problem, dict[str, Question]]] = []
    for question in questions:
        if isinstance(task := question.task, QuantityTask):
            page = next((p for of, p in pages if of is task.problem and task.name not in p), None)
            if page is None:
                pages.append((task.problem, page := {}))
            page[task.name] = question
    return pages


def _printed(revealed: Iterable[Question]) -> dict[int, Earlier]:
    earlier: dict[int, Earlier] = defaultdict(dict)
    for problem, page in _pages(revealed):
        earlier[id(problem.source)] = {**earlier[id(problem.source)], **as_printed(problem, page)}
    return earlier


def _sentence(task: SentenceTask, typed: str, earlier: Earlier) -> Judgement:
    """A sound sentence about the student's own wrong value has already paid for that value."""
    judgement = task.judge(typed)
    for own in earlier.get(quantity_of(task.kind), ()):
        typed_by_them = any(source.as_typed for source in own.sources)
        if judgement.verdict == "wrong" and typed_by_them and isinstance(own.value, Real):
            context = replace(task.context, value=to_fraction(own.value), facts=None)
            carried = replace(task, context=context).judge(typed)
            if carried.points:
                message = f"{carried.message} It is judged on your own value."
                return replace(carried, message=message, remedy=judgement.remedy)
    return judgement
