"""Random tables, written in random styles, against the values that they were written from."""

import csv
import io
import random
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.columns import read_columns
from lsq_exact.tables.inline import column_of

WORDS = ["Ann Lee", "O'Neil", "a, b", "p; q", 'the "best"', "Zoë", "No. 5", "two\nlines", ""]
DAMAGE = [*"0123456789,,;;..\"'\t\n\n  -+e%$#|()/x\0\r", "NA", "Total", "é", "²", "1e999", "sep="]
TITLES = [[], [["Field notes"]], [["Week 3, group B"], []], [["# 2 runs; 3 trials"]]]


def random_table(chance):
    """The text of a table, and its x and y."""
    rows, separator = chance.randint(3, 40), chance.choice(",;\t")
    marks = str.maketrans(*chance.choice([(",.", ",."), (",.", ".,"), (",.", " ,")]))
    columns, truth = {}, {}
    for name in "xy":
        places, style = chance.choice([0, 1, 2, 4]), chance.choice(["f", ",f"])
        style = style if places else "f"
        size = 10 ** chance.randint(2, 9)
        values = [Decimal(chance.randint(-size, size)).scaleb(-places) for _ in range(rows)]
        columns[name] = [format(value, style).translate(marks) for value in values]
        truth[name] = list(map(Fraction, values))
    for name in chance.sample(["who", "full name", "size, cm"], chance.randint(0, 2)):
        columns[name] = [*chance.choices(WORDS, k=rows - 1), "last"]
    order = chance.sample(list(columns), len(columns))
    text = io.StringIO()
    writer = csv.writer(
        text,
        delimiter=separator,
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=chance.choice(["\n", "\r\n"]),
    )
    writer.writerows([*chance.choice(TITLES), order, *zip(*map(columns.get, order), strict=True)])
    return text.getvalue(), truth["x"], truth["y"]


def damaged(text, chance):
    for _ in range(chance.randint(1, 6)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(DAMAGE) + text[at + chance.choice([0, 0, 1, 5, 500]) :]
    return text


@pytest.mark.parametrize("names", [([], None), (["x"], "y")])
def test_a_table_reads_back_as_written(tmp_path, names):
    path = tmp_path / "data.csv"
    for seed in range(300):
        chance = random.Random(seed)
        text, x, y = random_table(chance)
        path.write_bytes(text.encode(chance.choice(["utf-8", "utf-16", "cp1252"])))
        found = read_columns(path, *names)
        assert (list(found.xs[0]), list(found.y)) == (x, y), text


def test_a_damaged_table_is_read_or_refused_but_never_crashes(tmp_path):
    path, read = tmp_path / "data.csv", 0
    for seed in range(600):
        chance = random.Random(seed)
        path.write_bytes(damaged(random_table(chance)[0], chance).encode())
        with suppress(InputError):
            found = read_columns(path, *chance.choice([([], None), (["x"], "y"), (["1"], "2")]))
            assert len(found.xs[0]) == len(found.y) > 0
            read += 1
    assert 0 < read < 600


def test_floats_of_any_size_are_read_as_they_print():
    chance = random.Random(0)
    floats = [chance.gauss(0, 1) * 10.0 ** chance.randint(-30, 30) for _ in range(6000)]
    expected = [Fraction(repr(value)) for value in floats]
    assert list(column_of(floats, "x")) == list(column_of(str(floats), "x")) == expected
