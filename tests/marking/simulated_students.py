"""Students who work a regression by hand, sharing no formula with the package.

`python tests/marking/simulated_students.py 1000` prints the figures in docs/typed-answers.md.
"""

import math
import random
import sys
import time
from collections import Counter
from decimal import ROUND_HALF_UP, Context, Decimal

import numpy as np
from scipy import stats

from lsq_exact.marking.marker import mark_work
from lsq_exact.regression.dataset import Dataset
from lsq_exact.regression.settings import Settings
from lsq_exact.regression.variable import Variable
from lsq_exact.tables.inline import column_of

MODELS = {
    "deviations": {},
    "sums": {},
    "correlation": {},
    "calculator": {},
    "logs": {"transform": "ln(y)"},
    "origin": {"intercept": False},
    "parabola": {"degree": 2},
    "two predictors": {},
    "three predictors": {},
}
HABITS = ["2dp", "3dp", "4dp", "5dp", "3sf", "4sf", "5sf"]
SHARES = {"r", "r2", "adjusted_r2", "p"}


def rounded(value, habit):
    """As text. A student who works to decimal places still keeps two digits of a small number."""
    number, count = Decimal(f"{value:.12g}"), int(habit[0])
    place = number.adjusted() - count + 1 if "sf" in habit else min(-count, number.adjusted() - 1)
    return format(number.quantize(Decimal(1).scaleb(place), ROUND_HALF_UP, Context(prec=60)), "f")


class Student:
    """Rounds some share of the steps by one habit, and may get one step wrong by some factor."""

    def __init__(self, rng, habit="9sf", share=0.0, mistake=None, factor=1.0):
        self.rng, self.habit, self.share = rng, habit, share
        self.mistake, self.factor, self.values = mistake, factor, {}

    def __call__(self, name, value):
        if name == self.mistake:
            value = float(rounded(value * self.factor, self.habit))
        elif self.rng.random() < self.share:
            value = float(rounded(value, self.habit))
        self.values[name] = value
        return value


def random_task(rng, model):
    """The predictors, y, and the point to predict at: small, large, decimal or far from 0."""
    n = rng.randint(6, 14)
    count = {"two predictors": 2, "three predictors": 3}.get(model, 1)
    start, spread, places = rng.choice(
        [(0, 12, 0), (0, 9, 1), (20, 60, 0), (150, 45, 0), (0, 2, 2)]
    )
    xs = [
        np.array([round(start + spread * (0.05 + rng.random()), places) for _ in range(n)])
        for _ in range(count)
    ]
    size, y_places = rng.choice([(4, 2), (30, 1), (80, 0), (900, 0)])
    trend = sum(rng.choice([-1, 1]) * (x - start) / spread for x in xs)
    noise = np.array([rng.gauss(0, rng.choice([0.1, 0.25])) for _ in range(n)])
    y = np.round(size * (1.5 + count + trend + noise), y_places)
    if any(len(set(x)) < 4 for x in xs) or min(y) <= 0:
        return random_task(rng, model)
    return xs, y, [round(start + spread * (0.2 + rng.random()), places) for _ in xs]


def problem_for(model, xs, y, at):
    columns = [column_of(map(float, each), "x") for each in (*xs, y)]
    names = tuple(Variable(f"x{i + 1}" if xs[1:] else "x") for i in range(len(xs)))
    data = Dataset(tuple(columns[:-1]), columns[-1], names, Variable("y"))
    return Settings.read(predict=[at], **MODELS[model]).problem(data)


def work(keep, model, xs, y, at):
    """Every step of a page, in order. `keep` is the student, who is given each result."""
    y = np.log(y) if model == "logs" else y
    if model in ("origin", "parabola") or xs[1:]:
        _general(keep, model, xs, y, at)
    else:
        _line(keep, model, xs[0], y, at[0])
    return keep.values


def _line(keep, route, x, y, at):
    n = len(x)
    if route in ("calculator", "logs"):
        slope, intercept = np.polyfit(x, y, 1)
        mx, my, sxx, syy = x.mean(), y.mean(), n * x.var(), n * y.var()
        b, a, r = keep("slope", slope), keep("intercept", intercept), np.corrcoef(x, y)[0, 1]
        sse = keep("sse", (1 - r * r) * syy)
        r2 = keep("r2", keep("r", r) ** 2)
    elif route == "correlation":
        mx, my = keep("mean_x", x.mean()), keep("mean_y", y.mean())
        sx, sy = keep("sd_x", x.std(ddof=1)), keep("sd_y", y.std(ddof=1))
        r = keep("r", np.corrcoef(x, y)[0, 1])
        b, sxx, syy = keep("slope", r * sy / sx), (n - 1) * sx**2, (n - 1) * sy**2
        a, r2 = keep("intercept", my - b * mx), keep("r2", r * r)
        sse = keep("sse", (1 - r2) * syy)
    else:
        mx, my = keep("mean_x", x.mean()), keep("mean_y", y.mean())
        u, v = (x - mx, y - my) if route == "deviations" else (x - x.mean(), y - y.mean())
        sxx, sxy, syy = keep("sxx", u @ u), keep("sxy", u @ v), keep("syy", v @ v)
        b = keep("slope", sxy / sxx)
        a, r = keep("intercept", my - b * mx), keep("r", sxy / math.sqrt(sxx * syy))
        by_rows = route == "deviations"
        sse = keep("sse", ((y - a - b * x) ** 2).sum() if by_rows else syy - b * sxy)
        r2 = keep("r2", 1 - sse / syy if by_rows else r * r)
    prediction = keep("prediction", a + b * at)
    if route == "logs":
        keep("original_prediction", math.exp(prediction))
    s = keep("s", math.sqrt(sse / (n - 2)))
    critical = _inference(keep, "slope", b, s / math.sqrt(sxx), n - 2)
    se_mean = keep("se_mean", s * math.sqrt(1 / n + (at - mx) ** 2 / sxx))
    keep("mean_high", prediction + critical * se_mean)


