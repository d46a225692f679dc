"""Which slips give a wrong answer, and whether chance would explain the match as well."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from lsq_exact.exact.values import Real
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, numbers_in
from lsq_exact.marking.copying_errors import long_shots, misprints
from lsq_exact.marking.precision import ANY_PRECISION
from lsq_exact.marking.retracing import Earlier
from lsq_exact.marking.suspected_slips import Finding, Likelihood, Suspect
from lsq_exact.marking.typed_values import Agreement, Figure, chance_of_match, displayed_agreement
from lsq_exact.marking.ways_of_working import true_values
from lsq_exact.marking.wrong_formulas import slips_from_own, slips_reaching
from lsq_exact.regression.problem import Problem

MOST_SLIPS_NAMED = 3
# The most chance of a match by luck at which a slip is named, and at which it is still asked about.
_CHANCES = {
    Likelihood.EVIDENT: (Fraction(1), Fraction(1)),
    Likelihood.IN_THIS_STEP: (Fraction(1, 8), Fraction(1)),
    Likelihood.IN_AN_EARLIER_STEP: (Fraction(1, 60), Fraction(1, 10)),
    Likelihood.LONG_SHOT: (Fraction(1, 200), Fraction(1, 50)),
}
# So much less is left to luck when not even the last digit is rounded.
_IF_EXACT = {Likelihood.IN_THIS_STEP: Decimal(0), Likelihood.IN_AN_EARLIER_STEP: Decimal("0.1")}
_TURNED_ROUND = Finding("swapped-xy", "that is the other line: x and y have changed places.")


def diagnosed(answer: Answer, earlier: Earlier) -> list[Finding]:
    """The slips that give this very answer, likeliest first. Failing those, one to ask about."""
    problem, parts, true = answer.problem, tuple(answer.parts), true_values(answer.problem)
    figures = [figure.held_to(ANY_PRECISION) for figure in answer.figures]
    latest = ((name, each) for name, (each, *_) in earlier.items() if not each.barred)
    own = {
        n: w for n, w in latest if w.answer != answer.name and w.agreement is not Agreement.EXACT
    }
    shown = numbers_in(*(true[part] for part in parts))
    # A slip in a step that was written down would have shown there.
    suspects = [each for each in slips_reaching(problem, parts) if each.through.isdisjoint(earlier)]
    suspects += slips_from_own(problem, parts, own)
    suspects += misprints(figures, answer.truths, shown)
    found = [_TURNED_ROUND] * answer.typed.turned_round
    found += _weighed(answer, figures, shown, suspects)
    if not any(finding.is_sure for finding in found):
        found += _weighed(answer, figures, shown, long_shots(problem, parts))
    sure = {finding.key: finding for finding in reversed(found) if finding.is_sure}
    named = [finding for finding in found if sure.get(finding.key) is finding]
    return named[:MOST_SLIPS_NAMED] or found[:1]


def slip_table(problem: Problem, name: str) -> Iterator[tuple[tuple[Real, ...], Finding]]:
    """For a teacher: each wrong answer that a slip in this step gives, with its explanation."""
    seen = set()
    for suspect in slips_reaching(problem, problem.parts(name), in_this_step=True):
        if suspect.values not in seen:
            seen.add(suspect.values)
            yield tuple(map(Fraction, suspect.values)), suspect.finding()


def _weighed(
    answer: Answer, figures: Sequence[Figure], true: Sequence[Decimal], suspects: Sequence[Suspect]
) -> Iterator[Finding]:
    """Each suspect that matches, set against all the others that were as likely and as near."""
    low, high = figures[0].window
    near = [each for each in suspects if low <= each.values[0] <= high]
    matches = [(each.likelihood, displayed_agreement(figures, each.values), each) for each in near]
    for likelihood, agreed, match in sorted(matches, key=lambda each: each[:2]):
        rivals = (each.values for each in suspects if each.likelihood == likelihood)
        chance = chance_of_match(figures, true, rivals)
        chance *= _IF_EXACT.get(likelihood, 1) if agreed is Agreement.EXACT else 1
        to_name, to_ask = _CHANCES[likelihood]
        if agreed.credited and chance <= to_ask:
            hidden = _hidden(answer, match.values)
            yield replace(match.finding(), is_sure=chance <= to_name, hidden=hidden)


def _hidden(answer: Answer, values: tuple[Decimal, ...]) -> dict[str, Display]:
    """The digits that the slip left in the calculator."""
    return dict(zip(answer.parts, [values] if answer.quantity.is_column else values, strict=True))
