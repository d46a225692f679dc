"""The mark for one answer: against the truth, then as carried, and only then as a mistake."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from lsq_exact.exact.rounding import unit
from lsq_exact.exact.typography import clean
from lsq_exact.exact.values import compare, multiply, to_fraction
from lsq_exact.marking import messages
from lsq_exact.marking.answer import WHOLE_EQUATION, Answer, is_share, read_answer
from lsq_exact.marking.carrying import Account, Standing, account_for
from lsq_exact.marking.diagnosis import diagnosed
from lsq_exact.marking.mark import Mark
from lsq_exact.marking.retracing import Earlier
from lsq_exact.marking.suspected_slips import Finding
from lsq_exact.marking.typed_values import Agreement, as_percentage, within
from lsq_exact.marking.verdict import Verdict

# In 6x − 280 the x was read as a times sign.
_HAS_AN_X_TERM = re.compile(r"[\d)][xX] *-|[xX] *- ")
_OUT_OF = re.compile(r"(.*\d)\s*(?:/|out of)\s*([1-9]\d*0)\D*")
# 433.750 is over four hundred thousand in much of Europe.
_GROUPED = re.compile(r"\D*[1-9]\d{0,2}\.\d{3}\D*")


@dataclass(frozen=True)
class Judged:
    """A mark, and what the student may go on from."""

    mark: Mark
    written: Earlier
    # It is carried by a formula that is none of the routes' own.
    is_unusual: bool = False


def against_truth(answer: Answer) -> Judged | None:
    """The mark for an answer that is the true value, exact or rounded."""
    if answer.typed.fault or not answer.agreement.credited:
        return None
    if _is_count(answer) and answer.agreement is not Agreement.EXACT:
        return None
    verdict = Verdict.EXACT if answer.agreement is Agreement.EXACT else Verdict.ROUNDED
    mark = answer.mark(verdict, messages.read_as(answer), messages.ABOUT.get(answer.agreement, ""))
    return Judged(_unless_objected(answer, mark), answer.written())


def against_own(answer: Answer, earlier: Earlier) -> Judged:
    """The mark for an answer that is not the true value: carried, asked for again, or wrong."""
    account = _account(answer, earlier)
    standing = account.standing if account else None
    if account and standing is Standing.CREDITED:
        return _carried(answer, account)
    if again := _in_another_form(answer, earlier):
        return Judged(again, {})
    if answer.typed.fault:
        return _wrong(answer, answer.typed.fault)
    if account and standing is Standing.BARRED:
        return _wrong(answer, messages.barred(answer, account))
    if account and standing is Standing.TOO_COARSE and not account.departures:
        return _imprecise(answer, account)
    findings = diagnosed(answer, earlier)
    slips = {finding.key for finding in findings if finding.is_sure}
    if account and standing is Standing.UNCOMMON and slips <= {"truncated"}:
        return _carried(answer, account)
    if account and not slips:
        return _imprecise(answer, account)
    return _wrong(answer, messages.wrong(answer, findings), findings)


def follows_from(answer: Answer, earlier: Earlier) -> bool:
    """Whether a right method gives the answer from what has been written."""
    account = _account(answer, earlier, briefly=True)
    return account is not None and account.standing <= Standing.TOO_COARSE


def _carried(answer: Answer, account: Account) -> Judged:
    # From rounded statistics, two right formulas differ a little.
    mark = answer.mark(Verdict.ROUNDED, messages.read_as(answer))
    if account.departures:
        message, remedy = messages.carried(answer, account)
        sources = tuple(name for name in account.sources if name != answer.name)
        mark = answer.mark(Verdict.CARRIED, message)
        mark = replace(mark, remedy=remedy, carried_from=sources, follows_mistake=account.mistaken)
    written = answer.written(account.mistaken, account.hidden)
    return Judged(_unless_objected(answer, mark), written, not account.is_usual)


def _account(answer: Answer, earlier: Earlier, briefly: bool = False) -> Account | None:
    is_settled = answer.typed.fault or _is_count(answer)
    return None if is_settled else account_for(answer, earlier, briefly)


def _is_count(answer: Answer) -> bool:
    """Nobody rounds the number of points."""
    return answer.name == "n"


def _unless_objected(answer: Answer, mark: Mark) -> Mark:
    if not (objection := answer.typed.objection):
        return mark
    remedy = messages.remedy(answer) if objection.verdict is Verdict.WRONG else ""
    verdict, message, slips = objection.verdict, objection.message, objection.slips
    return Mark(answer.name, answer.text, verdict, message, remedy, slips)


def _imprecise(answer: Answer, account: Account) -> Judged:
    mark = answer.mark(Verdict.IMPRECISE, messages.imprecise(answer, account))
    return Judged(mark, answer.written(account.mistaken, account.hidden))


def _wrong(answer: Answer, message: str, findings: list[Finding] | None = None) -> Judged:
    sure = [finding for finding in findings or () if finding.is_sure]
    slips = tuple(finding.key for finding in sure if finding.key)
    mark = replace(answer.mark(Verdict.WRONG, message), remedy=messages.remedy(answer), slips=slips)
    # Even a doubtful slip says best what lay behind an answer of one or two digits.
    likeliest = sure or (findings if findings and answer.figures[0].firm_digits < 3 else [])
    return Judged(mark, answer.written(True, likeliest[0].hidden if likeliest else None))


def _in_another_form(answer: Answer, earlier: Earlier) -> Mark | None:
    """A question, if it would be right when read another way."""
    pairs = zip(answer.figures, map(to_fraction, answer.truths), strict=True)
    if answer.typed.turned_round and all(within(f.value, t, abs(t) / 200) for f, t in pairs):
        return answer.mark(Verdict.IMPRECISE, messages.TURNED_ROUND)
    if len(answer.figures) != 1 or answer.quantity.form != "number":
        return None
    turned_back = replace(answer, name=f"original_{answer.name}")
    is_asked = turned_back.name in answer.problem.order and turned_back.truths
    if is_asked and follows_from(turned_back, earlier):
        return answer.mark(Verdict.IMPRECISE, messages.ORIGINAL_UNITS)
    if _HAS_AN_X_TERM.search(clean(answer.text)):
        return answer.mark(Verdict.UNREADABLE, WHOLE_EQUATION)
    (figure,), (true,), text = answer.figures, answer.truths, answer.text.strip()
    as_share = is_share(answer.quantity) and "%" not in text and not figure.span
    if as_share and figure.value == 0 and within(true, Fraction(0), unit(-3)):
        return answer.mark(Verdict.IMPRECISE, messages.NOT_QUITE_ZERO)
    if as_share and figure.value != 0:
        with_sign = replace(answer.typed, figures=(as_percentage(figure),))
        if follows_from(replace(answer, typed=with_sign), earlier):
            return answer.mark(Verdict.IMPRECISE, messages.NO_PERCENT_SIGN)
    if _GROUPED.fullmatch(text) and compare(multiply(figure.value, unit(3)), true) == 0:
        return answer.mark(Verdict.UNREADABLE, messages.POINT_OR_THOUSANDS)
    if score := _OUT_OF.fullmatch(text):
        top = read_answer(answer.problem, answer.name, score[1])
        if isinstance(top, Answer) and follows_from(top, earlier):
            return answer.mark(Verdict.UNREADABLE, messages.OUT_OF.format(score[2]))
    return None