def _general(keep, model, xs, y, at):
    def terms(*v):
        return (
            [v[0]] if model == "origin" else [v[0] ** 0, *v, *[v[0] ** 2] * (model == "parabola")]
        )

    design = np.column_stack(terms(*xs))
    n, k = design.shape
    names = ["slope"] if model == "origin" else [f"b{i}" for i in range(k)]
    best = np.linalg.lstsq(design, y)[0]
    b = np.array(list(map(keep, names, best)))
    keep("prediction", b @ terms(*at))
    sse = keep("sse", ((y - design @ keep.rng.choice([b, best])) ** 2).sum())
    sst = keep("sst", y @ y if model == "origin" else n * y.var())
    r2 = keep("r2", 1 - sse / sst)
    keep("adjusted_r2", 1 - (1 - r2) * (n - (model != "origin")) / (n - k))
    s = keep("s", math.sqrt(sse / (n - k)))
    factor = np.linalg.inv(design.T @ design)[-1, -1]
    _inference(keep, names[-1], b[-1], s * math.sqrt(factor), n - k)


def _inference(keep, name, estimate, error, df):
    tail = "" if name == "slope" else f"_{name}"
    error = keep(f"se_{name}", error)
    t = keep(f"t{tail}", estimate / error)
    keep(f"p{tail}", 2 * stats.t.sf(abs(t), df))
    critical = keep("t_critical", round(stats.t.ppf(0.975, df), 3))
    keep(f"{name}_low", estimate - critical * error)
    keep(f"{name}_high", estimate + critical * error)
    return critical


def pages(seed, count, kind):
    """(model, problem, answers, the wrong step) for honest, planted, near or made-up pages."""
    rng = random.Random(f"{seed} {kind}")
    while count:
        model = rng.choice(list(MODELS))
        task = random_task(rng, model)
        true = work(Student(rng), model, *task)
        try:
            answers, wrong = _PAGES[kind](rng, model, task, true)
        except (ValueError, ZeroDivisionError, OverflowError):
            continue
        if all(_is_possible(name, float(typed)) for name, typed in answers.items()):
            count -= 1
            yield model, problem_for(model, *task), answers, wrong


def _is_possible(name, value):
    """No student goes on from an r of 1 or more, or from a negative sum of squares."""
    if name in SHARES or name.startswith("p_"):
        return 0 < (abs(value) if name == "r" else value) < 1
    return value > 0 if name == "sse" else value != 0


def _honest(rng, model, task, true):
    """All the steps, half of them or a few, as they were used or to three figures."""
    habit = rng.choice(HABITS)
    values = work(Student(rng, habit, rng.choice([1, 1, 0.5, 0.2])), model, *task)
    if not all(_is_possible(*each) for each in values.items()):
        raise ValueError
    share, final = rng.choice([1, 0.5, 0.2]), rng.choice([habit, habit, "3sf"])
    names = [name for name in values if rng.random() < share] or [rng.choice(list(values))]
    # An answer is never padded with zeros beyond the digits that were kept.
    return {
        n: min(rounded(values[n], final), rounded(values[n], habit), key=len) for n in names
    }, None


def _planted(rng, model, task, true):
    habit, wrong = rng.choice(["4dp", "4sf", "5sf"]), rng.choice(list(true))
    values = work(Student(rng, habit, 1, wrong, _off_by(rng, 0.04, 0.3)), model, *task)
    return {name: rounded(value, habit) for name, value in values.items()}, wrong


def _guess(least, most, habits):
    def page(rng, model, task, true):
        name = rng.choice(list(true))
        return {name: rounded(true[name] * _off_by(rng, least, most), rng.choice(habits))}, name

    return page


def _off_by(rng, least, most):
    return 1 + rng.choice([-1, 1]) * rng.uniform(least, most)


_PAGES = {
    "honest": _honest,
    "planted": _planted,
    "near": _guess(0.005, 0.2, ["4sf"]),
    "near, to 3 figures": _guess(0.02, 0.06, ["3sf"]),
    "made-up": _guess(0.05, 0.6, ["3sf", "4sf"]),
}


def tally(seed, count, kind):
    """How many pages of one kind met each outcome."""
    found = Counter()
    for _, problem, answers, wrong in pages(seed, count, kind):
        marks = mark_work(problem, answers).marks
        blamed = [mark.quantity for mark in marks if mark.verdict == "wrong"]
        found["called wrong"] += bool(blamed)
        found["credited"] += all(mark.credited for mark in marks)
        found["blamed rightly"] += blamed == [wrong]
        found["slip named"] += any(mark.slips for mark in marks)
    return found


def milliseconds(seed, count):
    """The median, 90th and 99th percentile of the CPU time for a near miss on new data."""
    times = []
    for _, problem, answers, _ in pages(seed, count, "near"):
        start = time.process_time()
        mark_work(problem, answers)
        times.append(1000 * (time.process_time() - start))
    return np.percentile(times, [50, 90, 99]).round()


if __name__ == "__main__":
    for kind in _PAGES:
        print(kind, dict(tally("measured", int(sys.argv[1]), kind)))
    print("milliseconds", milliseconds("timed", int(sys.argv[1])))
