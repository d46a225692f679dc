"""From a step as its file gives it to the question that it asks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from lsq_exact.course.exercise import filled
from lsq_exact.course.schema import StepEntry
from lsq_exact.course.standard import SENTENCE_SUBJECTS, quantity_prompt
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.values import Undefined
from lsq_exact.exact.wording import clipped
from lsq_exact.marking.algebra import questions as algebra
from lsq_exact.marking.normal_equation import in_letters
from lsq_exact.prose.context import Design
from lsq_exact.questions.formulas import Formula, fit_of, read_formula
from lsq_exact.questions.interpretation import context_of
from lsq_exact.questions.other_models import model_task, rungs_of
from lsq_exact.questions.question import MOST_TRIES, Question, Task
from lsq_exact.questions.tasks import (
    SENTENCE_POINTS,
    AlgebraTask,
    Choice,
    ChoiceTask,
    EquationTask,
    ExploreTask,
    QuantityTask,
    SentenceTask,
)
from lsq_exact.questions.value_tasks import FormulaTask, Mistake, ValueTask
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


# A question, and the title that its step gets if the author gives none.
Asked = tuple[Question, str]


def question_of(entry: StepEntry, subject: Subject) -> Asked | None:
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
    question, title = _BUILDERS[kinds[0]](entry, subject)
    if not (entry.prompt or question.prompt):
        raise InputError('it needs a prompt. Add prompt = "…".')
    return replace(
        question,
        task=_with_mistakes(question.task, entry, subject),
        id=entry.id or question.id,
        prompt=subject.words(entry.prompt or question.prompt),
        own_hints=tuple(map(subject.words, entry.hints)),
    ), title


def _with_mistakes(task: Task, entry: StepEntry, subject: Subject) -> Task:
    if not entry.mistakes:
        return task
    if not isinstance(task, ValueTask):
        raise InputError("mistakes go with a formula or another model only. Remove them.")
    mistakes = (
        Mistake(subject.formula(each.formula).value(), subject.words(each.why), each.reveals)
        for each in entry.mistakes
    )
    return replace(task, mistakes=tuple(mistakes))


def _quantity(entry: StepEntry, subject: Subject) -> Asked:
    if isinstance(subject.fit, ModelFit):
        return _model_quantity(entry.ask, subject.fit, subject.notation)
    problem, name = subject.problem, subject.notation.quantity_named(entry.ask)
    if name != "line" and isinstance(value := problem.sheet[name], Undefined):
        needs_x = problem.at is None and name not in problem and problem.data
        reason = "there is no x to predict at. Add predict = …" if needs_x else value.reason
        raise InputError(f"{name} cannot be asked: {reason}.")
    title = "The line" if name == "line" else QUANTITIES[name].title
    return Question(name, quantity_prompt(name), QuantityTask(problem, name)), title


def _model_quantity(name: str, fit: ModelFit, notation: Notation) -> Asked:
    task = model_task(fit, name, notation)
    if name in QUANTITIES:
        return Question(name, quantity_prompt(name), task), QUANTITIES[name].title
    letter = show(task.worked[-1].lines[-1].first)
    return Question(name, f"Find the coefficient {letter}.", task), "A coefficient"


def _formula(entry: StepEntry, subject: Subject) -> Asked:
    problem = subject.problem
    formula = subject.formula(entry.formula)
    value, chain = formula.value(), formula.worked(subject.notation)
    name = entry.id or "value"
    working = (Explained(name, "", (chain,)),)
    parts = name, value, working, rungs_of(chain)
    # The student's earlier values are the straight line's, so they carry to no other model.
    task = FormulaTask(*parts, problem, formula) if subject.model.is_line else ValueTask(*parts)
    return Question("value", "", task), "Work it out"


def _equation(entry: StepEntry, subject: Subject) -> Asked:
    assert entry.equation
    subject.problem.real("sum_xy")
    letters = show(in_letters(subject.problem, entry.equation))
    prompt = f"Put this data's numbers into {letters}, and give the equation."
    title = f"The {'first' if entry.equation == 'intercept' else 'second'} normal equation"
    task = EquationTask(subject.problem, entry.equation)
    return Question(f"equation_{entry.equation}", prompt, task), title


def _algebra(entry: StepEntry, subject: Subject) -> Asked:
    if entry.algebra not in algebra.TARGETS:
        raise InputError(f"algebra must be one of {', '.join(algebra.TARGETS)}.")
    prompt = algebra.algebra_prompt(entry.algebra, subject.notation)
    return Question(entry.algebra, prompt, AlgebraTask(entry.algebra, subject.notation)), "Algebra"


def _sentence(entry: StepEntry, subject: Subject) -> Asked:
    kind = entry.interpret
    assert kind
    if entry.waive:
        from lsq_exact.prose.rubric import rubric

        if not set(entry.waive) <= set(rubric(kind).elements):
            raise InputError(f"waive may hold only {', '.join(rubric(kind).elements)}.")
    for variable in (subject.problem.x_variable, subject.problem.y_variable):
        if len(variable.label) > _LONGEST_LABEL:
            raise InputError(
                f"the name {clipped(variable.label, 40)!r} is too long to use in a sentence. "
                f"Give a name and unit of up to {_LONGEST_LABEL} characters."
            )
    context = context_of(subject.problem, kind, subject.design, frozenset(entry.waive))
    topic = SENTENCE_SUBJECTS[kind]
    prompt = f"In one sentence, say what {topic} tells you about {{x}} and {{y}}."
    question = Question(
        f"interpret_{kind}", prompt, SentenceTask(subject.problem, kind, context), SENTENCE_POINTS
    )
    return question, f"Say what {topic} means"


def _choice(entry: StepEntry, subject: Subject) -> Asked:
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
    return Question("choice", "", ChoiceTask(choices), tries=tries), "Choose"


def _explore(entry: StepEntry, subject: Subject) -> Asked:
    subject.problem.column("x")
    prompt = "Try any line, such as y = 1 + 2x, and see its {sse:symbol}."
    return Question(
        "explore", prompt, ExploreTask(subject.problem), 0, MOST_LINES_EXPLORED
    ), "Try a line"


_BUILDERS: dict[str, Callable[[StepEntry, Subject], Asked]] = {
    "ask": _quantity,
    "formula": _formula,
    "equation": _equation,
    "algebra": _algebra,
    "interpret": _sentence,
    "choices": _choice,
    "explore": _explore,
}
