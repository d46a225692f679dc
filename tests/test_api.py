import doctest
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import lsq_exact
import lsq_exact.api

X, Y = [1, 2, 3, 4, 5], [2, 4, 5, 4, 5]


def test_quantities_are_attributes():
    fit = lsq_exact.fit(X, Y)
    assert (fit.n, fit.slope, fit.intercept) == (5, Fraction(3, 5), Fraction(11, 5))
    assert fit.residuals == tuple(Fraction(v, 5) for v in (-4, 3, 5, -3, -1))
    assert float(fit.r) == pytest.approx(np.corrcoef(X, Y)[0, 1])
    assert fit.predict(6) == Fraction(29, 5)
    assert [warning.kind for warning in fit.at(6).warnings] == ["extrapolation"]
    with pytest.raises(AttributeError):
        _ = fit.slop


@pytest.mark.parametrize("kind", [float, str, Decimal, Fraction, np.float32])
def test_every_kind_of_number_is_read_as_it_prints(kind):
    assert lsq_exact.fit([kind(v) for v in ("0.1", "0.2", "0.4")], [1, 2, 4]).slope == 10


def test_several_predictors_agree_with_numpy():
    frame = pd.DataFrame({"u": X, "v": [3, 1, 4, 1, 5]})
    expected = np.linalg.lstsq(np.column_stack([np.ones(5), frame]), Y, rcond=None)[0]
    for x in (frame, frame.to_numpy(), frame.to_dict("list")):
        estimates = [float(c.estimate) for c in lsq_exact.fit(x, Y).coefficients]
        assert estimates == pytest.approx(expected)


def test_summary_statistics():
    assert lsq_exact.fit_summary(mean_x=3, mean_y=4, sd_x=2, sd_y=3, r=0.5).slope == Fraction(3, 4)


def test_check_takes_strings_numbers_and_lists():
    fit = lsq_exact.fit(X, Y)
    checked = lsq_exact.check(fit, sxy="7", b=0.7, fitted=[2.8, 3.4, 4, 4.6, 5.2], r=fit.r)
    assert [mark.verdict for mark in checked] == ["wrong", "carried", "exact", "exact"]
    assert checked["slope"].carried_from == ("sxy",)
    assert not checked.all_right


def test_interpret_knows_a_pandas_columns_name():
    fit = lsq_exact.fit(pd.Series(X, name="rainfall"), pd.Series(Y, name="yield"))
    sound = "60% of the variation in yield is explained by the regression on rainfall"
    assert lsq_exact.interpret("r2", sound, fit).verdict == "correct"
    assert lsq_exact.interpret("r2", "the model is 60% accurate", fit).misreadings == ("accuracy",)


def test_a_notebook_gets_typeset_maths_and_names_stay_text():
    page = lsq_exact.fit(X, Y, x_name="<b>dose</b>")._repr_html_()
    assert "<mfrac>" in page
    assert "<b>dose" not in page


@pytest.mark.parametrize(
    ("x", "y"), [([1, 2], [1]), ([1], [1]), ([2, 2], [1, 3]), ([1, None], [1, 2])]
)
def test_bad_data_raises_a_value_error(x, y):
    with pytest.raises(lsq_exact.InputError):
        lsq_exact.fit(x, y)


@pytest.mark.parametrize("places", [0, 1, 3, 9, 12, 17])
def test_an_array_is_read_as_its_printed_values_are(places):
    x, y = (np.random.default_rng(places).normal(size=(2, 300)) * 1000).round(places)
    printed = lsq_exact.fit(map(str, x.tolist()), map(str, y.tolist()))
    assert lsq_exact.fit(x, y).slope == printed.slope


@pytest.mark.parametrize(
    "options", [{}, {"syllabus": "wooldridge"}, {"degree": 2}, {"transform": "ln(y)"}]
)
def test_a_fit_passes_its_own_check(options):
    fit = lsq_exact.fit(X, [9, 7, 8, 3, 2], **options)
    names = ("line", "sse", "explained", "residuals", "r2")
    checked = lsq_exact.check(fit, **{name: getattr(fit, name) for name in names})
    assert {mark.quantity for mark in checked if mark.credited} == set(names)
    assert checked["sse"].quantity == "sse"


def test_the_examples_in_docstrings_run():
    result = doctest.testmod(lsq_exact.api)
    assert result.attempted > 5 and not result.failed
