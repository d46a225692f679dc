"""A change for a step, set against a slope: in any units, with logarithms, or between groups."""

from collections.abc import Sequence
from fractions import Fraction

from lsq_exact.prose.checks import check_amount, check_name, gives_value, matches, wrong_value
from lsq_exact.prose.claims.amounts import Amount
from lsq_exact.prose.claims.changes import Change
from lsq_exact.prose.claims.increments import Increment
from lsq_exact.prose.context import Context, growth_factor, natural_log
from lsq_exact.prose.findings import Findings, doubt, fault, supplies
from lsq_exact.prose.mention_runs import Run, has, shows, tagged
from lsq_exact.prose.units import scales, units_of

# The single step is in y, and the slope's amount is in x.
_TURNED_ROUND = (
    "UNITY+OF_Y+!VALUE & VALUE+OF_X & !UNITY+OF_X|EACH+OF_X",
    "UNITY Y_UNIT+!X_UNIT & VALUE+FREE ~3 X|X_UNIT & !VALUE+FREE ~1 Y|Y_UNIT",
)


def check_rate(
    change: Change, amount: Amount, slopes: Sequence[Fraction], context: Context
) -> Findings:
    """Whether the amount has the size that one of the slopes gives for the change's step."""
    words, y = change.words, context.y
    steps = _step_sizes(change, context)
    if not steps:
        unlogged = context.log_x and matches(
            [amount.number.unsigned()],
            [abs(b) * scale for b in slopes for scale in (1, Fraction(1, 100), 100)],
        )
        swapped = change.about.name == "x" and has(words, "Y")
        key = "percent" if amount.is_percent and not context.log_y else "wrong-step"
        yield fault("ignores-log" if unlogged else "swapped" if swapped else key, words)
        return
    # So many inches for each inch is so many centimetres for each centimetre.
    is_ratio = context.x.unit == y.unit and not amount.units and not context.log_x
    fitted = [slope * step for slope in slopes for step in steps]
    if context.log_y and not (
        _says_log(words, change.step) and not amount.is_percent and not change.is_factor
    ):
        yield from _relative(change, amount, [size * context.log_y for size in fitted])
    elif change.is_factor:
        yield fault(
            "multiplies",
            words,
            "" if matches([amount.number], [abs(b) for b in slopes]) else "value",
        )
    else:
        given = [amount.number.unsigned()] if context.log_y else amount.sizes(y)
        found = list(check_amount(amount, given, [abs(size) for size in fitted], y, words))
        per_unit = matches(given, [abs(slope) for slope in slopes])
        if per_unit and not gives_value(found) and len(tagged(words, "FREE", "END")) <= 2:
            key = "ignores-log" if context.log_x else "wrong-value"
            found = [doubt("unit", words) if is_ratio else fault(key, words)]
        elif change.step and _drops_the_scale(change.step, amount, context):
            yield doubt("step", words)
        yield from found


def _drops_the_scale(step: Increment, amount: Amount, context: Context) -> bool:
    """Whether x counts thousands, and the step is a single thing or, for thousands of y, $1."""
    if not scales(context.x) or has(step.words, "unit", "thousand", "million", "hundred"):
        return False
    if units_of(context.x):
        return shows(step.words, "UNITY+X_UNIT", "UNITY X_UNIT") and has(amount.words, "SCALED")
    return shows(step.words, "^ EACH|one EXTRA|single* X|X_UNIT & !NUMBER+!one")


def _says_log(words: Run, step: Increment | None) -> bool:
    return not shows(words, "LOG MODEL") and any(
        not step or word not in step.words for word in tagged(words, "LOG")
    )


def _relative(change: Change, amount: Amount, logs: Sequence[Fraction]) -> Findings:
    """With ln y, the change is a percentage or a factor."""
    factors = [growth_factor(sign * log) for log in logs for sign in (1, -1)]
    number, words = amount.number.unsigned(), change.words
    if change.is_factor:
        truths, given = factors, [number]
        right = any(abs(number.value - f) <= max(number.place, abs(f - 1) / 20) for f in factors)
    else:
        truths = [*map(abs, logs), *(abs(factor - 1) for factor in factors[::2])]
        if change.step and change.step.way < 0:
            truths += [abs(factor - 1) for factor in factors[1::2]]
        given = [number.share] * (number.form == "percent" or has(words, "ELASTICITY"))
        right = matches(given, truths)
    if right:
        yield from supplies(words, value=True)
    elif not given and matches([number], [size * scale for size in truths for scale in (1, 100)]):
        yield fault("ignores-log", words)
    elif has(amount.words, "VALUE"):
        yield fault("wrong-value", words, "value")
    else:
        yield from wrong_value(words)


def _step_sizes(change: Change, context: Context) -> list[Fraction]:
    """How far the step may move the fitted x: nowhere, if it is in a foreign unit."""
    step = change.step
    if step is None or step.amount is None:
        return [Fraction(1), Fraction(1, 100)] if context.log_x else [Fraction(1)]
    number = step.amount.number.unsigned()
    if not context.log_x and shows(change.words, "X DOUBLING"):
        return []
    if context.log_x and not shows(change.words, "LOG of? X") and not has(step.words, "LOG"):
        if has(step.words, "DOUBLING"):
            return [natural_log(Fraction(2)) / context.log_x]
        share = number.share.value
        return [
            size / context.log_x
            for size in (share, natural_log(1 + share))
            if number.form == "percent"
        ]
    sizes = [number.value] if context.log_x else [n.value for n in step.amount.sizes(context.x)]
    taken = step.amount.words + (change.amount.words if change.amount else [])
    others = [
        w.number.value for w in change.words if w.number and w not in taken and not w.is_a("END")
    ]
    return sizes + [abs(number.value - other) for other in others]  # "from 12 to 13 years"


def rate_way(change: Change, context: Context) -> int | None:
    """The sign of the slope that a change implies: 0 if it could be either."""
    way = change.way
    if context.log_y and change.amount and change.is_factor:
        way = (
            1
            if (change.amount.number.value > 1) == (change.predicate == "is multiplied by")
            else -1
        )
    return None if way is None else way * (change.step.way if change.step else 1)


def check_roles(change: Change, context: Context) -> Findings:
    """The step is in x, and the change is in y."""
    step, about, words = change.step, change.about, change.words
    if step and step.of.name == "y" and about.name == "x":
        yield doubt("roles", words) if has(step.words, "X_UNIT") else fault("swapped", words)
    elif step and context.groups and not has(step.words, "GROUP", "unit", "NUMBER"):
        yield doubt("step", words)
    elif shows(words, *_TURNED_ROUND) or (
        step and step.of.name == "y" and not has(words, "X", "EITHER_NAME")
    ):
        yield doubt("roles", words)
    elif (
        about.name == "x"
        and change.amount
        and shows(change.amount.words, "X_UNIT+!Y_UNIT & !point")
    ):
        yield fault("wrong-unit", words)
    elif (
        about.name == "x"
        and has(about.words, "FULL_NAME")
        and not has(words, "Y", "Y_UNIT", "STRANGER", "COLUMN")
    ):
        yield doubt("roles", words)
    else:
        yield from check_name(about, "y", words)
        if step:
            yield from check_name(step.of, "x", words)
