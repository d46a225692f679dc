"""What each course expects: its letters, its way of working, its precision and its rubric."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from lsq_exact.regression.notation import Notation
from lsq_exact.regression.quantities import Route


@dataclass(frozen=True)
class Syllabus:
    """The conventions of a course. The blank one is for a student who follows none."""

    name: str = ""
    notation: Notation = field(default_factory=Notation)
    route: Route = "deviations"
    # The significant figures that an answer needs.
    digits: int | None = None
    # What a bare "log" in a printout means.
    log: str = "ln"
    # For each kind of written answer, the elements that its examiners do without.
    waived: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # Its own words for quantities, in place of their titles.
    titles: Mapping[str, str] = field(default_factory=dict)


_NO_MODEL = {"r2": ("model",)}
_PLAINLY_SAID = {**_NO_MODEL, "slope": ("prediction",), "intercept": ("prediction",)}

SYLLABUSES: Mapping[str, Syllabus] = {
    each.name: each
    for each in (
        Syllabus(
            "ap",
            Notation.named("a+bx"),
            "correlation",
            log="log10",
            waived=_NO_MODEL,
            titles={
                "r2": "Coefficient of determination",
                "s": "Standard deviation of the residuals",
            },
        ),
        Syllabus(
            "a-level",
            Notation.named("a+bx,nohat"),
            "sums",
            digits=3,
            log="log10",
            waived=_PLAINLY_SAID,
            titles={"r": "Product moment correlation coefficient (PMCC)", "slope": "Gradient"},
        ),
        Syllabus(
            "ib",
            Notation.named("ax+b,nohat"),
            digits=3,
            log="log10",
            waived=_PLAINLY_SAID,
            titles={"r": "Pearson's correlation coefficient", "slope": "Gradient"},
        ),
        Syllabus(
            "wooldridge",
            Notation.named("betahat,uhat"),
            waived=_NO_MODEL,
            titles={
                "explained": "Explained sum of squares",
                "sse": "Sum of squared residuals",
                "sst": "Total sum of squares",
                "s": "Standard error of the regression (SER)",
            },
        ),
    )
}
