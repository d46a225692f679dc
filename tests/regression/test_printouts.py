"""Computer output as people paste it, against the regression that it was printed from."""

import random
import re
from contextlib import suppress
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.stats import t as student

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.printouts import read_printout

FOLDER = Path(__file__).with_name("printouts")
# Every printout in the folder is of one regression, which has these figures.
TRUTH = {
    "slope": -3.314645669, "se_slope": 0.236242639, "t": -14.030683405, "p": 8.32227e-9,
    "intercept": 171.8652418, "se_intercept": 5.880699781, "t_intercept": 29.22530451,
    "p_intercept": 1.60521e-12, "intercept_low": 159.0522977, "intercept_high": 184.678186,
    "slope_low": -3.829374161, "slope_high": -2.799917177, "f": 196.8600768, "p_f": 8.32227e-9,
    "r": -0.9708477052, "r2": 0.9425452667, "adjusted_r2": 0.937757372, "s": 9.41272025,
    "n": 14, "df": 12, "df_model": 1, "df_total": 13, "sst": 18504.85714, "sse": 1063.191631,
    "explained": 17441.66551, "ms_model": 17441.66551, "mse": 88.5993026,
}  # fmt: skip
TABLE = "slope intercept se_slope se_intercept t r2 adjusted_r2"
PROGRAMS = {
    "r": f"{TABLE} s df f p",
    "statsmodels": f"{TABLE} n df f slope_low",
    "minitab": f"{TABLE} s p",
    "excel": f"{TABLE} r s n df sse sst f p slope_high",
    "stata": f"{TABLE} s n df sse sst f slope_low",
    "ti84": "slope intercept r r2",
}
PASTINGS = {
    "as printed": lambda text: text,
    "knitted": lambda text: re.sub(r"(?m)^", "## ", text),
    "reprex": lambda text: re.sub(r"(?m)^", "#> ", text),
    "single spaces": lambda text: re.sub(r"[ \t]+", " ", text),
    "tabs": lambda text: re.sub(r" {2,}", "\t", text),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace(" -", " −"),
    "decimal commas": lambda text: re.sub(r"(?<=[\d ])\.(?=\d)", ",", text),
    "one line": lambda text: " ".join(text.split()),
    "in a question": lambda text: f"3. A dealer sold 14 cars.\n```\n{text}\n```\n(a) Find r.",
}
MORE = re.findall(
    r"=== (.*?) \| (.*?) \| (.*?)\n(.*?)(?=\n===|\Z)",
    (FOLDER / "more.txt").read_text("utf-8"),
    re.S,
)


def printed(name):
    return (FOLDER / f"{name}.txt").read_text("utf-8")


def assert_true(printout, truth, names):
    assert set(names.split()) <= set(printout.statistics)
    for name, value in printout.statistics.items():
        assert abs(value - truth[name]) <= printout.margins[name] + 1e-8 * abs(truth[name]), name


@pytest.mark.parametrize("pasting", PASTINGS)
@pytest.mark.parametrize("program", PROGRAMS)
def test_each_program_is_read_however_it_is_pasted(program, pasting):
    printout = read_printout(PASTINGS[pasting](printed(program)))
    assert_true(printout, TRUTH, PROGRAMS[program])
    assert printout.model.is_line


@pytest.mark.parametrize("between", [",", ";", "\n"])
def test_excel_is_read_from_a_saved_sheet_or_a_cell_to_a_line(between):
    printout = read_printout(printed("excel").replace("\t", between))
    assert_true(printout, TRUTH, PROGRAMS["excel"])


@pytest.mark.parametrize(("title", "variables", "names", "text"), MORE, ids=[m[0] for m in MORE])
def test_other_layouts_are_read(title, variables, names, text):
    printout = read_printout(text)
    assert_true(printout, TRUTH, names)
    y, x = re.search(r"(?:y=(\S+) )?x=(.*)", variables).groups("")
    assert (printout.y_name, printout.x_names) == (y, (x,))


