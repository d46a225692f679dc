"""The working of a solution, in the order of a hand calculation."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lsq_exact.exact.display import chain_of, decimal_form, linear_node, operand_form
from lsq_exact.exact.printing import show
from lsq_exact.exact.rounding import JSON_DIGITS, brief
from lsq_exact.exact.tree import Chain, Node, equation, references
from lsq_exact.exact.values import Real, Undefined
from lsq_exact.pages.figures import anova_table, work_table
from lsq_exact.pages.solution.givens import place_of
from lsq_exact.pages.solution.parts import coefficient_table, interval
from lsq_exact.pages.solution.scope import Scope
from lsq_exact.regression import working
from lsq_exact.regression.formulas.fit import ANOVA
from lsq_exact.regression.formulas.predictions import suffix_of
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.sheet import upstream
from lsq_exact.regression.wording import CLAIMS, listed, percent
from lsq_exact.render.document import Block, Heading, Maths, maths, text

# These read better inside the formulas that use them, or in a table.
_NOT_STEPS = ("df", "df_total", "df_model", "fitted", "residuals")
_MOST_EQUATIONS_ON_A_SHORT_PAGE = 8
# The predictors that fit beside the residuals in a table.
_MOST_BESIDE = 3


@dataclass(frozen=True)
class _Steps:
    """Hands out steps, each once, and each after those that it needs."""

    problem: Problem
    scope: Scope
    done: set[str] = field(default_factory=lambda: set(_NOT_STEPS))

    def towards(self, *wanted: str) -> Iterator[Block]:
        problem = self.problem
        parts = (part for goal in wanted for part in problem.parts(goal))
        needed = dict.fromkeys(name for part in parts for name in upstream(problem.plan, part))
        names = [name for name in needed if name in problem.plan and name not in self.done]
        self.done.update(names)
        equations = [name for name in wanted if self.has(name) and name not in problem.sheet]
        chains = (working.step(problem, name, self.scope.digits) for name in (*names, *equations))
        if lines := tuple(chain for chain in chains if chain.links):
            yield Maths(lines)
        yield from _why_undefined(problem, names)

    def section(self, title: str, *wanted: str) -> list[Block]:
        blocks = list(self.towards(*wanted))
        return [Heading(title), *blocks] if blocks else []

    def has(self, name: str) -> bool:
        return all(isinstance(self.problem[part], Real) for part in self.problem.parts(name))


def sections(scope: Scope) -> Iterator[Block]:
    """From the coefficients to the predictions."""
    problem = scope.fit
    steps = _Steps(problem, scope)
    yield from _line(steps) if "sxx" in problem.quantities else _from_normal_equations(steps)
    if steps.has("original_line") and steps.has("line"):
        yield from (
            Heading("Turned back"),
            maths(working.transformed_equation(problem, scope.digits)),
        )
        yield from steps.towards("original_line")
    middle = [_quality, _test] if scope.tests else [_quality]
    # From a slope and its error, R² comes by way of t.
    for section in middle[::-1] if "t" in upstream(problem.plan, "r2") else middle:
        yield from section(steps)
    if scope.everything:
        yield from _further(steps)
    for index, point in enumerate(problem.points):
        yield Heading(f"Prediction at {place_of(problem, point)}")
        yield from _prediction(steps, suffix_of(index))
    yield from steps.section("The residual", "residual")


def _why_undefined(problem: Problem, names: list[str]) -> Iterator[Block]:
    undefined: dict[str, list[Node]] = {}
    for name in names:
        if isinstance(value := problem.sheet[name], Undefined):
            undefined.setdefault(value.reason, []).append(problem.symbols[name])
    for reason, symbols in undefined.items():
        verb = "are" if symbols[1:] else "is"
        yield text(f"{listed(map(show, symbols))} {verb} undefined: {reason}.")


def _line(steps: _Steps) -> Iterator[Block]:
    problem, scope = steps.problem, steps.scope
    if problem.data is None:
        yield from steps.section("The line", "slope", "intercept", "line")
        return
    yield Heading("The line")
    yield from steps.towards("mean_x", "mean_y")
    if scope.each_row:
        yield work_table(working.sums_table(problem), scope.digits, most_rows=scope.most_rows)
    yield from steps.towards("sxx", "sxy", "syy")
    yield from steps.towards("slope", "intercept", "line")


def _from_normal_equations(steps: _Steps) -> Iterator[Block]:
    problem, scope = steps.problem, steps.scope
    yield Heading("The model")
    yield maths(equation(problem.symbols["line"], working.equation_formula(problem)))
    if problem.data:
        yield from _normal_equations(problem, scope)
        steps.done.update(name for name in problem.plan if name.startswith("sum_"))
    needed = {name for each in problem.coefficients for name in upstream(problem.plan, each)}
    yield from steps.section("The coefficients", *(n for n in problem.plan if n in needed), "line")
    if (
        problem.model.degree > 1
        and steps.has("line")
        and working.equation_step(problem, digits=scope.digits).links[0][0] == "≈"
    ):
        yield text("Powers magnify rounding: predict with --predict, or take more --digits.")
    yield from coefficient_table(problem, scope.digits, with_intervals=scope.everything)


def _normal_equations(problem: Problem, scope: Scope) -> Iterator[Block]:
    yield Heading("The normal equations")
    letters = [problem.symbols[name] for name in problem.coefficients]
    if len(letters) > _MOST_EQUATIONS_ON_A_SHORT_PAGE and not scope.everything:
        yield text(f"There are {len(letters)}, one for each coefficient. --all prints them.")
        return
    yield text("The sum of the squared residuals is least where")
    yield Maths(tuple(_in_numbers(row, letters) for row in working.normal_equations(problem)))


def _in_numbers(row: list[Real], letters: list[Node]) -> Chain:
    """Long sums keep many digits, because the solution is sensitive to every one."""
    *left, right = row
    terms = list(zip(left, letters, strict=True))
    sides = [linear_node(terms), operand_form(right)]
    if not all(exact for _, exact in sides):
        sides = [linear_node(terms, JSON_DIGITS), decimal_form(right, JSON_DIGITS)]
    return chain_of(sides)


def _quality(steps: _Steps) -> list[Block]:
    problem, scope = steps.problem, steps.scope
    adjusted = scope.everything or len(problem.coefficients) > 2
    section = steps.section("How well it fits", "r2", "r", "s", *["adjusted_r2"] * adjusted)
    if section and not problem.model.intercept:
        uncentred = (
            "With no intercept, variation is measured from 0 and not from the mean. This is the "
            "uncentred R², which cannot be compared with that of a fit with an intercept."
        )
        section.insert(1, text(uncentred))
    if section and problem.y_variable.transform and not problem.y_variable.transform.coding:
        section.append(
            text(
                f"R² is for {problem.y_variable.name}. "
                "It cannot be compared with that of a fit to y on another scale."
            )
        )
    if scope.each_row and problem.route == "deviations" and len(problem.predictors) <= _MOST_BESIDE:
        table = working.residual_table(problem)
        section.insert(1, work_table(table, scope.digits, most_rows=scope.most_rows))
    return section


def _test(steps: _Steps) -> Iterator[Block]:
    problem = steps.problem
    claim = f"{CLAIMS[problem.alternative]} {brief(problem.null)}"
    if "t" not in problem.quantities:
        if problem.null or problem.alternative != "two-sided":
            yield text(
                f"In the table, each test but the intercept's asks "
                f"whether its true coefficient {claim}."
            )
        return
    if not steps.has("t") and not steps.has("se_slope"):
        return
    yield Heading("Is the slope more than chance?")
    yield text(
        f"The test asks whether the true slope {claim}. "
        f"The interval is at {percent(problem.level)} confidence."
    )
    steps.done.discard("df")
    yield from steps.towards("df", "se_slope", "t", "p", "slope_low", "slope_high")
    if steps.has("t_test"):
        yield text("The test has one tail, so its own critical value is smaller:")
        yield from steps.towards("t_test")
    if problem.data and "se_intercept" in problem and steps.scope.everything:
        yield from steps.towards("se_intercept")
        yield from coefficient_table(problem, steps.scope.digits, with_intervals=True)


def _further(steps: _Steps) -> Iterator[Block]:
    """Every quantity that names a section of its own, and then x on y."""
    problem, digits = steps.problem, steps.scope.digits
    by_section: dict[str, list[str]] = {}
    for name, quantity in problem.quantities.items():
        by_section.setdefault(quantity.section, []).append(name)
    for title, names in by_section.items():
        if title and (section := steps.section(title, *names)):
            yield from section
            yield from (
                [anova_table(problem, digits)] if title == ANOVA else _test_of_r(steps, names)
            )
    if steps.has("line_x_on_y"):
        x, y = problem.x_variable.name, problem.y_variable.name
        yield from steps.section(f"The other way round: {x} on {y}", "line_x_on_y")
        yield text(
            "The two slopes multiply to r², so the lines differ unless the points are collinear. "
            f"To predict {x} from {y}, use this one: do not solve the first for x."
        )


def _test_of_r(steps: _Steps, section: list[str]) -> Iterator[Block]:
    problem, digits = steps.problem, steps.scope.digits
    if "r_critical" not in section:
        return
    through_r = [f for f in problem.quantities["t"].taught if "r" in references(f)]
    if through_r and steps.has("p") and steps.has("r"):
        yield text("The test of whether the true correlation could be 0 has the slope's t and p:")
        yield maths(working.worked("t", through_r[0], problem.sheet, problem.symbols, digits))
    if "r_low" in problem:
        span = interval(problem["r_low"], problem["r_high"], digits)
        yield text(f"Fisher's {percent(problem.level)} interval for the correlation is {span}.")


def _prediction(steps: _Steps, suffix: str) -> Iterator[Block]:
    if f"prediction{suffix}" not in steps.problem:
        yield text(steps.problem.needs(f"prediction{suffix}"))
    stem = "original_prediction" if steps.problem.y_variable.transform else "prediction"
    yield from steps.towards(stem + suffix)
    if steps.scope.everything and steps.has(f"se_mean{suffix}"):
        yield text("The interval for the mean response of all points with that x:")
        yield from steps.towards(f"mean_low{suffix}", f"mean_high{suffix}")
        yield text("The interval for one new point, which has its own scatter as well:")
        yield from steps.towards(f"prediction_low{suffix}", f"prediction_high{suffix}")
