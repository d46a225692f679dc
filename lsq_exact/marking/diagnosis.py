"""Which slips give a wrong answer, and whether chance would explain the match as well."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from lsq_exact.exact.column import Column
from lsq_exact.exact.values import Real
from lsq_exact.marking.answer import Answer
from lsq_exact.marking.calculator import Display, displayed
from lsq_exact.marking.copying_errors import long_shots, misprints
from lsq_exact.marking.figures import (
    Agreement,
    Figure,
    agrees,
    chance_of_match,
    joint_agreement,
    values_on,
)
from lsq_exact.marking.precision import ANY_PRECISION
from lsq_exact.marking.retracing import Earlier
from lsq_exact.marking.suspects import Finding as Finding
from lsq_exact.marking.suspects import Likelihood, Suspect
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
_TURNED_ROUND = Finding("swapped-xy", "That is the other line: x and y have changed places.")


def diagnosed(answer: Answer, earlier: Earlier) -> list[Finding]:
    """The slips that give this very answer, likeliest first. Failing those, one to ask about."""
    problem, parts = answer.problem, tuple(answer.parts)
    figures = [replace(figure, asked=ANY_PRECISION) for figure in answer.figures]
    own = {
        name: each.typed
        for name, written in earlier.items()
        for each in reversed(written)
        if not each.barred and name not in parts and each.typed != problem.sheet[name]
    }
    suspects = [*slips_reaching(problem, parts), *slips_from_own(problem, parts, own)]
    found = [_TURNED_ROUND] * answer.typed.turned_round
    found += _weighed(answer, figures, [*suspects, *misprints(figures, answer.truths)])
    if not any(finding.is_sure for finding in found):
        found += _weighed(answer, figures, long_shots(problem, parts))
    sure = {finding.key: finding for finding in reversed(found) if finding.is_sure}
    named = [finding for finding in found if sure.get(finding.key) is finding]
    return named[:MOST_SLIPS_NAMED] or found[:1]


def slip_table(problem: Problem, name: str) -> list[tuple[tuple[Real, ...], Finding]]:
    """For a teacher: each wrong answer that a slip in this step gives, with its explanation."""
    parts = problem.quantities[name].parts
    table: dict[tuple[Real, ...], Finding] = {}
    for suspect in slips_reaching(problem, parts, in_this_step=True):
        if suspect.values not in table and suspect.values != values_on(problem.sheet, name):
            table[suspect.values] = suspect.finding()
    return list(table.items())


def _weighed(
    answer: Answer, figures: Sequence[Figure], suspects: Sequence[Suspect]
) -> Iterator[Finding]:
    """Each suspect that matches, set against all the others that were as likely and as near."""
    matches = [each for each in suspects if agrees(figures, each.values)]
    agreements = {id(each): joint_agreement(figures, each.values) for each in matches}
    for match in sorted(matches, key=lambda each: (each.likelihood, agreements[id(each)])):
        rivals = [each.values for each in suspects if each.likelihood == match.likelihood]
        chance = chance_of_match(figures, answer.truths, rivals)
        to_name, to_ask = _CHANCES[match.likelihood]
        if agreements[id(match)] is Agreement.EXACT:
            chance = chance / 10 if match.likelihood > Likelihood.IN_THIS_STEP else Fraction(0)
        if chance <= to_ask:
            finding = match.finding()
            yield replace(finding, is_sure=chance <= to_name, hidden=_hidden(answer, match.values))


def _hidden(answer: Answer, values: Sequence[Real]) -> dict[str, Display]:
    """The digits that the slip left in the calculator."""
    results = [Column.of(values)] if answer.quantity.is_column else values
    shown = zip(answer.parts, map(displayed, results), strict=True)
    return {part: display for part, display in shown if display is not None}
