import datetime
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from first_table import read_rows

from lsq_exact.exact.errors import InputError
from lsq_exact.tables import workbook
from lsq_exact.tables.columns import read_columns

DATA = [["x", "y"], [1, 0.1 + 0.2], [2, 1.234], [3, -1.5e-7]]
Y = [Fraction("0.3"), Fraction("1.234"), Fraction("-1.5e-7")]


@pytest.fixture
def book(tmp_path):
    def save(change=lambda sheet: None, **sheets):
        made = openpyxl.Workbook()
        made.remove(made.active)
        for title, rows in sheets.items():
            sheet = made.create_sheet(title)
            for row in rows:
                sheet.append(row)
        change(made.worksheets[0])
        made.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_numbers_are_read_to_the_digits_that_a_spreadsheet_keeps(book):
    path = book(Data=DATA)
    assert list(read_columns(path, [], None).y) == Y
    assert list(read_rows(path))[:3] == [["x", "y"], ["1", "0.3"], ["2", "1.234"]]


def test_a_stored_number_keeps_its_value_beside_text_with_decimal_commas(book):
    found = read_columns(book(Data=[*DATA, [4, "2,5"]]), [], None)
    assert list(found.y) == [*Y, Fraction(5, 2)]


def test_a_merged_title_margins_and_a_total_are_passed_over(book):
    rows = [[], [None, "Springs"], [], *([None, *row] for row in DATA), ["Total", 6, 1.53]]
    found = read_columns(book(lambda sheet: sheet.merge_cells("B2:C2"), Data=rows), [], None)
    assert list(found.y) == Y


def test_the_first_sheet_with_the_columns_is_read_and_named(book):
    path = book(Cover=[["About the data"]], Data=DATA, More=[["x", "y"], [1, 7]])
    found = read_columns(path, ["x"], "y")
    assert list(found.y) == Y
    assert 'Read the sheet "Data"' in found.notes[0]
    assert [list(read_columns(path, [], None, name).y) for name in ("more", "3")] == [[7], [7]]
    with pytest.raises(InputError, match=r'no sheet.*"Cover", 2 "Data", 3 "More"'):
        read_columns(path, [], None, "Other")


def test_a_sheet_with_unclear_columns_is_not_passed_over_for_a_later_one(book):
    path = book(Data=[["a", "b", "c"], [1, 2, 3]], Key=[["code", "value"], [1, 7]])
    with pytest.raises(InputError, match="Choose the columns"):
        read_columns(path, [], None)


@pytest.mark.parametrize(
    ("cell", "message"),
    [("#DIV/0!", "#DIV/0!"), (datetime.date(2020, 1, 5), "not a number"), (True, "not a number")],
)
def test_a_cell_that_is_not_a_number_is_refused_with_its_sheet_row(book, cell, message):
    with pytest.raises(InputError, match=rf"Row 4 \(sheet row 7\).*{message}"):
        read_columns(book(Data=[[], [], *DATA, [4, cell]]), ["x"], "y")


def test_a_half_written_workbook_is_refused(book):
    path = book(Data=DATA)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="half-written"):
        read_columns(path, [], None)


def test_an_outsize_workbook_is_refused(book, monkeypatch):
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacks to over"):
        read_columns(book(Data=DATA), [], None)


def test_an_ods_file_is_read(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f"<table:table-row>{cell.format(x)}{cell.format(y)}</table:table-row>" for x, y in DATA[1:]
    )
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="Data">{rows}</table:table>')
    assert list(read_columns(tmp_path / "book.ods", [], None).y) == Y
