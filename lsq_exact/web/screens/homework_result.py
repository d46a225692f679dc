"""What the homework form is answered with: marks, a whole solution, or what is wrong with it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace

from lsq_exact.exact.errors import InputError
from lsq_exact.marking.page import check_page
from lsq_exact.pages.checked_work import marks_document
from lsq_exact.pages.figures import data_table, scatter_plot
from lsq_exact.pages.sentence import graded_sentence
from lsq_exact.pages.solution.givens import described
from lsq_exact.pages.solution.pages import solution_document
from lsq_exact.questions.interpretation import context_of, kind_named
from lsq_exact.regression.problem import Problem
from lsq_exact.regression.settings import SETTING_NAMES, Settings
from lsq_exact.regression.stated_statistics import pairs_in
from lsq_exact.render.document import Block, Heading, Span, Text, text
from lsq_exact.sources import Labels, Request
from lsq_exact.web.screens.blocks import blocks_html, said
from lsq_exact.web.screens.homework import OPTIONS
from lsq_exact.web.screens.markup import Html, joined

Form = Mapping[str, str]
# Some thousands of rows, which a phone still works through in seconds.
_MOST_PASTED = 100_000
_MOST_ROWS_LISTED = 30


def homework_result(form: Form) -> Html:
    """The answer to the form. Whatever was noted in reading the data comes first."""
    notes: list[str] = []
    try:
        problem = _request(form, notes).problem()
        if "solve" in form:
            title, *blocks = solution_document(problem, everything=bool(form["all"])).blocks
            assert isinstance(title, Heading)
            result = _shown(replace(title, level=2), *blocks)
        else:
            result = joined(_marks(problem, form))
    except InputError as error:
        notes.append(str(error))
        result = Html()
    return joined(_shown(*(text(note, tone="warning") for note in notes)), result)


def _request(form: Form, notes: list[str]) -> Request:
    if not form["pasted"].strip():
        raise InputError("Paste what you were given first: columns, statistics or computer output.")
    if len(form["pasted"]) > _MOST_PASTED:
        raise InputError(
            f"That is over {_MOST_PASTED:,} characters. Paste only the columns that you need, or "
            "use lsq-tutor in a terminal."
        )
    stated = {name.replace("-", "_"): form[name].strip() for name in OPTIONS}
    settings: dict[str, object] = {k: v for k, v in stated.items() if k in SETTING_NAMES}
    settings |= {name: _several(stated[name]) for name in ("predict", "transform")}
    whole = (name for name in ("degree", "row") if re.fullmatch(r"\d{1,9}", stated[name]))
    settings |= {name: int(stated[name]) for name in whole}
    if stated["degree"] == "origin":
        settings |= {"degree": None, "intercept": False}
    return Request(
        x=_several(stated["x"]),
        y=stated["y"] or None,
        given=pairs_in(stated["given"]) if stated["given"] else (),
        pasted=form["pasted"],
        labels=Labels(**{each.name: stated.get(each.name, "") for each in fields(Labels)}),
        settings=Settings.read(**settings),
        reading={name: stated[name] or None for name in ("rows", "decimal", "dates")},
        tell=notes.append,
    )


def _several(typed: str) -> list[str]:
    return [part.strip() for part in typed.split(";") if part.strip()]


def _marks(problem: Problem, form: Form) -> Iterator[Html]:
    sentence = form["sentence"].strip()
    if form["work"].strip() or not sentence:
        work = check_page(problem, page=form["work"])
        marks, problem = marks_document(work), work.problem
        yield _shown(Heading(marks.title), *marks.blocks)
    if sentence:
        kind = kind_named(form["kind"])
        grade = graded_sentence(kind, sentence, context_of(problem, kind))
        page = grade.page()
        yield joined(_shown(Heading(page.title)), said(sentence, grade.spans), _shown(*page.blocks))
    if data := problem.data:
        picture = data_table(problem) if data.n <= _MOST_ROWS_LISTED else scatter_plot(problem)
        yield _shown(Heading(f"The {data.n:,} points, as they were read"), picture)
    yield _shown(*described(problem))


def _shown(*blocks: Block) -> Html:
    return blocks_html(
        replace(b, spans=tuple(map(_boxes_named, b.spans))) if isinstance(b, Text) else b
        for b in blocks
    )


def _boxes_named(words: Span) -> Span:
    """A message names a command's options, for which this page has boxes."""
    if not isinstance(words, str):
        return words
    return re.sub(
        r"--([a-z-]+)", lambda m: f"“{OPTIONS[m[1]].label}”" if m[1] in OPTIONS else m[0], words
    )
