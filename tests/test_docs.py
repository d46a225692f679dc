"""The examples in the manual are run. In their output, ... stands for any text."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from lsq_exact.regression.formulas.table import LINE
from lsq_exact.regression.slips import slips_of

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def squeezed(text):
    return " ".join(text.split())


@pages_with("console")
def test_commands_print_what_the_page_shows(page, tutor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.replace("\\\n", "").partition("\n")
        run = tutor(*shlex.split(command)[1:])
        assert run.status in (0, 1), run.err
        pattern = ".*".join(re.escape(squeezed(part)) for part in shown.split("..."))
        assert re.search(pattern, squeezed(run.out + run.err)), run.out


@pages_with("pycon")
def test_python_examples(page):
    source = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_the_readmes_lesson_is_a_real_one(tutor):
    (shown,) = blocks(ROOT / "README.md", "text")
    key = tutor("key", 1, "--json").json["exercises"][0]["questions"]
    slips = {"slope": ["10/6", ".6"], "interpret_r2": ["the model is 60% accurate"]}
    typed = [line for each in key for line in slips.get(each["id"], [each["answer"]])]
    transcript = tutor("exercise", 1, stdin="\n".join(typed)).text
    assert [line for line in shown.splitlines() if squeezed(line) not in transcript] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize(
    ("page", "names"),
    [("typed-answers.md", {slip.key for slip in slips_of(LINE)}), ("commands.md", set(LINE))],
)
def test_every_key_is_documented(page, names):
    assert names <= set(re.findall(r"[\w-]+", (ROOT / "docs" / page).read_text("utf-8")))
