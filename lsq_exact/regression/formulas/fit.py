"""What every model has once its coefficients are known: fitted values, residuals and R²."""

from collections.abc import Iterator

from lsq_exact.exact.tree import Node, Symbol, added, as_node, call, sqrt, total
from lsq_exact.regression.distributions import NO_DEGREES_OF_FREEDOM
from lsq_exact.regression.model import Model
from lsq_exact.regression.quantities import (
    POSITIVE,
    Y_HAT,
    Quantity,
    df,
    df_model,
    df_total,
    explained,
    f,
    fitted,
    mse,
    n,
    r2,
    residuals,
    s,
    sse,
    sst,
    y,
)

CONSTANT_Y = "every y is the same, so SST is 0"
EXACT_FIT = "the points lie exactly on the fit, so the standard error is 0"
_NO_FREEDOM = NO_DEGREES_OF_FREEDOM.reason
ANOVA = "Analysis of variance"


def right_side(model: Model, names: tuple[str, ...] = ()) -> Node:
    """a + bx, or b₀ + b₁x + b₂x². With `names`, at those values of the predictors."""
    terms: list[Node] = []
    for name, term in model.coefficients.items():
        coefficient, product = Symbol(name), model.product(term, names)
        if product is None:
            terms.append(coefficient)
        else:
            terms.append(coefficient * product if names else coefficient @ product)
    return added(terms)


def equation_of(model: Model) -> Quantity:
    """The fitted equation, which is called `line` whatever its shape."""
    return Quantity(
        "line",
        f"The {model.noun}",
        Y_HAT,
        right_side(model),
        "Put the intercept and the slope into the equation of a straight line."
        if model.is_line
        else "Put each coefficient into the model's equation.",
        f"The {model.noun} that makes the sum of the squared residuals as small as it can be.",
        spellings="equation regressionline regressionequation model curve lsrl",
        form="equation",
        terms={name: model.product(term) for name, term in model.coefficients.items()},
    )


def misses(model: Model) -> Iterator[Quantity]:
    """The fitted values, the residuals and SSE."""
    yield Quantity(
        "fitted",
        "Fitted values",
        Y_HAT,
        right_side(model),
        f"Put each x into the {model.noun}, in the order of the table.",
        f"The y that the {model.noun} gives for each row. The hat marks a value that is predicted.",
        spellings="fits fittedvalues",
        form="column",
    )
    yield Quantity(
        "residuals",
        "Residuals",
        Symbol("e"),
        y - fitted,
        f"Observed minus fitted: a point above the {model.noun} has a positive residual.",
        f"How far the {model.noun} misses each point, measured straight up or down.",
        spellings="e resids",
        form="column",
    )
    yield Quantity(
        "sse",
        "Unexplained variation",
        Symbol("SSE"),
        total(residuals**2),
        f"Square each residual and add. This is the total that the {model.noun} makes least.",
        "The sum of the squared misses. The smaller it is, the closer the fit is to the points.",
        also=(sst - explained, (1 - r2) * sst),
        backwards=(df * mse, df * s**2),
        bounds=POSITIVE,
        headline=True,
        spellings="rss ssres sserror ssresid ssresidual",
    )


def total_variation(formula: Node, idea: str, *also: Node) -> Quantity:
    """SST, which each model measures in its own way."""
    return Quantity(
        "sst",
        "Total variation",
        Symbol("SST"),
        formula,
        idea,
        "All the variation in y that there is to explain.",
        also=also,
        backwards=(sse + explained, sse / (1 - r2), explained / r2),
        bounds=POSITIVE,
        headline=True,
        spellings="tss sstot sstotal ssto",
    )


def explained_variation(model: Model) -> Quantity:
    """The part of SST that the fit accounts for."""
    about = fitted - Symbol("mean_y") if model.intercept else fitted
    return Quantity(
        "explained",
        "Explained variation",
        Symbol("explained"),
        sst - sse,
        f"Take what the {model.noun} leaves unexplained from the total.",
        f"The part of the variation in y that the {model.noun} accounts for.",
        also=(total(about**2), r2 * sst),
        backwards=(df_model * Symbol("ms_model"),),
        bounds=POSITIVE,
        headline=True,
        spellings="ssreg ssregression ssm ssmodel",
        section=ANOVA,
    )


