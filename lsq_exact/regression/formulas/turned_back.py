"""Between the data's own units and the scale that was fitted: there, and back again."""

from collections.abc import Iterator, Mapping

from lsq_exact.exact.tree import Node, Symbol, as_node, call, substitute
from lsq_exact.regression.formulas.fit import right_side
from lsq_exact.regression.model import Model
from lsq_exact.regression.quantities import POSITIVE, Y_HAT, Quantity, intercept, slope
from lsq_exact.regression.transforms import Transform

# By the name of the column: x, x1 or y.
Transforms = Mapping[str, Transform]

_X, _A, _B = map(Symbol, ("original_x", "original_intercept", "original_slope"))
_MULTIPLIER, _GROWTH = Symbol("multiplier"), Symbol("growth_factor")
_UNDO = "Undo what was done to y."


def transformed(name: str, title: str, symbol: Node, transform: Transform) -> Quantity:
    """A given value, put on the scale that was fitted."""
    return Quantity(
        name,
        title,
        symbol,
        transform.of(Symbol(f"original_{name}")),
        "Do to this value what was done to its column.",
        "A value in the data's own units, put on the scale that was fitted.",
    )


def original_prediction(suffix: str, transform: Transform | None) -> Quantity:
    """A prediction in y's own units."""
    prediction = Symbol(f"prediction{suffix}")
    return Quantity(
        f"original_prediction{suffix}",
        f"Prediction {suffix[1:]} in the original units".replace("  ", " "),
        Y_HAT,
        transform.undone(prediction) if transform else prediction,
        f"The fit predicts on its own scale. {_UNDO}" if transform else "y was not transformed.",
        "The prediction, turned back into the units that y was measured in.",
    )


def original_model(model: Model, transforms: Transforms) -> Iterator[Quantity]:
    """The fitted equation in the original variables, with any constants of its usual form."""
    x, y = (transforms.get(name, Transform(name, Symbol(name))) for name in ("x", "y"))
    formula: Node
    terms: dict[str, Node | None]
    if model.is_line and x.coding and y.coding:
        yield from _decoded(x, y)
        formula, terms = _A + _B @ _X, {_A.name: None, _B.name: _X}
    elif model.is_line and y.logarithm and (x.logarithm == y.logarithm or "x" not in transforms):
        yield _antilog(_MULTIPLIER.name, "A", y.undone(intercept), "y starts from")
        if not x.logarithm:
            yield _antilog(_GROWTH.name, "B", y.undone(slope), "each 1 of x multiplies y by")
        rate = _GROWTH if y.logarithm == "log10" and not x.logarithm else slope
        curve = (
            _X**slope
            if x.logarithm
            else _GROWTH**_X
            if rate == _GROWTH
            else call("exp", slope @ _X)
        )
        formula, terms = _MULTIPLIER * curve, dict.fromkeys((_MULTIPLIER.name, rate.name))
    else:
        columns: dict[str, Node] = {name: Symbol(f"original_{name}") for name in model.named("x")}
        columns |= {
            name: each.of(columns[name]) for name, each in transforms.items() if name != "y"
        }
        formula = y.undone(substitute(right_side(model), columns))
        terms = dict.fromkeys(model.coefficients)
    yield Quantity(
        "original_line",
        "The model in the original units",
        Y_HAT,
        formula,
        "Write the fitted equation with each variable's transformation in it, and solve it for y.",
        "The fitted equation, turned back so that it gives y itself from x itself.",
        spellings="originalmodel originalequation decodedline",
        form="equation",
        terms=terms,
    )


def _antilog(name: str, letter: str, formula: Node, role: str) -> Quantity:
    return Quantity(
        name,
        f"The number that {role}",
        Symbol(letter),
        formula,
        f"The coefficient is a logarithm. {_UNDO}",
        f"In the model turned back, the number that {role}.",
        bounds=POSITIVE,
    )


def _decoded(x: Transform, y: Transform) -> Iterator[Quantity]:
    rate: Node = slope
    for operator, transform in (("/", x), ("*", y)):
        if (step := transform.step) != as_node(1):
            rate = rate / step if operator == "/" else rate * step
    yield Quantity(
        _B.name,
        "Decoded slope",
        Symbol("B"),
        rate,
        "Put the codings into the line, and see what multiplies x.",
        "The slope in the data's own units.",
    )
    yield Quantity(
        _A.name,
        "Decoded intercept",
        Symbol("A"),
        y.undone(intercept + slope * x.of(as_node(0))),
        "Put the codings into the line, and see what is left when x is 0.",
        "The intercept in the data's own units.",
    )
