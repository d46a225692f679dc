"""The working of the straight line, in the order of a hand calculation."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lsq_exact.exact.display import chain_of, linear_node
from lsq_exact.exact.tree import Symbol, references
from lsq_exact.exact.values import Undefined
from lsq_exact.pages.figures import data_table, work_table
from lsq_exact.pages.solution.parts import coefficient_table, interval, steps_with_reasons
from lsq_exact.pages.solution.scope import Scope
from lsq_exact.regression import quantities as q
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import upstream
from lsq_exact.regression.wording import as_given, percent
from lsq_exact.regression.working import line_step, residual_table, step, sums_table, worked
from lsq_exact.render.document import Block, Heading, maths, text

# These read better inside the formulas that use them, or in a table.
_NOT_STEPS = ("df", "df_total", "fitted", "residuals")


@dataclass(frozen=True)
class _Working:
    """Hands out steps, each once, and each after those that it needs."""

    problem: Problem
    scope: Scope
    done: set[str] = field(default_factory=lambda: set(_NOT_STEPS))

    def steps(self, *wanted: str) -> Iterator[Block]:
        plan, symbols = self.problem.plan, self.problem.notation.symbols
        needed = dict.fromkeys(name for goal in wanted for name in upstream(plan, goal))
        names = [name for name in needed if name in plan and name not in self.done]
        self.done.update(names)
        lines = {name: step(self.problem, name, self.scope.digits) for name in names}
        return steps_with_reasons(self.problem, lines, symbols)

    def section(self, title: str, *wanted: str) -> list[Block]:
        blocks = list(self.steps(*wanted))
        return [Heading(title), *blocks] if blocks else []


def working(problem: Problem, scope: Scope) -> Iterator[Block]:
    work = _Working(problem, scope)
    yield from _line(work)
    yield from _quality(work)
    if scope.everything:
        yield from _inference(work)
        yield from _correlation(work)
        yield from _x_on_y(work)
    if problem.at is not None:
        yield Heading(f"Prediction at {problem.x_variable.name} = {as_given(problem.at)}")
        yield from _prediction(work)


def _line(work: _Working) -> Iterator[Block]:
    problem, scope = work.problem, work.scope
    if problem.data is None:
        yield from (Heading("Given"), data_table(problem.source, problem.notation))
    yield Heading("The line")
    if problem.data:
        yield from work.steps("mean_x", "mean_y")
    if scope.each_row:
        yield work_table(sums_table(problem), scope.digits, most_rows=scope.most_rows)
    if problem.data:
        yield from work.steps("sxx", "sxy", "syy")
    yield from work.steps("slope", "intercept")
    yield maths(line_step(problem, scope.digits))


def _quality(work: _Working) -> Iterator[Block]:
    problem, scope = work.problem, work.scope
    wanted = ("r2", "r", "s", "adjusted_r2") if scope.everything else ("r2", "r", "s")
    section = work.section("How well it fits", *wanted)
    if scope.each_row and problem.route == "deviations":
        table = work_table(residual_table(problem), scope.digits, most_rows=scope.most_rows)
        section.insert(1, table)
    yield from section


def _prediction(work: _Working) -> Iterator[Block]:
    yield from work.steps("prediction")
    if work.scope.everything and not isinstance(work.problem["se_mean"], Undefined):
        yield text("The interval for the mean response of all points with that x:")
        yield from work.steps("mean_low", "mean_high")
        yield text("The interval for one new point, which has its own scatter as well:")
        yield from work.steps("prediction_low", "prediction_high")


def _inference(work: _Working) -> Iterator[Block]:
    problem = work.problem
    if isinstance(problem["se_slope"], Undefined):
        return
    yield Heading("Is the slope more than chance?")
    yield text(
        "The test asks whether the true slope could be 0. The interval is at "
        f"{percent(problem.level)} confidence, and both use n − 2 degrees of freedom."
    )
    yield from work.steps("se_slope", "t", "p", "slope_low", "slope_high", "se_intercept")
    yield from coefficient_table(problem, work.scope.digits, with_intervals=True)


def _correlation(work: _Working) -> Iterator[Block]:
    problem, digits = work.problem, work.scope.digits
    yield from work.section("Correlation", "sd_x", "sd_y", "covariance", "spearman")
    if not isinstance(problem["p"], Undefined):
        yield text("The test of whether the true correlation could be 0 has the slope's t and p:")
        through_r = next(f for f in q.QUANTITIES["t"].taught if "r" in references(f))
        yield maths(worked("t", through_r, problem.sheet, problem.notation.symbols, digits))
    if "r_low" in problem:
        span = interval(problem["r_low"], problem["r_high"], digits)
        yield text(f"Fisher's {percent(problem.level)} interval for the correlation is {span}.")


def _x_on_y(work: _Working) -> Iterator[Block]:
    problem, digits = work.problem, work.scope.digits
    x, y = problem.x_variable.name, problem.y_variable.name
    yield from work.section(f"The other way round: {x} on {y}", "intercept_x_on_y")
    intercept, slope = problem["intercept_x_on_y"], problem["slope_x_on_y"]
    if isinstance(intercept, Undefined) or isinstance(slope, Undefined):
        return
    reverse = linear_node([(intercept, None), (slope, q.y)], digits)
    yield maths(line_step(problem, digits), chain_of([(Symbol("x", accent="hat"), True), reverse]))
    yield text(
        "The two slopes multiply to r², so the lines differ unless the points are collinear. "
        f"To predict {x} from {y}, use the second: do not solve the first for x."
    )