def goodness(model: Model) -> Iterator[Quantity]:
    """R², the degrees of freedom, and the typical miss."""
    slopes, used = len(model.terms) - model.intercept, len(model.terms)
    yield Quantity(
        "r2",
        "Share of variation explained",
        Symbol("R") ** 2,
        1 - sse / sst,
        "Find the share of the total variation that is left unexplained, and take it from 1.",
        f"The share of the variation in y that the {model.noun} accounts for, from 0 to 1.",
        also=(explained / sst,),
        backwards=(
            1 - (1 - Symbol("adjusted_r2")) * df / df_total,
            df_model * f / (df_model * f + df),
        ),
        bounds=(0, 1),
        when_undefined=CONSTANT_Y,
        headline=True,
        spellings="rsquared rsquare rsq coefficientofdetermination",
    )
    yield Quantity(
        "df",
        "Degrees of freedom",
        n - used,
        n - used,
        "Each fitted coefficient uses up one point.",
        "How many points are left to measure scatter with, once the coefficients are fitted.",
        bounds=POSITIVE,
        spellings="dof dferror dfres dfresidual dfe",
    )
    yield Quantity(
        "df_total",
        "Total degrees of freedom",
        n - 1 if model.intercept else n,
        n - 1 if model.intercept else n,
        "The mean uses up one point." if model.intercept else "No mean is taken off.",
        "The degrees of freedom that go with the total variation.",
        spellings="dft dftot",
    )
    yield Quantity(
        "df_model",
        "Degrees of freedom of the model",
        as_node(slopes),
        as_node(slopes),
        "Count the coefficients, leaving out the intercept.",
        "The degrees of freedom that go with the explained variation.",
        spellings="dfreg dfregression dfm",
    )
    yield Quantity(
        "adjusted_r2",
        "Adjusted R²",
        Symbol("adjusted R") ** 2,
        1 - (1 - r2) * df_total / df,
        "Inflate the unexplained share to charge for each coefficient that was fitted.",
        "R² with a charge for each coefficient, so that a useless predictor can lower it.",
        also=(1 - (sse / df) / (sst / df_total),),
        bounds=(None, 1),
        when_undefined=_NO_FREEDOM,
        spellings="adjr2 r2adj radj2 adjustedrsquared adjrsquared rsqadj",
    )
    yield Quantity(
        "mse",
        "Mean squared error",
        Symbol("MSE"),
        sse / df,
        "Share the squared residuals among the degrees of freedom.",
        "The estimated variance of the points about the fit. It is the square of s.",
        backwards=(s**2,),
        bounds=POSITIVE,
        when_undefined=_NO_FREEDOM,
        spellings="s2 msres mserror msresidual sigma2 sigmahat2 σhat2",
    )
    yield Quantity(
        "s",
        "Typical miss",
        Symbol("s"),
        sqrt(sse / df),
        "Share the squared residuals among the degrees of freedom, then undo the squaring.",
        "The standard deviation of the residuals: how far a prediction typically misses.",
        also=(sqrt(mse),),
        bounds=POSITIVE,
        when_undefined=_NO_FREEDOM,
        spellings="rse sigma sigmahat σhat see ser sest rootmse residualstandarderror",
    )


def overall_test() -> Iterator[Quantity]:
    """The F test of the whole model."""
    ms_model = Symbol("ms_model")
    yield Quantity(
        "ms_model",
        "Mean square of the model",
        Symbol("MSM"),
        explained / df_model,
        "Share the explained variation among the model's degrees of freedom.",
        "The explained variation for each predictor.",
        bounds=POSITIVE,
        spellings="msm msreg msregression",
    )
    yield Quantity(
        "f",
        "F statistic",
        Symbol("F"),
        ms_model / mse,
        "Divide the mean square that is explained by the mean square that is not.",
        "How many times more the model explains than scatter alone would.",
        also=((r2 / df_model) / ((1 - r2) / df),),
        bounds=POSITIVE,
        when_undefined=EXACT_FIT,
        spellings="fstat fvalue fratio",
    )
    yield Quantity(
        "p_f",
        "p-value of the F test",
        Symbol("p", "F"),
        call("f_tail", f, df_model, df),
        "Find the area of the F distribution to the right of your F.",
        "The chance of so large an F, if none of the predictors were related to y.",
        bounds=(0, 1),
        spellings="significancef probf",
        section=ANOVA,
    )
