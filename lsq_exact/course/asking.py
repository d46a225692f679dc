"""From a step as its file gives it to the question that it asks."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from lsq_exact.course.interpretation import Design, context_of
from lsq_exact.course.questions import MOST_TRIES, Question
from lsq_exact.course.schema import StepEntry
from lsq_exact.course.standard import SENTENCE_SUBJECTS, quantity_prompt
from lsq_exact.course.tasks import (
    SENTENCE_POINTS,
    AlgebraTask,
    Choice,
    ChoiceTask,
    EquationTask,
    ExploreTask,
    QuantityTask,
    SentenceTask,
    ValueTask,
)
from lsq_exact.exact.column import Column
from lsq_exact.exact.display import stated
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.grammar import parse
from lsq_exact.exact.numbers import Undefined
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Symbol
from lsq_exact.marking import algebra
from lsq_exact.marking.normal_equation import in_letters
from lsq_exact.regression.linear_model import coefficient_symbols, fit_model
from lsq_exact.regression.model import Model
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import QUANTITIES
from lsq_exact.regression.working import worked

MOST_LINES_EXPLORED = 8
MOST_CHOICES = 8


@dataclass(frozen=True)
class Setting:
    """What a step's question is about. `words` fills in a template."""

    data: Problem | None
    model: Model
    notation: Notation
    design: Design
    words: Callable[[str], str]

    @property
    def problem(self) -> Problem:
        if self.data is None:
            raise InputError("this question needs data. Give x and y values, or a summary.")
        return self.data


# A question, and the title that its step gets if the author gives none.
Asked = tuple[Question, str]


def question_of(entry: StepEntry, setting: Setting) -> Asked | None:
    kinds = [kind for kind in _BUILDERS if getattr(entry, kind)]
    if len(kinds) > 1:
        raise InputError(f"it has both {kinds[0]} and {kinds[1]}. Give each a step of its own.")
    if not kinds:
        if entry.prompt or not (entry.text or entry.show):
            raise InputError(f"it asks nothing. Add text, or one of {', '.join(_BUILDERS)}.")
        return None
    question, title = _BUILDERS[kinds[0]](entry, setting)
    if not (entry.prompt or question.prompt):
        raise InputError('it needs a prompt. Add prompt = "…".')
    return replace(
        question,
        id=entry.id or question.id,
        prompt=setting.words(entry.prompt or question.prompt),
        own_hints=tuple(map(setting.words, entry.hints)),
    ), title


def _quantity(entry: StepEntry, setting: Setting) -> Asked:
    if not setting.model.is_line:
        return _model_quantity(entry, setting)
    problem, name = setting.problem, setting.notation.quantity_named(entry.ask)
    if name != "line" and isinstance(value := problem.sheet[name], Undefined):
        needs_x = problem.at is None and name not in problem and problem.data
        reason = "there is no x to predict at. Add predict = …" if needs_x else value.reason
        raise InputError(f"{name} cannot be asked: {reason}.")
    title = "The line" if name == "line" else QUANTITIES[name].title
    return Question(name, quantity_prompt(name), QuantityTask(problem, name)), title


def _model_quantity(entry: StepEntry, setting: Setting) -> Asked:
    data, at = setting.problem.data, setting.problem.at
    if data is None:
        raise InputError("another model needs x and y values, not a summary.")
    fit = fit_model(data, setting.model, setting.problem.level, None if at is None else (at,))
    letters = coefficient_symbols(setting.model, setting.notation)
    first = 0 if setting.model.intercept else 1
    names = [f"b{power}" for power in range(first, setting.model.degree + 1)]
    values = {
        **fit.quantities,
        **{n: c.estimate for n, c in zip(names, fit.coefficients, strict=True)},
    }
    value, name = values.get(entry.ask), entry.ask
    if value is None or isinstance(value, Undefined):
        usable = [key for key, each in values.items() if not isinstance(each, Undefined)]
        raise InputError(f"this model has no {name}. Ask for one of {', '.join(usable)}.")
    if name in names:
        letter = letters[names.index(name)]
        task = ValueTask(name, value, stated(letter, value), ("Solve the normal equations.",))
        return Question(name, f"Find {show(letter)}.", task), "A coefficient"
    task = ValueTask(
        name, value, stated(setting.notation.symbols[name], value), (QUANTITIES[name].idea,)
    )
    return Question(name, quantity_prompt(name), task), QUANTITIES[name].title


