"""A question that lets the student try lines and see how each fits. It carries no points."""

from dataclasses import dataclass

from lsq_exact.exact.errors import UnreadableError
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.marking.exploring import try_line
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.boxes import typed_equation
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.quantity import QuantityQuestion
from lsq_exact.questions.question import Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.working import step
from lsq_exact.symbolic.steps import Explained

MOST_LINES = 8


@dataclass(frozen=True, eq=False)
class Exploration(Question):
    """Takes any line, and answers with its SSE."""

    form = "maths"
    open_ended = True

    problem: Problem

    def answer(self) -> str:
        return QuantityQuestion(self.problem, "line", id=self.id, title=self.title).answer()

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        lines = step(self.problem, "line", digits), step(self.problem, "sse", digits)
        return (Explained("explore", "No line does better than this one.", lines),)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        try:
            is_best, message, table = try_line(self.problem, typed)
        except UnreadableError as error:
            return Judgement(Verdict.UNREADABLE, message=str(error), pointer=error.pointer)
        verdict = Verdict.EXACT if is_best else Verdict.EXPLORED
        return Judgement(verdict, message=message, table=table)

    def _ladder(self) -> tuple[Hint, ...]:
        return (
            "Change one number at a time, and keep a change if the total falls.",
            "The best line passes through the mean of x and the mean of y.",
        )


def ask_to_explore(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `explore`."""
    problem = subject.having("residuals")
    example = typed_equation(
        problem, "line", [str(i + 1) for i in range(len(problem.coefficients))]
    )
    prompt = f"Try any {problem.model.noun}, such as {example}, and see its "
    prompt += f"{show(problem.symbols['sse'])}."
    return Exploration(
        problem, id="explore", title="Try a line", prompt=prompt, points=0, tries=MOST_LINES
    )
