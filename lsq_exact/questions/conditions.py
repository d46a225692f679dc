"""A question that asks for the conditions of the slope's test and interval."""

import re
from dataclasses import dataclass
from decimal import Decimal

from lsq_exact.exact.rounding import PAGE_DIGITS
from lsq_exact.exact.wording import clipped, counted
from lsq_exact.marking.verdict import Verdict
from lsq_exact.questions.entry import QuestionEntry
from lsq_exact.questions.question import HALF, Band, Earlier, Hint, Judgement, Question
from lsq_exact.questions.subject import Subject
from lsq_exact.symbolic.steps import Explained

_SPREAD = r"(varian|variab|variation|spread|scatter|sd\b|standard dev|σ)"
_SAME = r"(equal|same|constant|similar|even|uniform|consistent)"
# Each condition: as it is stated, as it is checked, and the ways in which a student names it.
_CONDITIONS = (
    (
        "the true relation is linear",
        "the residual plot has no bend",
        r"\blinear|straight|\bno (bend|curv|pattern)",
    ),
    (
        "the observations are independent",
        "none sways another, and a sample is under 10% of its population",
        r"\bindependen(?!t variable)|10 ?%|\bno autocorrelation",
    ),
    (
        "the residuals are normal",
        "they show no strong skew and no outlier",
        r"\bnormal|\bno (strong )?skew",
    ),
    (
        "the spread is equal at every x",
        "the residual plot does not fan out",
        rf"\b{_SAME}.*{_SPREAD}|{_SPREAD}.*\b{_SAME}|homos[ck]edast|\bno fan",
    ),
    (
        "the data come from a random sample or experiment",
        "the account of the study says so",
        r"\bsrs\b|\brandom(?!(ly)? (scatter|spread|pattern|noise|error|resid))",
    ),
)
# A denial, or a condition laid on the wrong thing, which only a reader can weigh.
_DOUBTFUL = re.compile(
    r"\b(not|non|never|without|isn|aren|don|doesn|needn|un(equal|even)|dependent(?! variable))\b"
    r"|\b(non|un|ab)-?(linear|normal|random|constant)|\bno (linear|normal|random|equal|indep|need)"
    r"|\b(x|explanatory|predictor)( \w+){0,3} normal|\bnormal\w*( distributed)? (x|explanatory)"
    r"|\b(x and y|variables)( \w+){0,3} (independent|equal|same)|\b[xy] is independent"
    r"|(scatter|resid)\w*( \w+){0,2} random"
)
_FEWEST_FOR_HALF = 3


@dataclass(frozen=True, eq=False)
class ConditionsQuestion(Question):
    """Asks for the five conditions, as a list in the student's own words."""

    form = "essay"
    lines = 4

    def answer(self) -> str:
        return f"T{'; '.join(stated for stated, _, _ in _CONDITIONS)[1:]}."

    def guide(self) -> tuple[Band, ...]:
        return (
            Band(self.points, "Names all of these:", tuple(each[0] for each in _CONDITIONS)),
            Band(self.share(HALF), "Names three or four of them, and nothing false."),
        )

    def working(self, digits: int = PAGE_DIGITS) -> tuple[Explained, ...]:
        checks = (f"T{stated[1:]}: {check}." for stated, check, _ in _CONDITIONS)
        return tuple(Explained("conditions", check, ()) for check in checks)

    def judge(self, typed: str, earlier: Earlier | None = None) -> Judgement:
        items = [item.strip() for item in re.split(r"[,;\n]|\.\s", typed.casefold())]
        named = sum(any(re.search(each[2], item) for item in items) for each in _CONDITIONS)
        share = Decimal(1) if named == len(_CONDITIONS) else HALF * (named >= _FEWEST_FOR_HALF)
        points, remedy = self.share(share), self.answer()
        if unread := next(filter(_is_unread, items), None):
            query = f"Which condition do you mean by “{clipped(unread, 60)}”?"
            message = f"{query} Name each in a few words, with commas between them."
            return Judgement(
                Verdict.REVIEW, 0, message, remedy, doubt="condition", query=query, suggested=points
            )
        if share == 1:
            return Judgement(Verdict.CORRECT, points, "That is all five.")
        message = f"That is {counted(named, 'condition')}, and there are five."
        return Judgement(Verdict.PARTIAL if share else Verdict.WRONG, points, message, remedy)

    def _ladder(self) -> tuple[Hint, ...]:
        return (
            "One is about the shape of the relation, two are about how the points scatter round "
            "the line, and two are about how the data were collected.",
            "Their initials spell LINER. The E stands for “equal”: equal what?",
        )


def ask_conditions(entry: QuestionEntry, subject: Subject) -> Question:
    """The question for the key `conditions`."""
    prompt = "List the five conditions that a test or an interval for the slope relies on."
    return ConditionsQuestion(id="conditions", title="The conditions", prompt=prompt, points=2)


def _is_unread(item: str) -> bool:
    names_one = any(re.search(each[2], item) for each in _CONDITIONS)
    return bool(_DOUBTFUL.search(item) or (re.search(r"[a-z]{2}", item) and not names_one))