def _formula(entry: StepEntry, setting: Setting) -> Asked:
    problem = setting.problem
    formula = parse(entry.formula, {name: Symbol(name) for name in ("x", "y", "at", *QUANTITIES)})
    value = problem.sheet.evaluate(formula)
    if isinstance(value, Column | Undefined):
        reason = value.reason if isinstance(value, Undefined) else "it is a column, so sum(…) it"
        raise InputError(f"the formula gives no single number: {reason}.")
    chain = worked("", formula, problem.sheet, setting.notation.symbols)
    ladder = [Chain(chain.first, chain.links[:end]) for end in range(min(2, len(chain.links) - 1))]
    task = ValueTask(entry.id or "value", value, chain, tuple(ladder) or (Chain(chain.first),))
    return Question("value", "", task), "Work it out"


def _equation(entry: StepEntry, setting: Setting) -> Asked:
    assert entry.equation
    setting.problem.real("sum_xy")
    letters = show(in_letters(setting.problem, entry.equation))
    prompt = f"Put this data's numbers into {letters}, and type the equation."
    title = f"The {'first' if entry.equation == 'intercept' else 'second'} normal equation"
    task = EquationTask(setting.problem, entry.equation)
    return Question(f"equation_{entry.equation}", prompt, task), title


def _algebra(entry: StepEntry, setting: Setting) -> Asked:
    if entry.algebra not in algebra.TARGETS:
        raise InputError(f"algebra must be one of {', '.join(algebra.TARGETS)}.")
    prompt = algebra.algebra_prompt(entry.algebra, setting.notation)
    return Question(entry.algebra, prompt, AlgebraTask(entry.algebra, setting.notation)), "Algebra"


def _sentence(entry: StepEntry, setting: Setting) -> Asked:
    kind = entry.interpret
    assert kind
    if entry.waive:
        from lsq_exact.prose.rubric import rubric

        if not set(entry.waive) <= set(rubric(kind).elements):
            raise InputError(f"waive may hold only {', '.join(rubric(kind).elements)}.")
    context = context_of(setting.problem, kind, setting.design, frozenset(entry.waive))
    subject = SENTENCE_SUBJECTS[kind]
    prompt = f"In one sentence, say what {subject} tells you about {{x}} and {{y}}."
    question = Question(
        f"interpret_{kind}", prompt, SentenceTask(setting.problem, kind, context), SENTENCE_POINTS
    )
    return question, f"Say what {subject} means"


def _choice(entry: StepEntry, setting: Setting) -> Asked:
    if not 2 <= len(entry.choices) <= MOST_CHOICES or sum(c.right for c in entry.choices) != 1:
        raise InputError(
            f"give 2 to {MOST_CHOICES} choices, exactly one of them with right = true."
        )
    choices = tuple(
        Choice(setting.words(c.text), setting.words(c.why), c.right, c.reveals)
        for c in entry.choices
    )
    # The last option left is no longer a choice.
    tries = min(MOST_TRIES, len(choices) - 1)
    return Question("choice", "", ChoiceTask(choices), tries=tries), "Choose"


def _explore(entry: StepEntry, setting: Setting) -> Asked:
    setting.problem.column("x")
    prompt = "Try any line, such as y = 1 + 2x, and see its {sse:symbol}."
    return Question(
        "explore", prompt, ExploreTask(setting.problem), 0, MOST_LINES_EXPLORED
    ), "Try a line"


_BUILDERS: dict[str, Callable[[StepEntry, Setting], Asked]] = {
    "ask": _quantity,
    "formula": _formula,
    "equation": _equation,
    "algebra": _algebra,
    "interpret": _sentence,
    "choices": _choice,
    "explore": _explore,
}
