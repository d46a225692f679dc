"""From a step as its file gives it to the question that it asks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from lsq_exact.course.exercise import filled
from lsq_exact.course.schema import StepEntry
from lsq_exact.course.standard import quantity_prompt
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.values import Undefined
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.algebra import questions as algebra
from lsq_exact.marking.normal_equation import in_letters
from lsq_exact.prose.context import Design
from lsq_exact.prose.rubric import rubric
from lsq_exact.questions.algebra import AlgebraQuestion
from lsq_exact.questions.boxes import WrongAnswer
from lsq_exact.questions.choice import ChoiceQuestion
from lsq_exact.questions.essay import Essay
from lsq_exact.questions.exploration import Exploration
from lsq_exact.questions.formulas import Formula, fit_of, read_formula
from lsq_exact.questions.interpretation import context_of
from lsq_exact.questions.normal_equation import NormalEquationQuestion
from lsq_exact.questions.other_models import model_task, rungs_of
from lsq_exact.questions.quantity import QuantityQuestion
from lsq_exact.questions.question import MOST_TRIES, Choice, Question
from lsq_exact.questions.sentence import SENTENCE_POINTS, SentenceQuestion
from lsq_exact.questions.value import ValueQuestion
from lsq_exact.regression.linear_model import Fit, ModelFit
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.symbolic.steps import Explained

MOST_LINES_EXPLORED = 8
MOST_OFFERED = 8
_LONGEST_LABEL = 500
_ONLY_FOR_THE_LINE = ("equation", "algebra", "interpret", "explore")


@dataclass(frozen=True)
class Subject:
    """What a step's question is about."""

    data: Problem | None
    model: Model
    fits: Mapping[str, Fit]
    notation: Notation
    design: Design

    @property
    def problem(self) -> Problem:
        if self.data is None:
            raise InputError("this question needs data. Give x and y values, or a summary.")
        return self.data

    @property
    def fit(self) -> Fit:
        return fit_of(self.problem, self.model)

    def formula(self, text: str) -> Formula:
        return read_formula(text, self.fit, self.fits)

    def words(self, template: str) -> str:
        return filled(template, self.data and self.fit, self.fits, self.notation)


def question_of(entry: StepEntry, subject: Subject) -> Question | None:
    kinds = [kind for kind in _BUILDERS if getattr(entry, kind)]
    if len(kinds) > 1:
        raise InputError(f"it has both {kinds[0]} and {kinds[1]}. Give each a step of its own.")
    if not kinds:
        if entry.prompt or not (entry.text or entry.show):
            raise InputError(f"it asks nothing. Add text, or one of {', '.join(_BUILDERS)}.")
        return None
    if kinds[0] in _ONLY_FOR_THE_LINE and not subject.model.is_line:
        raise InputError(
            f"{kinds[0]} is for a straight line with an intercept. Use ask or formula."
        )
    question = _BUILDERS[kinds[0]](entry, subject)
    if not (entry.prompt or question.prompt):
        raise InputError('it needs a prompt. Add prompt = "…".')
    return replace(
        _with_mistakes(question, entry, subject),
        data_set=entry.data,
        points=question.points if entry.points is None else entry.points,
        id=entry.id or question.id,
        prompt=subject.words(entry.prompt or question.prompt),
        own_hints=tuple(map(subject.words, entry.hints)),
    )


def _with_mistakes(task: Question, entry: StepEntry, subject: Subject) -> Question:
    if not entry.mistakes:
        return task
    if not isinstance(task, ValueQuestion):
        raise InputError("mistakes go with a formula or another model only. Remove them.")
    mistakes = (
        WrongAnswer(subject.formula(each.formula).value(), subject.words(each.why), each.reveals)
        for each in entry.mistakes
    )
    return replace(task, mistakes=tuple(mistakes))


def _quantity(entry: StepEntry, subject: Subject) -> Question:
    if isinstance(subject.fit, ModelFit):
        return _model_quantity(entry.ask, subject.fit, subject.notation)
    problem, name = subject.problem, subject.notation.quantity_named(entry.ask)
    if name != "line" and isinstance(value := problem.sheet[name], Undefined):
        needs_x = problem.at is None and name not in problem and problem.data
        reason = "there is no x to predict at. Add predict = …" if needs_x else value.reason
        raise InputError(f"{name} cannot be asked: {reason}.")
    title = "The line" if name == "line" else QUANTITIES[name].title
    return QuantityQuestion(problem, name, id=name, title=title, prompt=quantity_prompt(name))


