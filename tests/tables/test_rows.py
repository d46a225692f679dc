import csv
import gzip
import io
import random
import sys
from pathlib import Path

import pytest
from first_table import read_rows

from lsq_exact.exact.errors import InputError
from lsq_exact.tables import rows
from lsq_exact.tables.rows import read_text

RESPONSES = [
    ["Surname", "Response 1", "12: Find b,\nthen a", "1.0", "1.0"],
    ["O'Neil", "part 1: 0.6; part 2: 2.2", 'It rises, "on average",\nby 0.6', "1,5", "-"],
    ["de Wit", "part 1: 3/5; part 2: 11/5", "#N/A", "007", ""],
]


@pytest.fixture
def saved(tmp_path):
    def save(data):
        path = tmp_path / "file.txt"
        path.write_bytes(data)
        return path

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text", ["niños;años de educación\n1;2\n", "µg;m²\n", "£1;€2\n", "x\n", ""]
)
def test_text_is_decoded(saved, text, encoding):
    assert read_text(saved(text.replace("\n", "\r\n").encode(encoding))) == text


@pytest.mark.parametrize("text", ["x;y\n−3;2\n", "x̄ = 3, Σx² = 55, √6\n", "身高,体重\n", "$4,€5"])
def test_utf_8_is_never_taken_for_a_code_page(saved, text):
    assert read_text(saved(text.encode())) == text


def test_a_terminals_colours_are_no_part_of_the_text(saved):
    assert read_text(saved("\x1b[1;31mR²\x1b[0m = 0.6".encode())) == "R² = 0.6"


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"a;b\n1;2\n")))
    assert list(read_rows(Path("-"))) == [["a", "b"], ["1", "2"]]


@pytest.mark.parametrize(
    "data",
    [
        random.Random(1).randbytes(2000),
        gzip.compress(bytes(range(256))),
        b"%PDF-1.7\n%\xe2\xe3\xcf\xd3",
    ],
)
def test_a_binary_file_is_refused(saved, data):
    with pytest.raises(InputError, match="not a text file"):
        read_text(saved(data))


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(saved, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="There is no file"):
        read_text(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="cannot be read"):
        read_text(tmp_path)
    monkeypatch.setattr(rows, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="larger than"):
        read_text(saved(b"x" * 11))


def test_a_text_file_has_no_sheets(saved):
    with pytest.raises(InputError, match="Leave out --sheet"):
        read_rows(saved(b"x,y\n1,2\n"), "Sheet1")


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("width", [2, 3, 5])
def test_free_text_comes_back_as_written(saved, separator, quoting, width):
    table = [row[:width] for row in RESPONSES]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(table)
    assert list(read_rows(saved(text.getvalue().encode()))) == table
