"""The coefficients of any model but the straight line, from its normal equations."""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations_with_replacement
from operator import sub

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Call, Node, Symbol, as_node, sqrt, total
from lsq_exact.regression.formulas import fit, sums
from lsq_exact.regression.formulas.inference import SlopeTest, standard_error
from lsq_exact.regression.model import Model, Term
from lsq_exact.regression.quantities import POSITIVE, Quantity, mean_y, n, s, sum_y, sum_yy, y

_UNCERTAINTY = "More scatter makes it less certain; more spread in x makes it more certain."


def summed_terms(model: Model) -> list[Term]:
    """Every product whose sum is in the normal equations, and y²; the simplest first."""
    pairs = combinations_with_replacement((*model.terms, (model.predictors,)), 2)
    products = {tuple(sorted(left + right)) for left, right in pairs} - {()}
    return sorted(products, key=lambda term: (len(term) > 1, term.count(model.predictors), term))


def normal_equation(model: Model, term: Term) -> list[Symbol]:
    """The sums in one equation: a factor for each coefficient, then the right-hand side."""
    return [sums.sum_of(model, term + other) for other in (*model.terms, (model.predictors,))]


def up_to_the_fit(model: Model) -> Iterator[Quantity]:
    """The sums and the coefficients, in the order that they are found."""
    yield from (sums.raw_sum(model, term) for term in summed_terms(model))
    if model.intercept:
        yield from map(sums.mean, model.columns)
    if _has_two_slopes(model):
        yield from _centred_sums(model)
    yield from (_coefficient(model, name) for name in reversed(list(model.coefficients)))


def total_variation(model: Model) -> Quantity:
    """Without an intercept, variation is measured from 0 and not from the mean."""
    if not model.intercept:
        return fit.total_variation(sum_yy, "With no intercept, variation is measured from 0.")
    idea = "It is the spread of y about its mean, which the raw sums give quickly."
    return fit.total_variation(sum_yy - sum_y**2 / n, idea, total((y - mean_y) ** 2))


def shortcut_to_sse(model: Model) -> Node:
    """Σy² less each coefficient times its equation's right-hand side."""
    named = model.coefficients.items()
    return reduce(sub, (Symbol(b) * normal_equation(model, t)[-1] for b, t in named), sum_yy)


def errors(model: Model, name: str, words: str, test: SlopeTest) -> Iterator[Quantity]:
    """A coefficient's standard error, and the entry of (XᵀX)⁻¹ that it needs."""
    if model.has_one_slope:
        yield standard_error(name, words, s / sqrt(Symbol("sum_xx")), _UNCERTAINTY, test)
        return
    unit = _unit_vector(model, name)
    yield Quantity(
        f"c_{name}",
        f"Variance factor of {words}",
        Symbol("c", name[1:] * 2),
        _solved(model, unit, unit),
        "Invert XᵀX, and take this coefficient's entry on the diagonal.",
        f"The variance of {words}, in units of the variance of one point.",
        bounds=POSITIVE,
    )
    yield standard_error(name, words, s * sqrt(Symbol(f"c_{name}")), _UNCERTAINTY, test)


def leverage(model: Model, suffix: str) -> Quantity:
    """The variance factor of a prediction."""
    row = [model.product(term, model.named("at", suffix)) or as_node(1) for term in model.terms]
    return Quantity(
        f"h{suffix}",
        f"Variance factor of prediction {suffix[1:] or 1}",
        Symbol("h"),
        _solved(model, row, row) if row[1:] else row[0] ** 2 / Symbol("sum_xx"),
        "Multiply (XᵀX)⁻¹ on both sides by the point's own row of X.",
        "The variance of a prediction, in units of the variance of one point.",
        bounds=POSITIVE,
    )


