"""Questions about a polynomial or a line through the origin, with their hints and working."""

from functools import lru_cache

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Chain, Node, Symbol, added, sqrt, total
from lsq_exact.exact.values import Real
from lsq_exact.questions.formulas import coefficients, value_of
from lsq_exact.questions.question import Hint
from lsq_exact.questions.value import ValueQuestion
from lsq_exact.regression import quantities as q
from lsq_exact.regression.linear_model import ModelFit, coefficient_symbols, symbols_of
from lsq_exact.regression.notation import Notation
from lsq_exact.regression.sheet import Sheet
from lsq_exact.regression.working import worked
from lsq_exact.symbolic.elimination import worked_example
from lsq_exact.symbolic.steps import Explained

_IDEAS = {
    "slope": "With no intercept, no means are taken off: use the raw sums.",
    "prediction": "Put that value of x into the fitted equation.",
    "sse": "Find each residual from the fitted equation, square it, and add.",
    "sst": "Add the squared distances of y from its mean, or from 0 if there is no intercept.",
}


def model_task(fit: ModelFit, name: str, notation: Notation) -> ValueQuestion:
    if name in coefficients(fit):
        return _coefficient(fit, name, notation)
    formulas = {n: f for n, f in _formulas(fit).items() if n in fit and isinstance(fit[n], Real)}
    if name not in formulas:
        usable = ", ".join([*coefficients(fit), *formulas])
        raise InputError(f"this model has no {name} to ask for. Choose from {usable}.")
    value = fit[name]
    assert isinstance(value, Real)
    chain = worked(name, formulas[name], _sheet(fit), _symbols(fit, notation))
    idea = _IDEAS.get(name, q.QUANTITIES[name].idea)
    return ValueQuestion(
        value,
        (Explained(name, "", (chain,)),),
        (idea, *rungs_of(chain, 1)),
        id=name,
        title=q.QUANTITIES[name].title,
    )


def rungs_of(chain: Chain, start: int = 0) -> tuple[Hint, ...]:
    """The formula, which is so many links along; then with numbers in, if that is not the end."""
    ends = [start, *[start + 1] * (len(chain.links) > start + 1)]
    return tuple(Chain(chain.first, chain.links[:end]) for end in ends if end < len(chain.links))


def _coefficient(fit: ModelFit, name: str, notation: Notation) -> ValueQuestion:
    """The highest power is found first, so its working holds the elimination."""
    values = coefficients(fit)
    system, *steps = _elimination(fit, notation)
    index = list(values).index(name)
    removals, own = steps[: -len(values)], steps[-1 - index]
    working = (*removals, own) if index == len(values) - 1 else (own,)
    ladder = (
        f"The normal equations are {'; '.join(map(show, system.lines))}.",
        *(step.why for step in working),
    )
    equations = [line for step in working for line in step.lines][:-1]
    return ValueQuestion(
        values[name], working, (*ladder, *equations[-1:]), id=name, title="A coefficient"
    )


@lru_cache(maxsize=8)
def _elimination(fit: ModelFit, notation: Notation) -> tuple[Explained, ...]:
    return worked_example(fit.data, fit.model, notation).steps


def _formulas(fit: ModelFit) -> dict[str, Node]:
    def term(name: str) -> Node:
        power = int(name[1:])
        return Symbol(name) * (q.at**power if power > 1 else q.at) if power else Symbol(name)

    return {
        **{name: q.QUANTITIES[name].formula for name in ("sum_xx", "sum_xy")},
        "slope": q.sum_xy / q.sum_xx,
        "se_slope": q.s / sqrt(q.sum_xx),
        "prediction": added(map(term, coefficients(fit))),
        "sse": total(q.residuals**2),
        "sst": total((q.y - q.mean_y if fit.model.intercept else q.y) ** 2),
        **fit.sheet.plan,
    }


def _sheet(fit: ModelFit) -> Sheet:
    names = (*fit.quantities, *coefficients(fit), "x", "y", "residuals", "at", "level")
    return Sheet({name: value_of(fit, name) for name in names}, {})


def _symbols(fit: ModelFit, notation: Notation) -> dict[str, Node]:
    letters = zip(coefficients(fit), coefficient_symbols(fit.model, notation), strict=True)
    return symbols_of(fit, notation) | dict(letters)
