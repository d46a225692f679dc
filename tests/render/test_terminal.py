import io
import re
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_exact.exact.tree import Matrix, Symbol, added, as_node, equation
from lsq_exact.render.characters import spelt_out, width
from lsq_exact.render.document import (
    Bullets,
    Curve,
    Heading,
    Numbered,
    Plot,
    Table,
    Verbatim,
    maths,
    text,
)
from lsq_exact.render.screen import Screen
from lsq_exact.render.terminal import for_terminal, show_blocks
from lsq_exact.render.text import lines_of

POINTS = tuple((Fraction(x), Fraction(y)) for x, y in [(1, 2), (2, 4), (3, 5), (4, 4), (5, 5)])
LINE = Curve(((Fraction(1), Fraction(14, 5)), (Fraction(5), Fraction(26, 5))))
PLOT = Plot("Fit", "hours", "score", "Five points", POINTS, (LINE,))


class Console(io.TextIOWrapper):
    def __init__(self, encoding):
        super().__init__(io.BytesIO(), encoding)

    def isatty(self):
        return True

    def shown(self):
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture
def console(monkeypatch):
    def attach(encoding="utf-8", **environment):
        monkeypatch.delenv("NO_COLOR", raising=False)
        for name, value in {"TERM": "xterm", "WT_SESSION": "1", **environment}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(sys, "stdout", Console(encoding))
        return sys.stdout

    return attach


def lines(*blocks, columns=80, encoding="utf-8"):
    return list(lines_of(blocks, Screen(columns, encoding)))


def test_a_verdict_hangs_from_its_sign_and_the_next_follows_at_once():
    shown = lines(
        text("one two three four five", tone="wrong"), text("six", tone="right"), columns=16
    )
    assert shown == ["✗ one two three", "  four five", "✓ six"]


def test_piped_output_has_no_colour_and_errors_go_to_standard_error(capsys):
    show_blocks([text("Yes", tone="right")], indent=2)
    show_blocks([text("Careful", tone="warning")], stderr=True)
    assert capsys.readouterr() == ("  ✓ Yes\n", "! Careful\n")


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_is_declined(console, environment, coloured):
    screen = console(**environment)
    show_blocks([text("Yes", tone="right")])
    assert ("\x1b[" in screen.shown()) == coloured


@pytest.mark.parametrize(("encoding", "name"), [("ascii", "cafe"), ("cp1252", "café")])
def test_a_console_without_unicode_gets_maths_spelt_out(console, encoding, name):
    screen = console(encoding, NO_COLOR="1")
    show_blocks([text(name[:3] + "é: x̄ ≈ 3", tone="right"), PLOT])
    assert screen.shown().startswith(f"OK {name}: xbar ~= 3\n")
    assert "?" not in screen.shown()
    assert for_terminal("R² = ") == "R^2 = "


@pytest.mark.parametrize(
    ("unicode", "plain"),
    [
        ("ŷ = b₀ + b₁x", "yhat = b0 + b1*x"),
        ("Σx² − ΣxΣy", "sum(x^2) - sum(x)*sum(y)"),
        ("Σ(y − ȳ)²", "sum(y - ybar)^2"),
        ("2√5/5 ± √(n − 1)", "2*sqrt(5)/5 +/- sqrt(n - 1)"),
        ("ρ ≤ 1", "rho <= 1"),
        ("To\u0304kyo\u0304", "Tokyo"),
    ],
)
def test_spelling_out(unicode, plain):
    assert spelt_out(unicode) == plain


def test_a_caret_stays_under_its_character():
    above, caret = lines(Verbatim(("x̄ + √(3", "      ^")), encoding="ascii")
    assert above[caret.index("^")] == "("


def test_long_working_breaks_at_its_signs():
    chain = equation(Symbol("s"), added(map(as_node, [11, 22, 33])), as_node(33) + 33, 66)
    assert lines(maths(chain), columns=24) == ["    s = 11 + 22 + 33", "      = 33 + 33 = 66"]


def test_a_matrix_is_set_out_in_rows():
    matrix = Matrix(tuple(tuple(map(as_node, row)) for row in [(5, 15), (15, 55)]))
    assert lines(maths(equation(Symbol("A"), matrix))) == [
        "    A = ⎡  5  15 ⎤",
        "        ⎣ 15  55 ⎦",
    ]


def test_a_wide_table_goes_on_in_parts_with_every_number_whole():
    row = ("key", *(f"{column}2345.678" for column in range(1, 8)))
    shown = lines(Table(tuple("abcdefgh"), (row,)), columns=40)
    assert max(map(width, shown)) <= 40
    assert [line.split() for line in shown if "key" in line] == [
        ["key", *row[first : first + 3]] for first in (1, 4, 7)
    ]


def test_each_point_is_drawn_against_its_ticks():
    shown = lines(PLOT)
    ticks = shown[-1]
    found = {
        (int(ticks[column]), int(line.split()[0]))
        for line in shown
        for column, mark in enumerate(line)
        if mark == "●"
    }
    assert found == set(POINTS)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=120), st.integers(36, 100), st.sampled_from(["utf-8", "ascii", "cp437"]))
def test_any_text_fits_the_screen_and_commands_nothing(words, columns, encoding):
    words += "\x1b]0;title\x07\x9b2J\u202e"
    blocks = [
        Heading(words),
        Numbered("1.", text(words), (Bullets((text(words, tone="wrong"),)),)),
        Table((words, "n"), ((words, "9" * 300),), align="lr"),
        maths(equation(Symbol(words), 7**350)),
        Plot(words, words, words, words, POINTS, (LINE, Curve(POINTS, words))),
    ]
    for line in lines(*blocks, columns=columns, encoding=encoding):
        assert width(line) <= columns
        assert not set(line) & set("\x1b\x07\x9b\u202e\r\n")
        line.encode(encoding)


def test_a_wide_table_splits_into_even_parts_whose_columns_line_up():
    rows = (("x", *map(str, range(1, 14))), ("height", *(str(7**k % 9973) for k in range(13))))
    lines = list(lines_of([Table((), rows, align="l")], Screen(40)))
    parts = [part.splitlines() for part in "\n".join(lines).split("\n\n")]
    assert max(map(len, lines)) <= 40
    assert [cell for part in parts for cell in part[1].split()[1:]] == list(rows[1][1:])
    ends = [[cell.end() for cell in re.finditer(r"\d+", line)] for line in lines if line]
    assert all(own == ends[0][: len(own)] for own in ends)
    assert len(ends[0]) - len(ends[-1]) < len(parts)
