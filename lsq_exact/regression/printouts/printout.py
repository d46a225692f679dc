"""A regression's printout as statistics, each with the margin that its rounding leaves."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import itemgetter

from lsq_exact.exact.errors import InputError
from lsq_exact.regression.formulas.inference import inference_names
from lsq_exact.regression.model import Model
from lsq_exact.regression.printouts.entries import prepared
from lsq_exact.regression.printouts.equations import LETTERS, form_in, lettered, written_in
from lsq_exact.regression.printouts.labels import meaning, sought
from lsq_exact.regression.printouts.printed_values import Found, found_in

MOST_CHARACTERS = 100_000
LONGEST_LINE = 3_000
_COUNTS = ("n", "df", "df_model", "df_total")
_ONE_ONLY = "It seems to hold more than one regression. Paste just one."


@dataclass(frozen=True)
class Figure:
    """A printed figure: the quantity that it was read as, and where and how it was printed."""

    name: str
    value: Fraction
    margin: Fraction
    label: str
    text: str
    line: int


@dataclass(frozen=True)
class Printout:
    """All that a printout says. A name that it does not give is empty."""

    figures: tuple[Figure, ...]
    model: Model
    x_names: tuple[str, ...]
    y_name: str
    notation: str | None
    level: Fraction | None
    """The level of its intervals, if it has any."""
    alternative: str
    """That of its p for the slope. Its null is always 0."""
    is_robust: bool

    @property
    def statistics(self) -> Mapping[str, Fraction]:
        """Each figure's value, by its quantity's name."""
        return {figure.name: figure.value for figure in self._informative()}

    @property
    def margins(self) -> Mapping[str, Fraction]:
        """How far each of the statistics may be from the value that was rounded to it."""
        return {figure.name: figure.margin for figure in self._informative()}

    def asked(self, level: Fraction, null: Fraction, alternative: str) -> "Printout":
        """The figures that still hold at this level and for this test of the slopes."""
        stale = ("_low", "_high") if level != self.level else ()
        kept = {f.name: f for f in self.figures if not f.name.endswith(stale)}
        for slope in (name for name, term in self.model.coefficients.items() if term):
            se, t, p = itemgetter("se", "t", "p")(inference_names(slope))
            if null:
                # A calculator prints no standard error, so its t must leave one behind.
                if se not in kept and {slope, t} <= kept.keys() and kept[t].value:
                    kept[se] = _ratio(se, kept[slope], kept[t])
                kept = {name: figure for name, figure in kept.items() if name not in (t, p)}
            elif p in kept:
                is_rising = not kept.get(slope, kept.get(t, kept[p])).text.startswith("-")
                kept[p] = self._retailed(kept[p], "greater" if is_rising else "less", alternative)
        return replace(self, figures=tuple(kept.values()), alternative=alternative)

    def _retailed(self, p: Figure, towards: str, alternative: str) -> Figure:
        # Each p is an offset plus a multiple of the area of the tail beyond t.
        ways = {"two-sided": (0, 2), towards: (0, 1)}
        (old_offset, old), (offset, new) = (
            ways.get(a, (1, -1)) for a in (self.alternative, alternative)
        )
        value = offset + new * (p.value - old_offset) / old
        # Next to 1, the smallest tails are lost in the working's own rounding.
        margin = max(p.margin * abs(Fraction(new, old)), Fraction(offset, 10**30))
        return replace(p, value=value, margin=margin)

    def _informative(self) -> Iterator[Figure]:
        """A p of 0.000 or < 2e-16 is only a bound, and is better worked out where it can be."""
        has_df = any(figure.name in ("n", "df") for figure in self.figures)
        is_bound = (f.name.split("_")[0] == "p" and f.value <= f.margin for f in self.figures)
        return (
            f for f, bound in zip(self.figures, is_bound, strict=True) if not (bound and has_df)
        )


def read_printout(text: str) -> Printout:
    """Read the output of R, statsmodels, Minitab, Excel, Stata or a TI-84, or a table like theirs.

    >>> read_printout("y=ax+b  a=0.6  b=2.2").statistics
    {'slope': Fraction(3, 5), 'intercept': Fraction(11, 5)}
    """
    if len(text) > MOST_CHARACTERS or max(map(len, text.splitlines()), default=0) > LONGEST_LINE:
        raise InputError(
            f"A printout may have {MOST_CHARACTERS:,} characters, and {LONGEST_LINE:,} in a line. "
            "Paste just the coefficients and the summary."
        )
    text, level = prepared(text)
    if method := sought("not_least_squares", text):
        raise InputError(f"This is the output of {method}. Paste that of a linear regression.")
    found, form = [f for f in found_in(text) if f.printed.value is not None], form_in(text)
    cells = [f for f in found if f.term] or [*lettered(found, form)] or [*written_in(text)]
    others = [f for f in found if not f.term and f.role not in (*LETTERS, "other")]
    terms = list(dict.fromkeys(cell.term for cell in cells if cell.term and not _is_constant(cell)))
    if not terms and not any(each.role == "slope" for each in others):
        raise InputError(
            "No coefficients were found in the printout. Paste their table with its headings, "
            "such as Coef and SE Coef, or a calculator's whole screen."
        )
    model = _model(terms, _has_intercept(text, cells, others, len(terms)))
    named = [*_coefficients(cells, terms, model), *((each.role, each) for each in others)]
    figures = _once_each(_figure(name, each, text) for name, each in named)
    sides = re.search(r"\b(?:[βρBb]|beta|rho) ?([<>]) ?0(?![.,]?\d)", text)
    return Printout(
        tuple(sorted(_as_defined(figures, model, text), key=lambda figure: figure.line)),
        model,
        tuple(_variable(term) for term in (terms or [""])[: model.predictors]),
        _variable(sought("response", text)),
        form if form in ("ax+b", "a+bx", "mx+b") else None,
        level,
        {"<": "less", ">": "greater"}[sides[1]] if sides else "two-sided",
        bool(sought("robust", text)),
    )


def _ratio(name: str, top: Figure, bottom: Figure) -> Figure:
    value = abs(top.value / bottom.value)
    margin = (abs(top.value) + top.margin) / (abs(bottom.value) - bottom.margin) - value
    label, text = f"{top.label} / {bottom.label}", f"{top.text} / {bottom.text}"
    return Figure(name, value, margin, label, text, bottom.line)


def _is_constant(cell: Found) -> bool:
    return meaning("rows", cell.term or "") == "intercept" and cell.term != "c"  # EViews prints C.


def _has_intercept(text: str, cells: list[Found], others: list[Found], slopes: int) -> bool:
    """A missing row alone proves nothing: it may just not have been copied."""
    if constant := [cell.printed.text for cell in cells if _is_constant(cell)]:
        return constant != ["0"]  # Excel's way to say that there is none.
    counts = {each.role: each.printed.value or 0 for each in others}
    return not sought("no_intercept", text) and counts.get("n") != counts.get("df", -99) + slopes


def _model(terms: list[str], intercept: bool) -> Model:
    first, *later = (re.sub(r"^I\(|\)$| |\bc\.", "", term) for term in terms or [""])
    is_polynomial = all(
        term in (f"{first}^{k}", f"{first}**{k}", "*".join([first] * k), "#".join([first] * k))
        for k, term in enumerate(later, 2)
    )
    count = 1 + len(later)
    return Model(count, intercept) if is_polynomial else Model(1, intercept, count)


def _coefficients(
    cells: list[Found], terms: list[str], model: Model
) -> Iterator[tuple[str, Found]]:
    names = list(model.coefficients)
    for cell in cells:
        if model.intercept or not _is_constant(cell):
            name = names[terms.index(cell.term) + model.intercept if cell.term in terms else 0]
            if role := ({"estimate": name} | inference_names(name)).get(cell.role):
                yield role, cell


def _figure(name: str, found: Found, text: str) -> Figure:
    printed, value, margin = found.printed, found.printed.value or Fraction(0), found.printed.margin
    if name in ("r2", "adjusted_r2") and value > 1:  # Its per cent sign was lost.
        value, margin = value / 100, margin / 100
    line = text.count("\n", 0, printed.start) + 1
    return Figure(name, value, margin * (name not in _COUNTS), found.label, printed.text, line)


def _once_each(figures: Iterable[Figure]) -> dict[str, Figure]:
    """The finest printing of each figure. Excel repeats its interval, perhaps at another level."""
    kept: dict[str, Figure] = {}
    for figure in figures:
        first = kept.setdefault(figure.name, figure)
        if figure.name.endswith(("_low", "_high")):
            continue
        if abs(figure.value - first.value) > figure.margin + first.margin:
            raise InputError(
                f"The printout gives {figure.name} as {first.text} in line {first.line} and as "
                f"{figure.text} in line {figure.line}. {_ONE_ONLY}"
            )
        kept[figure.name] = min(first, figure, key=lambda each: each.margin)
    return kept


def _as_defined(figures: dict[str, Figure], model: Model, text: str) -> Iterator[Figure]:
    """Programs part from the textbook's definitions here and there."""
    size = figures.pop("unsigned_r", None) or figures.get("r")
    if (
        size
        and model.is_line
        and "slope" in figures
        and (size.name != "r" or "square" in text.lower())
    ):
        figures["r"] = replace(
            size,
            name="r",
            value=abs(size.value) * (-1 if figures["slope"].text.startswith("-") else 1),
        )
    for name, figure in figures.items():
        is_floored = name == "adjusted_r2" and (not figure.value or not model.intercept)
        if not (is_floored or (name == "r" and not model.is_line)):
            yield figure


def _variable(name: str) -> str:
    """Excel's "X Variable 1" names nothing, and NumPy's prefix is no part of a name."""
    name = re.sub(r"(?i)^X Variable \d+$|\bnp\.|^(?:predicted|fitted) |[- ]hat$", "", name)
    return "".join(filter(str.isprintable, name))