def _model_quantity(name: str, fit: ModelFit, notation: Notation) -> Question:
    task = model_task(fit, name, notation)
    if name in QUANTITIES:
        return replace(task, prompt=quantity_prompt(name))
    letter = show(task.worked[-1].lines[-1].first)
    return replace(task, prompt=f"Find the coefficient {letter}.")


def _formula(entry: StepEntry, subject: Subject) -> Question:
    formula = subject.formula(entry.formula)
    value, chain = formula.value(), formula.worked(subject.notation)
    name = entry.id or "value"
    working = (Explained(name, "", (chain,)),)
    parts = value, working, rungs_of(chain)
    # The student's earlier values are the straight line's, so they carry to no other model.
    return ValueQuestion(
        *parts, formula if subject.model.is_line else None, id="value", title="Work it out"
    )


def _equation(entry: StepEntry, subject: Subject) -> Question:
    assert entry.equation
    subject.problem.real("sum_xy")
    letters = show(in_letters(subject.problem, entry.equation))
    prompt = f"Put this data's numbers into {letters}, and give the equation."
    title = f"The {'first' if entry.equation == 'intercept' else 'second'} normal equation"
    return NormalEquationQuestion(
        subject.problem, entry.equation, id=f"equation_{entry.equation}", title=title, prompt=prompt
    )


def _algebra(entry: StepEntry, subject: Subject) -> Question:
    if entry.algebra not in algebra.TARGETS:
        raise InputError(f"algebra must be one of {', '.join(algebra.TARGETS)}.")
    prompt = algebra.algebra_prompt(entry.algebra, subject.notation)
    return AlgebraQuestion(
        entry.algebra, subject.notation, id=entry.algebra, title="Algebra", prompt=prompt
    )


def _sentence(entry: StepEntry, subject: Subject) -> Question:
    kind = entry.interpret
    assert kind
    if not set(entry.waive) <= set(rubric(kind).elements):
        raise InputError(f"waive may hold only {', '.join(rubric(kind).elements)}.")
    for variable in (subject.problem.x_variable, subject.problem.y_variable):
        if len(variable.label) > _LONGEST_LABEL:
            raise InputError(
                f"the name {clipped(variable.label, 40)!r} is too long to use in a sentence. "
                f"Give a name and unit of up to {_LONGEST_LABEL} characters."
            )
    context = context_of(subject.problem, kind, subject.design, frozenset(entry.waive))
    topic = rubric(kind).subject
    prompt = rubric(kind).prompt
    return SentenceQuestion(
        subject.problem,
        kind,
        context,
        id=f"interpret_{kind}",
        title=f"Say what {topic} means",
        prompt=prompt,
        points=SENTENCE_POINTS,
    )


def _choice(entry: StepEntry, subject: Subject) -> Question:
    if not 2 <= len(entry.choices) <= MOST_OFFERED or sum(c.right for c in entry.choices) != 1:
        raise InputError(
            f"give 2 to {MOST_OFFERED} choices, exactly one of them with right = true."
        )
    choices = tuple(
        Choice(subject.words(c.text), subject.words(c.why), c.right, c.reveals)
        for c in entry.choices
    )
    if len({choice.text for choice in choices}) < len(choices):
        raise InputError("two of its choices are the same. Reword one.")
    # The last option left is no longer a choice.
    tries = min(MOST_TRIES, len(choices) - 1)
    return ChoiceQuestion(choices, id="choice", title="Choose", tries=tries)


def _explore(entry: StepEntry, subject: Subject) -> Question:
    subject.problem.column("x")
    prompt = "Try any line, such as y = 1 + 2x, and see its {sse:symbol}."
    return Exploration(
        subject.problem,
        id="explore",
        title="Try a line",
        prompt=prompt,
        points=0,
        tries=MOST_LINES_EXPLORED,
    )


_BUILDERS: dict[str, Callable[[StepEntry, Subject], Question]] = {
    "ask": _quantity,
    "formula": _formula,
    "equation": _equation,
    "algebra": _algebra,
    "interpret": _sentence,
    "choices": _choice,
    "explore": _explore,
    "essay": lambda entry, subject: Essay(
        subject.words(entry.answer), id="essay", title="In your own words"
    ),
}
