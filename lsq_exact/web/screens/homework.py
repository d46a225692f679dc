"""Check my homework: pasted data and typed working go in, and marks or the solution come out."""

import json
from collections.abc import Mapping

from lsq_exact.exact.errors import InputError
from lsq_exact.render.document import Block, text
from lsq_exact.web.screens.answer_form import AS_TYPED, Fields
from lsq_exact.web.screens.blocks import blocks_html
from lsq_exact.web.screens.markup import Html, screen, tag

_EXAMPLES = {
    "Two columns": (
        "hours, score\n1, 2\n2, 4\n3, 5\n4, 4\n5, 5",
        "Sxx = 10\nSxy = 7\nb = 0.7\na = 1.9",
    ),
}


def homework_screen() -> Html:
    """The form, with nothing checked yet."""
    examples = (
        tag("button", name, type="button", data_fills=json.dumps({"given": given, "work": work}))
        for name, (given, work) in _EXAMPLES.items()
    )
    form = tag(
        "form",
        tag(
            "div.columns",
            _area("given", "What you were given", "Two columns, statistics, or computer output"),
            _area("work", "Your working", "A result on each line, such as b = 6/10"),
        ),
        tag("p.tools.examples", tag("span.remark", "Try an example:"), examples),
        tag(
            "p.tools",
            tag("button.primary", "Check my working"),
            tag("button", "Show the whole solution", name="solve", value="yes"),
        ),
        data_action="check",
    )
    return screen(
        "#/check",
        "prose.homework",
        tag("h1", "Check my homework"),
        tag("p.lead", "The tutor finds your first mistake, and credits what follows from it."),
        form,
        tag("div", id="result", tabindex=-1, role="region", aria_label="The result"),
    )


def homework_result(fields: Fields) -> Html:
    """The marks or the solution, or what is wrong with the form."""
    try:
        return blocks_html(_blocks({name: values[0] for name, values in fields.items()}))
    except InputError as error:
        return blocks_html([text(str(error), tone="warning")])


def _blocks(fields: Mapping[str, str]) -> tuple[Block, ...]:
    from lsq_exact.marking.page import check_page
    from lsq_exact.pages.checked_work import marks_document
    from lsq_exact.pages.solution.pages import solution_document
    from lsq_exact.regression.dataset import Dataset
    from lsq_exact.regression.settings import Settings
    from lsq_exact.tables.columns import columns_from_text

    found = columns_from_text(fields["given"])
    problem = Settings().problem(Dataset(found.xs, found.y))
    if "solve" in fields:
        return solution_document(problem).blocks
    return marks_document(check_page(problem, page=fields["work"])).blocks


def _area(name: str, title: str, advice: str) -> Html:
    area = tag("textarea", id=name, name=name, rows=8, **AS_TYPED)
    return tag("label", tag("b", title), tag("small", advice), area)
