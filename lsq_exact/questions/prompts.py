"""The wording that asks for a quantity, when its author gives none."""

from lsq_exact.regression.quantities import QUANTITIES

_PROMPTS = {
    "line": "Write the equation of the least-squares line.",
    "prediction": "Predict {y} when {x} is {at}.",
    "fitted": "List the fitted values, in the order of the rows.",
    "residuals": "List the residuals, in the order of the rows.",
    "mean_x": "Find {mean_x:symbol}, the mean of {x}.",
    "mean_y": "Find {mean_y:symbol}, the mean of {y}.",
    "sd_x": "Find {sd_x:symbol}, the sample standard deviation of {x}.",
    "sd_y": "Find {sd_y:symbol}, the sample standard deviation of {y}.",
    "slope": "Find the slope, {slope:symbol}.",
    "intercept": "Find the intercept, {intercept:symbol}.",
    "r": "Find the correlation, r.",
    "s": "Find s, the standard deviation of the residuals.",
    "sse": "Find {sse:symbol}, the sum of the squared residuals.",
    "sst": "Find {sst:symbol}, the total sum of squares.",
    "explained": "Find the explained sum of squares.",
    "df": "Find the degrees of freedom.",
    "t": "Find t, to test whether the slope is zero.",
    "p": "Find the two-sided p-value for the slope.",
    "t_critical": "Find t* for a {level} interval.",
    "se_slope": "Find the standard error of the slope.",
    "spearman": "Find Spearman's rank correlation.",
    "slope_x_on_y": "Find the slope of the line that predicts {x} from {y}.",
    "intercept_x_on_y": "Find the intercept of the line that predicts {x} from {y}.",
}


def quantity_prompt(name: str) -> str:
    if name.endswith(("_low", "_high")):
        end, subject = QUANTITIES[name].title.split(" for ")
        where = " when {x} is {at}" if name.startswith(("mean", "prediction")) else ""
        return f"Find the {end.lower()} of the {{level}} interval for {subject}{where}."
    return _PROMPTS.get(name, f"Find {{{name}:symbol}}.")
