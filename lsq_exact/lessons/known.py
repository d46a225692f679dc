"""What a student has found so far, and what can be shown without giving an answer away."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lsq_exact.course.exercise import Step
from lsq_exact.exact.column import Column
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import brief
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
        names = (r.question.finds[1] for r in self._records if r.is_over and r.question.finds)
        return [
            name for name in dict.fromkeys(names) if name not in self._open and self._holds(name)
        ]

    def has(self, name: str) -> bool:
        """Whether a quantity was given, has been found, or has been stated in passing."""
        steps = self.lesson.exercise.steps
        so_far = (
            s for s in steps[: steps.index(self.step) + 1] if s.data_set == self.step.data_set
        )
        return (
            name in self.problem.given
            or any(name in (each, *self.problem.parts(each)) for each in self.found)
            or (name not in self.answer_parts and any(self.states(s, name) for s in so_far))
        )

    def words_of(self, step: Step) -> str:
        """All that a step says before it is answered."""
        prompt = step.question.prompt if step.question else ""
        return self.lesson.exercise.words(f"{step.title} {step.text} ", step) + prompt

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

    def states(self, step: Step, name: str) -> bool:
        """Whether a step's words give a quantity's value, as in "SSE = 20"."""
        symbol, words = self.problem.written(Symbol(name)), self.words_of(step)
        figures = re.findall(rf"(?<!\S){re.escape(show(symbol))} [=≈] (−?[\d.]*\d)", words)
        value = self.problem.sheet[name] if figures else None
        return isinstance(value, Real) and brief(value) in figures

    def needed_for(self, formula: Node) -> list[str]:
        """The known quantities and columns from which a formula is worked."""

        stated = self.step.question.stated if self.step.question else ()

        def roots(node: Node) -> Iterator[str]:
            for name in references(node):
                if self.has(name):
                    yield name
                elif name in self.problem.plan and name not in stated:
                    yield from roots(self.problem.plan[name])

        return list(dict.fromkeys(roots(formula)))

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

    def _holds(self, name: str) -> bool:
        """A prediction that was found at another x is not this problem's."""
        asked = (r.question.finds for r in self._records if r.question.finds)
        return any(
            own == name and (of is self.problem or of.sheet[name] == self.problem.sheet[name])
            for of, own in asked
        )
