"""The test and the interval of a coefficient."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import add, sub

from lsq_exact.exact.tree import Node, Symbol, call
from lsq_exact.regression.formulas.fit import EXACT_FIT
from lsq_exact.regression.quantities import (
    POSITIVE,
    Alternative,
    Quantity,
    df,
    level,
    null,
    t_critical,
)

_T_TEST = Symbol("t_test")


@dataclass(frozen=True)
class SlopeTest:
    """The shape of the test: its tails, and whether it has a null other than 0."""

    alternative: Alternative = "two-sided"
    has_null: bool = False

    @property
    def is_one_sided(self) -> bool:
        """Whether only one tail counts."""
        return self.alternative != "two-sided"

    @property
    def critical(self) -> Symbol:
        """The critical t for the test's own tails."""
        return _T_TEST if self.is_one_sided else t_critical


def inference_names(coefficient: str) -> dict[str, str]:
    """The names of a coefficient's se, t, p, low and high. The slope's t and p are plain."""
    tail = "" if coefficient == "slope" else f"_{coefficient}"
    ends = {end: f"{coefficient}_{end}" for end in ("low", "high")}
    return {"se": f"se_{coefficient}", "t": f"t{tail}", "p": f"p{tail}", **ends}


def critical_values(test: SlopeTest) -> Iterator[Quantity]:
    """t* for an interval and, if the test is one-sided, for the test."""
    yield Quantity(
        "t_critical",
        "Critical value of t",
        Symbol("t*"),
        call("critical_t", level, df),
        "Look in a t table under the confidence level, at the degrees of freedom.",
        "How many standard errors an interval reaches on each side of its estimate.",
        also_right=(_T_TEST, -_T_TEST) if test.is_one_sided else (),
        spellings="t* tstar tcrit tc",
    )
    if test.is_one_sided:
        yield Quantity(
            _T_TEST.name,
            "Critical value of t for the test",
            Symbol("t*", "test"),
            call("critical_t", 2 @ level - 1, df),
            "Look in a t table for one tail as big as α, at the degrees of freedom.",
            "How far from 0, in the direction that is claimed, t must be to reject the null.",
            also_right=(-_T_TEST,),
        )


def standard_error(
    coefficient: str, words: str, formula: Node, idea: str, test: SlopeTest, *also: Node
) -> Quantity:
    """A coefficient's standard error, by its model's formula."""
    names = {role: Symbol(name) for role, name in inference_names(coefficient).items()}
    estimate = Symbol(coefficient)
    return Quantity(
        names["se"].name,
        f"Standard error of {words}",
        call("SE", estimate),
        formula,
        idea,
        f"How much {words} would typically change from one sample to another.",
        also=also,
        backwards=(
            (estimate - null if test.has_null else estimate) / names["t"],
            (names["high"] - names["low"]) / (2 @ t_critical),
        ),
        bounds=POSITIVE,
    )


def tested(coefficient: str, words: str, test: SlopeTest) -> Iterator[Quantity]:
    """A coefficient's t, its p and its interval."""
    names, estimate = inference_names(coefficient), Symbol(coefficient)
    error, t, is_slope = Symbol(names["se"]), Symbol(names["t"]), coefficient == "slope"
    claimed, whose = "its null value" if test.has_null else "zero", f" of {words}" * (not is_slope)
    yield Quantity(
        t.name,
        f"t statistic{whose}",
        Symbol("t") if is_slope else call("t", estimate),
        (estimate - null if test.has_null else estimate) / error,
        f"Count how many standard errors {words} is from {claimed}.",
        f"How many standard errors {words} lies from {claimed}. A large t is hard to put down "
        "to chance.",
        when_undefined=EXACT_FIT,
        spellings="tstat tvalue tstatistic tratio teststatistic" * is_slope,
    )
    formula, area, where = {
        "two-sided": (call("tails", t, df), 2 @ _chance("T > |t|"), "in both tails, beyond"),
        "greater": (call("upper_tail", t, df), _chance("T > t"), "to the right of"),
        "less": (call("upper_tail", -t, df), _chance("T < t"), "to the left of"),
    }[test.alternative]
    yield Quantity(
        names["p"],
        f"{'One' if test.is_one_sided else 'Two'}-sided p-value{whose}",
        Symbol("p") if is_slope else call("p", estimate),
        formula,
        f"Find the area of the t distribution {where} your t.",
        f"The chance of a t at least this extreme, if the true value of {words} were {claimed}.",
        in_letters=area,
        bounds=(0, 1),
        spellings="pvalue pval" * is_slope,
    )
    yield from interval(f"{coefficient}_{{}}", words, estimate, error, is_usual=is_slope)


def interval(
    name: str, words: str, centre: Symbol, error: Symbol, is_usual: bool = False
) -> Iterator[Quantity]:
    """A t interval's margin, its ends and the pair of them. `name` has {} for which it is.

    The usual interval is the one that a bare "CI" means.
    """
    reach, margin = t_critical * error, Symbol(name.format("margin"))
    yield Quantity(
        margin.name,
        f"Margin of error for {words}",
        Symbol("margin"),
        reach,
        "Multiply the standard error by t*.",
        "How far the interval reaches on each side of its estimate.",
        bounds=POSITIVE,
        spellings="me moe margin marginoferror" * is_usual,
    )
    meaning = f"The range of values for {words} that the data make plausible."
    idea = "Start at the estimate, and go t* standard errors {}."
    for end, word, way, go in (("low", "lower", "down", sub), ("high", "upper", "up", add)):
        yield Quantity(
            name.format(end),
            f"{word.capitalize()} end for {words}",
            Symbol(word),
            go(centre, reach),
            idea.format(way),
            meaning,
            also=(go(centre, margin),),
        )
    yield Quantity(
        name.format("interval"),
        f"Interval for {words}",
        Symbol("interval"),
        centre + reach,
        idea.format("each way"),
        meaning,
        spellings="ci interval confidenceinterval" * is_usual,
        form="interval",
        terms=dict.fromkeys(map(name.format, ("low", "high"))),
    )


def _chance(event: str) -> Node:
    return call("P", Symbol(event))