def _coefficient(model: Model, name: str) -> Quantity:
    term = model.coefficients[name]
    *factors, right = normal_equation(model, term)
    if model.has_one_slope:
        return Quantity(
            name,
            "Slope",
            Symbol("b"),
            right / factors[0],
            "With no intercept, no means are taken off: use the raw sums.",
            "How much the predicted y changes when x goes up by 1.",
            headline=True,
            spellings="b b1 m k beta1 β1 beta β gradient",
        )
    rights = [normal_equation(model, each)[-1] for each in model.terms]
    formulas = [_solved(model, _unit_vector(model, name), rights)]
    idea = "Solve the normal equations together, removing one unknown at a time."
    if not term or not model.terms[2:]:
        known = [
            Symbol(b) * f for b, f in zip(model.coefficients, factors, strict=True) if b != name
        ]
        formulas.insert(bool(term), reduce(sub, known, right) / factors[model.terms.index(term)])
    if not term:
        idea = "Put the other coefficients into the first normal equation, and solve it."
        formulas += [_through_the_means(model)] if model.is_flat else []
    elif _has_two_slopes(model):
        by_cramer, substituted = _from_centred_sums(name)
        formulas.insert(not model.is_flat, by_cramer)
        formulas.append(substituted)
    return Quantity(
        name,
        f"Coefficient of {_written(model, term)}" if term else "Intercept",
        Symbol("b", name[1:]),
        formulas[0],
        idea,
        _meaning(model, term),
        also=tuple(formulas[1:]),
        headline=True,
        spellings=f"beta{name[1:]} β{name[1:]}" + " intercept constant" * (not term),
    )


def _meaning(model: Model, term: Term) -> str:
    if not term:
        return "The predicted y when every x is 0."
    if not model.is_flat:
        return f"What {_written(model, term)} is multiplied by in the curve."
    return (
        f"How much the predicted y changes when {_written(model, term)} goes up by 1 and the "
        "other predictors stay as they are."
    )


def _through_the_means(model: Model) -> Node:
    slopes = zip(list(model.coefficients)[1:], model.named("mean_x"), strict=True)
    return reduce(sub, (Symbol(b) * Symbol(mean) for b, mean in slopes), mean_y)


def _has_two_slopes(model: Model) -> bool:
    return model.intercept and len(model.terms) == 3


def _centred_sums(model: Model) -> Iterator[Quantity]:
    """What is left of the normal equations once the intercept has been removed."""
    terms = dict(zip("12y", (*model.terms[1:], (model.predictors,)), strict=True))
    for pair in ("11", "12", "22", "1y", "2y"):
        left, right = terms[pair[0]], terms[pair[1]]
        one, other = sums.sum_of(model, left), sums.sum_of(model, right)
        yield Quantity(
            f"s{pair}",
            f"Centred sum of {_written(model, left)} and {_written(model, right)}",
            Symbol("S", pair),
            sums.sum_of(model, left + right) - (one**2 if one == other else one @ other) / n,
            "Take the raw sum of the products, less the product of the two sums over n.",
            "The sum of the products of two columns' deviations from their means.",
        )


def _from_centred_sums(name: str) -> tuple[Node, Node]:
    own, other = ("1", "2") if name == "b1" else ("2", "1")
    s11, s12, s22, own_y = map(Symbol, ("s11", "s12", "s22", f"s{own}y"))
    top = Symbol(f"s{other * 2}") * own_y - s12 * Symbol(f"s{other}y")
    return top / (s11 * s22 - s12**2), (own_y - Symbol(f"b{other}") * s12) / Symbol(f"s{own * 2}")


def _solved(model: Model, left: Sequence[Node], right: Sequence[Node]) -> Node:
    return Call("solve", (*left, *right, *_upper_triangle(model)))


@cache
def _upper_triangle(model: Model) -> tuple[Symbol, ...]:
    """The sums of XᵀX, row by row."""
    pairs = combinations_with_replacement(model.terms, 2)
    return tuple(sums.sum_of(model, one + other) for one, other in pairs)


def _unit_vector(model: Model, name: str) -> list[Node]:
    return [as_node(int(each == name)) for each in model.coefficients]


def _written(model: Model, term: Term) -> str:
    return show(sums.written_term(model, term) or as_node(1))
