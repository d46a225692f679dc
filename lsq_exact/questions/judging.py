"""Judges several answers to one exercise together, so that an error is carried forward."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lsq_exact.marking.marker import as_printed, mark_work
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.question import FOR_THE_TEACHER, Earlier, Judgement, Question
from lsq_exact.regression.problem import Problem


@dataclass
class _Page:
    """Questions that the marker takes together, by the quantity that each asks for."""

    data_set: str
    problem: Problem
    questions: dict[str, Question] = field(default_factory=dict)
    # The student's values, once the page has been marked.
    written: Earlier = field(default_factory=dict)

    def takes(self, question: Question) -> bool:
        """Whether a question belongs here. Its step's own point or test may not bear on it."""
        assert question.finds
        problem, name = question.finds
        if question.data_set != self.data_set or name in self.questions:
            return False
        return problem is self.problem or all(
            part in self.problem.plan and self.problem.sheet[part] == problem.sheet[part]
            for part in problem.parts(name)
        )


def judge_answers(answers: Mapping[Question, str]) -> dict[Question, Judgement]:
    """The judgement of each answer on a paper, with credit for work that follows from the rest."""
    return {
        question: _left_to_the_teacher(judgement) if question.by_hand else judgement
        for question, judgement in _judged(answers).items()
    }


def judge_next(question: Question, typed: str, over: Mapping[Question, str | None]) -> Judgement:
    """The judgement of a try in a lesson.

    `over` has the finished questions, each with its credited answer, or None if it had none: the
    student was then shown the right one.
    """
    credited = {q: answer for q, answer in over.items() if q.finds and answer is not None}
    return _judged({**credited, question: typed}, over)[question]


def _judged(
    answers: Mapping[Question, str], revealed: Iterable[Question] = ()
) -> dict[Question, Judgement]:
    """`revealed` are questions whose worked step the student has seen, rounded figures and all."""
    judgements: dict[Question, Judgement] = {}
    done = _pages(revealed)
    for page in done:
        page.written = as_printed(page.problem, page.questions)
    for page in _pages(answers):
        typed = {name: answers[question] for name, question in page.questions.items()}
        precisions = {name: question.precision for name, question in page.questions.items()}
        earlier = _carried_to(page.data_set, page.problem, done)
        work = mark_work(page.problem, typed, earlier, precisions)
        for mark in work.marks:
            question = page.questions[mark.quantity]
            judgements[question] = question.judgement_of(mark)
        page.written = work.earlier
        done.append(page)
    for question in answers.keys() - judgements.keys():
        earlier = _carried_to(question.data_set, question.about, done) if question.about else {}
        judgements[question] = question.judge(answers[question], earlier)
    return {question: judgements[question] for question in answers}


def _carried_to(data_set: str, problem: Problem, pages: Iterable[_Page]) -> Earlier:
    """The student's values that mean the same in this problem, as a prediction elsewhere does not.

    Another data set's are named as in a formula: second.slope.
    """
    earlier = {}
    for page in pages:
        for name, written in page.written.items():
            named = f"{page.data_set}.{name}"
            for key in (name, named) if page.data_set == data_set else (named,):
                if key in problem.sheet and problem.sheet[key] == page.problem.sheet[name]:
                    earlier[key] = written
    return earlier


def _left_to_the_teacher(judgement: Judgement) -> Judgement:
    """For a question that is marked by hand, the tutor's own judgement is only a suggestion."""
    if judgement.undecided:
        return judgement
    message = f"{FOR_THE_TEACHER} The tutor's verdict: {judgement.verdict}. {judgement.message}"
    return Judgement(
        Verdict.REVIEW, 0, message.strip(), doubt="by-hand", suggested=judgement.points
    )


def _pages(questions: Iterable[Question]) -> list[_Page]:
    """As few pages as will hold them. A quantity that is asked again starts another."""
    pages: list[_Page] = []
    for question in questions:
        if question.finds:
            problem, name = question.finds
            page = next((each for each in pages if each.takes(question)), None)
            if page is None:
                pages.append(page := _Page(question.data_set, problem))
            page.questions[name] = question
    return pages
