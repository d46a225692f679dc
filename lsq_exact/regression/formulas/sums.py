"""Sums over the rows, and means."""

from functools import cache

from lsq_exact.exact.printing import show
from lsq_exact.exact.tree import Node, Symbol, substitute, total
from lsq_exact.regression.model import Model, Term
from lsq_exact.regression.quantities import POSITIVE, Quantity, n

COUNT = Quantity(
    "n",
    "Number of points",
    n,
    n,
    "Count the rows.",
    "How many observations there are: the size of the sample.",
    bounds=POSITIVE,
    spellings="obs observations samplesize",
)


def written_term(model: Model, term: Term) -> Node | None:
    """A term as it is printed: x², or x₁y. The intercept's is None."""
    product = model.product(term)
    return product and substitute(product, _predictor_symbols(model))


@cache
def _predictor_symbols(model: Model) -> dict[str, Node]:
    return {name: Symbol("x", name[1:]) for name in model.named("x")}


def sum_of(model: Model, term: Term) -> Symbol:
    """The name of a product's sum, such as sum_xxy for Σx²y. The sum of 1 is n."""
    return Symbol("sum_" + "".join(model.columns[index] for index in sorted(term))) if term else n


def raw_sum(model: Model, term: Term, *backwards: Node) -> Quantity:
    """The sum of a column, or of a product of columns."""
    product, written = model.product(term), written_term(model, term)
    assert product and written
    words = show(written)
    is_square = all(term.count(index) % 2 == 0 for index in term)
    letters = sum_of(model, term).name.removeprefix("sum_")
    return Quantity(
        sum_of(model, term).name,
        f"Sum of {words}",
        total(written),
        total(product),
        "Work row by row, then add up." if term[1:] else f"Add up the {words} column.",
        f"The total of {words} over all the rows.",
        backwards=backwards,
        headline=True,
        bounds=POSITIVE if is_square else (None, None),
        spellings=f"σ{letters} sum{letters[0]}{len(term)}"
        if len(set(term)) == 1 < len(term)
        else "",
    )


def mean(column: str, *backwards: Node) -> Quantity:
    """The mean of the column of that name."""
    words = show(Symbol(column[0], column[1:]))
    return Quantity(
        f"mean_{column}",
        f"Mean of {words}",
        Symbol(column[0], column[1:], "bar"),
        Symbol(f"sum_{column}") / n,
        f"Add the {words} values, and divide by how many there are.",
        f"The average of the {words} values: the centre that deviations are measured from.",
        backwards=backwards,
        headline=True,
        spellings=f"{column}bar {column[0]}bar{column[1:]} {column}mean m{column} avg{column}",
    )
