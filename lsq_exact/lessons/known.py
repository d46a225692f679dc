"""What a student has found so far, and what can be shown without giving an answer away."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.course.exercise import Step
from lsq_exact.exact.column import Column
from lsq_exact.exact.tree import Node, Symbol, added, references
from lsq_exact.exact.values import Real, Undefined, absolute, compare
from lsq_exact.lessons.lesson import Lesson, Record
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import upstream


@dataclass(frozen=True)
class Known:
    """The student's standing with the quantities of one step's problem."""

    lesson: Lesson
    step: Step
    problem: Problem

    @staticmethod
    def at(lesson: Lesson, step: Step) -> "Known | None":
        """What is known at a step, if the step has data."""
        return Known(lesson, step, step.problem) if step.problem else None

    @cached_property
    def found(self) -> list[str]:
        """The quantities that have been answered or shown, in the order that they were asked."""
        over = (r.question.finds for r in self._records if r.is_over and r.question.finds)
        names = dict.fromkeys(name for problem, name in over if self._agrees(problem, name))
        return [name for name in names if name not in self._open]

    def has(self, name: str) -> bool:
        """Whether a quantity was given, has been found, or has been stated in a prompt."""
        return name in self.problem.given or name in self._had

    def may_see(self, name: str) -> bool:
        """Whether a value is known, or else neither is an answer to come nor follows from one."""
        if self.has(name):
            return True
        value, asked = self.problem.sheet[name], self.step.question
        exploring = asked and asked.open_ended and not self.lesson.record(asked).is_over
        if exploring or isinstance(value, Undefined):
            return False
        to_come = {part for each in self._open for part in self.problem.parts(each)}
        if any(
            each in to_come and not self.has(each) for each in upstream(self.problem.plan, name)
        ):
            return False
        return isinstance(value, Column) or not any(
            compare(absolute(value), absolute(answer)) == 0 for answer in self._answers_to_come
        )

    @property
    def answer_parts(self) -> tuple[str, ...]:
        """The quantities that the step's answer consists of, such as an interval's two ends."""
        finds = self.step.question and self.step.question.finds
        return self.problem.parts(finds[1]) if finds else ()

    @property
    def formula(self) -> Node | None:
        """What the step's answer is worked from: its formula, or else all of its parts."""
        own = self.step.question and self.step.question.formula
        return own or (added(map(Symbol, self.answer_parts)) if self.answer_parts else None)

    def needed_for(self, formula: Node) -> list[str]:
        """The known quantities and columns from which a formula is worked."""

        def roots(node: Node) -> Iterator[str]:
            for name in references(node):
                if self.has(name):
                    yield name
                elif name in self.problem.plan:
                    yield from roots(self.problem.plan[name])

        return list(dict.fromkeys(roots(formula)))

    @cached_property
    def _had(self) -> set[str]:
        steps = self.lesson.exercise.steps
        stated = {
            name
            for step in steps[: steps.index(self.step) + 1]
            if step.question and step.problem and step.data_set == self.step.data_set
            for name in step.question.stated
            if self._agrees(step.problem, name)
        }
        found = (name for each in self.found for name in (each, *self.problem.parts(each)))
        return {*found, *(stated - set(self.answer_parts))}

    @cached_property
    def _records(self) -> list[Record]:
        return [r for r in self.lesson.records if r.question.data_set == self.step.data_set]

    @cached_property
    def _open(self) -> set[str]:
        return {r.question.finds[1] for r in self._records if r.question.finds and not r.is_over}

    @cached_property
    def _answers_to_come(self) -> list[Real]:
        boxes = (r.question.boxes for r in self._records if not r.is_over)
        return [each[0].value for each in boxes if len(each) == 1]

    def _agrees(self, other: Problem, name: str) -> bool:
        """A prediction that was found at another x is not this problem's."""
        return other is self.problem or other.sheet[name] == self.problem.sheet[name]