def test_a_figure_says_where_it_was_read_and_how_it_was_rounded():
    figures = {figure.name: figure for figure in read_printout(printed("minitab")).figures}
    error, share = figures["se_slope"], figures["r2"]
    assert (error.label, error.text, error.line) == ("Age, SE Coef", "0.2362", 3)
    assert (share.value, share.margin) == (Fraction("0.943"), Fraction("0.0005"))


@pytest.mark.parametrize("formula", ["np.log(y) ~ u", "y ~ u + v", "y ~ u - 1", "y ~ u + I(u**2)"])
def test_statsmodels_own_summaries_are_read(formula):
    for seed in range(4):
        u, v, noise = np.random.default_rng(seed).normal(size=(3, 30)) * 10.0 ** (2 * seed - 3)
        fit = smf.ols(formula, pd.DataFrame({"u": u, "v": v, "y": abs(u + v + noise)})).fit()
        names = {1: ["slope"], 2: ["intercept", "slope"], 3: ["b0", "b1", "b2"]}[len(fit.params)]
        truth = dict(zip(names, fit.params, strict=True)) | {"r2": fit.rsquared, "n": 30}
        truth |= {f"se_{name}": error for name, error in zip(names, fit.bse, strict=True)}
        for summary in fit.summary(), fit.summary2():
            printout = read_printout(str(summary))
            for name, value in truth.items():
                assert abs(printout.statistics[name] - value) <= printout.margins[name], name
            assert printout.y_name == formula.split()[0].removeprefix("np.")
            assert printout.model.degree == 1 + ("**" in formula)
            assert printout.model.intercept == ("- 1" not in formula)


def test_a_calculator_s_letters_follow_its_equation():
    assert read_printout("y=ax+b a=2 b=3").notation == "ax+b"
    assert read_printout("y=a+bx a=2 b=3").statistics == {"intercept": 2, "slope": 3}
    assert read_printout("LnReg y=a+blnx a=2 b=3").x_names == ("ln(x)",)
    parabola = read_printout("QuadReg\ny=ax²+bx+c\na=2\nb=3\nc=4")
    assert (parabola.model.degree, parabola.statistics) == (2, {"b0": 4, "b1": 3, "b2": 2})


def test_figures_that_depend_on_the_question_follow_it():
    printout, usual = read_printout(printed("excel")), Fraction(95, 100)
    p = printout.statistics["p"]
    assert printout.asked(usual, 0, "two-sided") == printout
    assert printout.asked(usual, 0, "less").statistics["p"] == p / 2
    assert printout.asked(usual, 0, "greater").statistics["p"] == 1 - p / 2
    assert not {"t", "p", "slope_low"} & set(printout.asked(0.9, 1, "less").statistics)
    one_sided = read_printout("y=a+bx β>0 and ρ>0 t=2.1 p=.03 a=1 b=2")
    assert one_sided.asked(usual, 0, "two-sided").statistics["p"] == Fraction("0.06")


def verdicts(tutor, text, options, **answers):
    typed = (f"{name}={value:.4g}" for name, value in answers.items())
    run = tutor("check", "--json", "--printout", "-", *options.split(), *typed, stdin=text)
    return {mark["verdict"] for mark in run.json["marks"]}


CREDITED = {"exact", "rounded", "carried"}
TOP_OF_A_SCREEN = (
    "LinRegTTest\ny=a+bx\nβ≠0 and ρ≠0\nt=-14.0306834\np=8.32227E-9\ndf=12\n↓a=171.9\nb=-3.314645669"
)


@pytest.mark.parametrize("text", [*map(printed, ["r", "excel", "stata"]), TOP_OF_A_SCREEN], ids=len)
def test_a_printed_t_and_p_do_not_answer_another_test(tutor, text):
    t = (TRUTH["slope"] + 3) / TRUTH["se_slope"]
    other = "--null -3 --alternative less"
    assert verdicts(tutor, text, other, t=t, p=student.cdf(t, 12)) <= CREDITED
    for name in "tp":
        assert verdicts(tutor, text, other, **{name: TRUTH[name]}) == {"wrong"}
        assert verdicts(tutor, text, "", **{name: TRUTH[name]}) <= CREDITED
    assert verdicts(tutor, text, "--alternative greater", p=TRUTH["p"]) == {"wrong"}


