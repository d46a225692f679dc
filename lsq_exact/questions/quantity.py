"""A question that asks for a quantity: a number, a column, an equation or an interval."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from lsq_exact.exact.display import chain_of, operand_form
from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS, significant
from lsq_exact.exact.tree import Node, Symbol, references
from lsq_exact.exact.values import Real, to_fraction
from lsq_exact.marking.answer import Answer, read_answer
from lsq_exact.marking.diagnosis import slip_table
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.marker import mark_work
from lsq_exact.marking.typed_values import agrees, values_on
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.boxes import Box, WrongAnswer, places_for, typeable, typed_equation
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.prompts import in_lower_case, quantity_prompt
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.quantities import Quantity
from lsq_exact.regression.wording import listed
from lsq_exact.regression.working import hint_steps, is_looked_up, step
from lsq_exact.symbolic.steps import MOST_COEFFICIENTS, Explained

# More inputs than this are a whole matrix, which is no hint.
_MOST_INPUTS = 3


@dataclass(frozen=True, eq=False)
class QuantityQuestion(Question):
    """Asks for the entry with this name in a problem's table."""

    is_rounded = True

    problem: Problem
    name: str
    mistakes: tuple[WrongAnswer, ...] = ()

    @property
    def finds(self) -> tuple[Problem, str] | None:
        return self.problem, self.name

    @property
    def about(self) -> Problem:
        return self.problem

    @property
    def formula(self) -> Node | None:
        return self.problem.plan.get(self.name)

    @property
    def symbol(self) -> str:
        # The degrees of freedom are written n − 2, which is their answer.
        symbol = "df" if self.name.startswith("df") else show(self.problem.symbols[self.name])
        return "" if self._quantity.terms else symbol

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        quantity, values = self._quantity, values_on(self.problem.sheet, self.name)
        if quantity.is_column:
            rows = {f"row {row}": value for row, value in enumerate(values, 1)}
            largest = max(map(abs, self.problem.column(self.name).span()))
            return self.boxes_for(rows, places_for(largest))
        labels = [in_lower_case(self.problem.quantities[part].title) for part in quantity.terms]
        labelled = dict(zip(labels or [""], values, strict=True))
        return self.boxes_for(labelled, max(map(places_for, values)))

    def joined(self, entries: Sequence[str]) -> str:
        if self._quantity.form == "equation":
            return typed_equation(self.problem, self.name, entries)
        return super().joined(entries)

    def answer(self) -> str:
        entries = [typeable(box, self._quantity.form != "number") for box in self.boxes]
        if self._quantity.form == "equation":
            return typed_equation(self.problem, self.name, entries)
        return ("({})" if self._quantity.terms else "{}").format(", ".join(entries))

    def wrong_answers(self) -> Iterator[WrongAnswer]:
        yield from self.mistakes
        for first, name in enumerate(self._quantity.parts):
            for values, finding in slip_table(self.problem, name):
                if not any(values == (each.value,) for each in self.mistakes):
                    for box, value in enumerate(values, first):
                        yield WrongAnswer(value, finding.message, finding.key, box)

    def tells_mistakes_apart(self) -> bool:
        wrong = {significant(mistake.value, 2) for mistake in self.mistakes}
        return not wrong or significant(self.boxes[0].value, 2) not in wrong

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        own = Explained(self.name, "", (step(self.problem, self.name, digits),))
        return self._elimination(digits)[1:] or (own,)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        work = mark_work(self.problem, {self.name: typed}, earlier, {self.name: self.precision})
        return self.judgement_of(work.marks[0])

    def judgement_of(self, mark: Mark) -> Judgement:
        """The author's own words for a mistake come before the tutor's."""
        judgement = super().judgement_of(mark)
        if self.mistakes and mark.verdict is Verdict.WRONG:
            answer = read_answer(self.problem, self.name, mark.typed)
            for mistake in self.mistakes:
                if isinstance(answer, Answer) and _is_near(answer, mistake.value):
                    faults = (mistake.key,) if mistake.key else judgement.faults
                    return replace(judgement, message=mistake.why, faults=faults)
        return judgement

    def _ladder(self) -> tuple[Hint, ...]:
        if steps := self._elimination():
            system, *rest = steps
            equations = [line for each in rest for line in each.lines][:-1]
            opening = f"The normal equations are {'; '.join(map(show, system.lines))}."
            return (opening, *(each.why for each in rest), *equations[-1:])
        if self.name in self.problem.given:
            return "There is nothing to work out: it is among the figures given.", self._meaning
        # SST = Syy is no help to a student who has not met Syy.
        same = self.formula.name if isinstance(self.formula, Symbol) else ""
        more = hint_steps(self.problem, same) if same in self.problem.plan else ()
        return (self._idea, *(hint_steps(self.problem, self.name) or self._inputs()), *more)

    @property
    def _quantity(self) -> Quantity:
        return self.problem.quantities[self.name]

    @property
    def _meaning(self) -> str:
        return f"{self._quantity.title}: {in_lower_case(self._quantity.meaning)}"

    @property
    def _idea(self) -> str:
        """A definition's idea speaks of rows, which statistics do not have."""
        formula, names = self.formula, references(self.formula) if self.formula else ()
        is_defined_so = formula in (None, self._quantity.formula)
        if self.problem.data or (is_defined_so and not any(n.startswith("sum_") for n in names)):
            return self._quantity.idea
        return f"Work it out from {listed(show(self.problem.symbols[name]) for name in names)}."

    def _inputs(self) -> Iterator[Hint]:
        """What to take to a table or a machine."""
        names = references(self.formula) if self.formula else ()
        values = {n: v for n in names if isinstance(v := self.problem.sheet[n], Real)}
        if not 0 < len(values) <= _MOST_INPUTS:
            yield self._meaning
            return
        stated = (
            show(chain_of([(self.problem.symbols[name], True), operand_form(value)]))
            for name, value in values.items()
        )
        yield f"Look it up with {listed(stated)}."

    def _elimination(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        """For a coefficient with no formula: the normal equations, and the steps that it adds.

        The last coefficient is found first, so its working holds the removal of the others.
        """
        problem, names = self.problem, self.problem.coefficients
        is_solved = self.name in names and self.formula and is_looked_up(self.formula)
        if not (is_solved and problem.data and len(names) <= MOST_COEFFICIENTS):
            return ()
        from lsq_exact.symbolic.elimination import elimination_of

        system, *steps = elimination_of(problem, digits).steps
        removals = steps[: -len(names)] if self.name == names[-1] else ()
        return (system, *removals, steps[-1 - names.index(self.name)])


def _is_near(answer: Answer, value: Real) -> bool:
    """A mistake is made from rounded values too."""
    typed, true = to_fraction(answer.figures[0].value), to_fraction(value)
    return agrees(answer.figures, (value,)) or abs(typed - true) < abs(true) / 500


def ask_quantity(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `ask`."""
    table = subject.problem.quantities
    name = entry.ask if entry.ask in table else subject.problem.quantity_named(entry.ask)
    problem = subject.having(name)
    if entry.mistakes and table[name].form != "number":
        raise InputError(f"mistakes go with a single number, and {name} is not one. Remove them.")
    is_numbered = re.fullmatch(r"b\d", entry.ask) and not problem.model.is_line
    return QuantityQuestion(
        problem,
        name,
        foreseen_mistakes(entry, subject),
        id=entry.ask if is_numbered else name,
        title=table[name].title,
        prompt=quantity_prompt(problem, name),
    )


def foreseen_mistakes(entry: QuestionEntry, subject: Subject) -> tuple[WrongAnswer, ...]:
    """The number that each of an author's `mistakes` gives with these data."""
    return tuple(
        WrongAnswer(subject.formula(each.formula).value, subject.words(each.why), each.reveals)
        for each in entry.mistakes
    )
