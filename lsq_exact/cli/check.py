"""`lsq-tutor check`"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from lsq_exact.cli.options import DataOptions, OutputOptions
from lsq_exact.cli.output import deliver
from lsq_exact.cli.sources import problem_from
from lsq_exact.exact.errors import InputError
from lsq_exact.marking.page import check_page, pair_of
from lsq_exact.pages.checked_work import marks_document, marks_json
from lsq_exact.tables.rows import read_text

_SIGNS = "=≈<>≤≥≠"


def check(
    data: DataOptions,
    output: OutputOptions,
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="SOURCE NAME=ANSWER",
            help="The data, if not in --x and --y, and your answers.",
        ),
    ] = None,
    page: Annotated[
        Path | None,
        Option("--work", metavar="FILE", help="A page of `name = answer` lines, in any order."),
    ] = None,
) -> None:
    """Check a hand calculation, and find the first mistake.

    \b
    Example:
      lsq-tutor check --x 1,2,3,4,5 --y 2,4,5,4,5 sxx=10 sxy=7 slope=0.7
    """
    source, lines = _source_and_answers(words or [])
    problem = problem_from(source, data)
    pairs = [pair_of(line) or (line, "") for line in lines]
    work = check_page(problem, pairs, read_text(page, code_page=data.encoding) if page else "")
    deliver(output, lambda: marks_document(work), lambda: marks_json(work))
    raise Exit(0 if work.all_right else 1)


def _source_and_answers(words: list[str]) -> tuple[str | None, list[str]]:
    """Puts back together what the shell has split, as in `b = 0.6` or `intercept=2 1/5`."""
    source, lines = None, list[str]()
    for index, word in enumerate(words):
        named_next = "".join(words[index + 1 : index + 2]).startswith(tuple(_SIGNS))
        is_answer = named_next or re.search(f"[{_SIGNS}]|:(?: |$)", word)
        is_file = re.search(r"\.[A-Za-z]{3,4}$", word) and Path(word[:255]).is_file()
        if source is None and (is_file or not (lines or is_answer)):
            source = word
        elif lines and word.startswith(tuple(_SIGNS)):
            lines[-1] += word
        elif is_answer and not (lines and lines[-1].endswith((":", "<", ">"))):
            lines.append(word)
        elif lines:
            lines[-1] += word if lines[-1].endswith("=") else f" {word}"
        else:
            raise InputError(
                f"{word[:40]!r} is not an answer. Write NAME=ANSWER, such as slope=0.6."
            )
    return source, lines