def fitted(formula, **options):
    u, v, noise = np.random.default_rng(1).normal(size=(3, 25))
    data = pd.DataFrame({"u": u, "v": v, "y": 0.4 * u - 0.3 * v + noise * (0.3 + abs(u))})
    return smf.ols(formula, data).fit(**options)


def test_each_slope_of_several_follows_the_test(tutor):
    fit = fitted("y ~ u + v")
    text, t = str(fit.summary()), (fit.params["v"] - 1) / fit.bse["v"]
    assert verdicts(tutor, text, "--null 1", t_b2=t, t_b0=fit.tvalues.iloc[0]) <= CREDITED
    assert verdicts(tutor, text, "--null 1", t_b2=fit.tvalues["v"]) == {"wrong"}
    for name, variable in ("p_b1", "u"), ("p_b2", "v"):
        one_sided, two_sided = student.cdf(fit.tvalues[variable], 22), fit.pvalues[variable]
        assert verdicts(tutor, text, "--alternative less", **{name: one_sided}) <= CREDITED
        assert verdicts(tutor, text, "--alternative less", **{name: two_sided}) == {"wrong"}


def test_robust_errors_are_taken_as_printed(tutor):
    fit = fitted("y ~ u", cov_type="HC1", use_t=True)
    answers = {"r2": fit.rsquared, "t": fit.tvalues["u"], "slope_low": fit.conf_int()[0]["u"]}
    assert verdicts(tutor, str(fit.summary()), "", **answers) <= CREDITED


def test_a_raw_polynomial_is_a_polynomial():
    rows = "".join(f"poly(age, 2, raw = TRUE){power} 0.5 0.1\n" for power in (1, 2))
    printout = read_printout(f"Estimate Std. Error\n(Intercept) 2.5 1.5\n{rows}")
    assert (printout.model.degree, printout.x_names) == (2, ("age",))


def test_a_row_left_uncopied_does_not_put_the_line_through_the_origin():
    assert read_printout("Term Coef SE Coef\nAge -3.31 0.24").model.intercept


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No coefficients"),
        ("x,y\n1,2\n2,4\n", "No coefficients"),
        ("a=2\nb=3\nr=.9", "which is the slope"),
        ("ExpReg\ny=a*b^x\na=2\nb=3", "linear regression"),
        (printed("r").replace("lm(", "glm("), "linear regression"),
        (printed("r") + printed("r").replace("3.3146", "2.5000"), "more than one regression"),
        ("1 " * 60_000, "100,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_printout(text)


def test_damaged_output_is_read_or_refused_but_never_crashes():
    texts, read = [*map(printed, PROGRAMS), *(case[3] for case in MORE)], 0
    for seed in range(400):
        chance = random.Random(seed)
        text = chance.choice(texts)
        for _ in range(chance.randint(1, 5)):
            at = chance.randrange(len(text) + 1)
            damage = chance.choice([*"0123456789.,-+=\n\t %<ex", "e999", "Coef", "Constant "])
            text = text[:at] + damage + text[at + chance.choice([0, 0, 1, 9, 90]) :]
        with suppress(InputError):
            read += bool(read_printout(text).figures)
    assert 200 < read < 400


@pytest.mark.parametrize(
    ("heading", "name"),
    [
        ("Model II: ln(Fronds) versus Day", "ln(Fronds)"),
        ("Height vs. Day", "Height"),
        ("The regression equation is ln(y) = 2.70 + 0.200 Day", "ln(y)"),
        ("Dependent variable: ln(wage)", "ln(wage)"),
        ("She made a scatterplot of fronds versus day.", ""),
        ("Residuals versus fits", ""),
    ],
)
def test_a_heading_names_the_response(heading, name):
    table = "Predictor Coef SE Coef\nConstant 2.70 0.04\nDay 0.200 0.005"
    assert read_printout(f"{heading}\n{table}").y_name == name
