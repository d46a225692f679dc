"""Spreadsheets as students keep them: totals, working, second tables, dates and groups."""

import random
import subprocess
import sys
from fractions import Fraction

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.exact.style import read_value
from lsq_exact.tables.columns import columns_from_text, read_columns
from lsq_exact.tables.inline import select_values

X, Y = [12, 15, 19, 24, 31, 33], [Fraction(n, 10) for n in (41, 58, 55, 79, 90, 112)]
BARE = "x,y\n12,4.1\n15,5.8\n19,5.5\n24,7.9\n31,9.0\n33,11.2\n"
NAMED = "who,x,y\nAl,12,4.1\nBo,15,5.8\nCy,19,5.5\nDi,24,7.9\nEd,31,9.0\nFlo,33,11.2\n"
NUMBERED = "i,x,y\n1,12,4.1\n2,15,5.8\n3,19,5.5\n4,24,7.9\n5,31,9.0\n6,33,11.2\n"
SHEETS = {
    "bare sum": BARE + "134,43.5\n",
    "a sum that missed the last row": BARE + "101,32.3\n",
    "labels between values": BARE + "sum,\n134,43.5\nmean,\n22.33,7.25\n",
    "a short table under the same names": BARE + "\nPredictions,\nx,y\n40,12.3\n50,15.2\n",
    "a total alongside": BARE.replace("y\n", "y,,\n").replace("11.2\n", "11.2,Total,9\n"),
    "bare mean": BARE + "22.333,7.25\n",
    "bare sum and mean": BARE + "134,43.5\n22.33,7.25\n",
    "bare mean and deviation": BARE + "22.33,7.25\n8.52,2.61\n",
    "a sum with its label beside it": BARE + "134,43.5,\n,\n",
    "a total in Korean": NAMED + "합계,134,43.5\n",
    "a rounded mean in Turkish": NAMED + "Ortalama,22.3,7.3\n",
    "a sum and a mean in one row": NAMED + "Alle,134,7.25\n",
    "extremes, then the mean": NAMED + "Min,12,4.1\nMaks,33,11.2\nSnitt,22.33,7.25\n",
    "a total on top": NAMED.replace("\n", "\nWorld,134,43.5\n", 1),
    "subtotals in Russian": NAMED.replace("Di,", "Итого,46,15.4\nDi,") + "Итого,88,28.1\n",
    "totals above their groups": NAMED.replace("Al,", "Nord,46,15.4\nAl,").replace(
        "Di,", "Sud,88,28.1\nDi,"
    ),
    "a block of statistics": NAMED + "\nMedel,22.33,7.25\nMedian,21.5,6.85\nVidd,21,7.1\n",
    "a sign for a label": NUMBERED + "Σ,134,43.5\n",
    "working after a total": NUMBERED + "Σ,134,43.5\nSxx,363.3,34.2\n",
    "working set apart": NUMBERED + ",,\nslope,0.29,0.7\n",
    "labels in x": BARE + "\nslope,0.29\nintercept,0.7\nR2,0.93\n",
    "labels straight under x": BARE + "b1 =,0.29\nb0 =,0.7\n",
    "labels over their values": BARE + "Sum x,Sum y\n134,43.5\n",
    "pairs of labels over values": BARE + "\nSum x,Sum y\n134,43.5\nb,a\n0.29,0.7\n",
    "an equation": BARE + "y = 0.29x + 0.7,\n",
    "prose": BARE + "\nMeasured on 3 May, with 2 rulers, by Ann, Bo and Cy\n",
    "another table": BARE + "\nk,residual\n1,0.2\n2,-0.4\n3,0.1\n4,0.1\n",
    "a regression's output": NAMED + ",,\nSUMMARY,,\n,df,SS\nModel,1,31\nError,4,2\nAll,5,33\n",
    "a table alongside": BARE.replace("y\n", "y,,n,6\n").replace("4.1\n", "4.1,,mean,22.3\n"),
    "double spaced": BARE.replace("\n", "\n\n"),
    "a blank line in the middle": BARE.replace("24,", "\n24,"),
    "spaces and a total": NAMED.replace(",", " ") + "All of them 134 43.5\n",
    "tagged prose": "HDR a pond\nHDR 1 depth\nHDR end\n" + BARE.replace(",", " "),
    "a unit with no space": BARE.replace("x,y", "x(cm),y[kg]"),
    "a unit after a stroke": BARE.replace("x,y", "x / cm,y/kg"),
}


@pytest.mark.parametrize("sheet", SHEETS)
def test_only_the_data_are_read(sheet):
    found = columns_from_text(SHEETS[sheet], ["x"], "y")
    assert (list(found.xs[0]), list(found.y)) == (X, Y)


@pytest.mark.parametrize(
    "last",
    ["Suma,35,12", "Max,33,11.2", "Gus,22,9", "Gus,12,4.1", "Gus,134,12", "Gus,0,0"],
)
def test_a_last_row_of_data_is_kept_whatever_it_is_called(last):
    assert len(columns_from_text(NAMED + last).y) == 7


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (BARE + "\n40,12.3\n", "working under the table.*--rows 1-6"),
        (NAMED + "Total,99,8\n", "do not add up.*--rows 1-6"),
        (NUMBERED + "extra,35,12\n", "--rows 1-6"),
        ("x,y\n1,2\n2,4\n3,5\n6,11\n", "a total.*--rows 1-3"),
        (BARE + "22.333,7.25\n0.29,0.7\n", "working under the table"),
        (NAMED + ",0,0\n,0,0\n", "working under the table.*--rows 1-6"),
        (BARE + "134,43.5\n\n" + BARE, "second table.*--rows 1-6"),
        (BARE + BARE, "second table.*--rows 1-6"),
        (BARE + "\nTrial B,\n1,2\n2,4\n3,5\n", "second table.*--rows 1-6"),
        (BARE + "3O,12\n", '"3O" is not a number'),
        (BARE + "35,absent\n", '"absent" is not a number'),
        ("1O,2\n2,4\n3,5\n", '"1O" is not a number'),
        ("l0,2\n2,4\n3,5\n", '"l0" is not a number'),
        ("1,two\n2,4\n3,5\n", '"two" is not a number'),
        ("1 2.O\n2 4\n3 5\n", '"2.O" is not a number'),
    ],
)
def test_real_doubt_stops_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        columns_from_text(text, ["x"] * ("x" in text), "y" if "x" in text else None)


def test_rows_settle_any_doubt_and_keep_their_numbers():
    both = BARE + "\nTrial B,\nx,y\n1,2\n2,4\n3,6\n"
    assert list(columns_from_text(both, rows="1-6").xs[0]) == X
    assert list(columns_from_text(both, rows="1-").xs[0]) == [*X, 1, 2, 3]
    second = columns_from_text(both, rows="10-11")
    assert (list(second.y), second.skipped_rows) == ([2, 4], tuple(range(1, 10)))
    assert len(columns_from_text(SHEETS["bare sum"], rows="1-7").y) == 7
    assert len(columns_from_text(2 * SHEETS["bare sum"], rows="1-").y) == 12
    for rows in "0-3", "5-2", "all", "40-50":
        with pytest.raises(InputError, match="--rows"):
            columns_from_text(both, rows=rows)


def test_whatever_is_left_out_is_recorded():
    text = "Pond 3\n" + NAMED.replace("Bo,15", "Bo,NA") + "Alle,119,43.5\n\nSource: us\n"
    assert [(each.reason, each.rows, each.text) for each in columns_from_text(text).left_out] == [
        ("above the data", (), "Pond 3"),
        ("with a blank or NA", (2,), "Bo NA 5.8"),
        ("of totals or working", (7,), "Alle 119 43.5"),
        ("below the data", (9,), "Source: us"),
    ]


def outcomes(runs):
    """How often a table of plain data loses a row, and how often it is asked about."""
    lost = asked = 0
    for seed in range(runs):
        chance = random.Random(seed)
        size, top, places = (chance.choice(c) for c in ([4, 6, 10, 30], [5, 20, 200], [0, 0, 1]))
        xs = chance.choice([range(1, size + 1), [chance.randint(0, top) for _ in range(size)]])
        label = chance.choice(["", "name,"])
        rows = [f"{label}{x},{x + chance.expovariate(3 / top):.{places}f}" for x in xs]
        try:
            lost += len(columns_from_text("\n".join([f"{label}x,y", *rows])).y) < size
        except InputError:
            asked += 1
    return lost, asked


def test_on_an_exact_line_y_adds_no_proof_of_a_total():
    line = "".join(f"{x},{3 + 0.287 * x:.3f}\n" for x in (2, 8, 6, 4, 8, 5))
    assert len(columns_from_text(line).y) == 6
    with pytest.raises(InputError, match="--rows 1-4"):
        columns_from_text("2,3.4\n3,5.1\n4,6.8\n6,10.2\n9,15.3")
    assert len(columns_from_text("12,24\n15,30\n19,38\n24,48\n31,62\n33,66\n134,268").y) == 6


def test_plain_data_are_not_taken_for_totals():
    lost, asked = outcomes(400)
    assert lost == 0 and asked <= 2


@pytest.mark.parametrize(
    "days",
    [
        "2024-02-28|2024-03-01|2024-02-27",
        "28/02/2024|1/3/2024|27/02/2024",
        "2/28/24|3/1/24|2/27/24",
        "28.02.2024|01.03.2024|27.02.2024",
        "28 Feb 2024|1st March 2024|27-Feb-24",
        "Feb 28, 2024|Friday, March 1, 2024|Feb. 27 2024",
        "2024/02/28 00:00|2024-03-01T00:00:00Z|2024-02-27 12:00 AM",
    ],
)
def test_dates_are_days_since_the_earliest(days):
    rows = "".join(f'"{day}",{n}\n' for n, day in enumerate(days.split("|")))
    found = columns_from_text(f"day,y\n{rows}")
    assert list(found.xs[0]) == [1, 3, 0]
    assert read_value("2024-03-10", "--predict", found.x_styles[0]) == 12


def test_dates_that_can_be_read_two_ways_are_asked_about():
    text = "day,y\n01/02/2024,1\n01/03/2024,2\n"
    with pytest.raises(InputError, match=r"February 2024 \(--dates dmy\) or .* \(--dates mdy\)"):
        columns_from_text(text)
    by_month, by_day = (columns_from_text(text, dates=order) for order in ("dmy", "mdy"))
    assert (by_month.xs[0][1], by_day.xs[0][1]) == (29, 1)
    assert read_value("02/03/2024", "--predict", by_month.x_styles[0]) == 30
    with pytest.raises(InputError, match='"2024-02-30" is not a date'):
        columns_from_text("day,y\n2024-02-28,1\n2024-02-30,2\n")


def test_two_words_are_groups_in_a_file_or_typed():
    text = "pot,yield\nTreated,3\ncontrol,1\nNA,9\ntreated ,5\nControl,2\nTotal,20\n"
    found = columns_from_text(text)
    assert (list(found.xs[0]), found.x_styles[0].groups) == ([1, 0, 1, 0], ("control", "Treated"))
    assert list(columns_from_text(text, groups=("treated", "control")).xs[0]) == [0, 1, 0, 1]
    typed = select_values(["low dose,none,none,low dose"], "1,2,3,4")
    assert (list(typed.xs[0]), read_value("None", "x", typed.x_styles[0])) == ([0, 1, 1, 0], 1)
    assert select_values([[0, 1, 1]], [1, 2, 3], ("men", "women")).x_styles[0].groups[1] == "women"
    for x, groups in ("a,b,c", None), ("a,b,a", ("a", "c")), ("1,2,3", ("a", "b")):
        with pytest.raises(InputError, match="groups"):
            select_values([x], "1,2,3", groups)


@pytest.mark.parametrize(
    ("data", "typed", "value"),
    [
        ("10%,20%", "25%", "25"),
        ("0.1%,0.2%", "0.25%", "1/4"),
        ("10,20", "25 %", "25"),
        ("0.1,0.2", "25%", "1/4"),
        ("$1,100.50; $900", "$1,200", "1200"),
        ("1,5; 2,5", "1,250", "5/4"),
        ("1,2", "sqrt(9)/2", "3/2"),
    ],
)
def test_one_more_value_is_read_as_its_column_was(data, typed, value):
    (style,) = select_values([data], "1,2").x_styles
    assert read_value(typed, "--predict", style) == Fraction(value)


@pytest.mark.parametrize(
    ("data", "typed"), [("1,2", "1,200"), ("1,5; 2", "1.200"), ("1,2", "2024-03-01")]
)
def test_one_more_value_is_refused_if_it_is_in_doubt(data, typed):
    with pytest.raises(InputError, match="--predict"):
        read_value(typed, "--predict", select_values([data], "1,2").x_styles[0])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("часы;балл", "cp1251"),
        ("身高;体重", "gbk"),
        ("a;é", "utf-16"),
        ("Année;Quantité", "cp1252"),
        ("Größe;Gewicht", "cp1252"),
        ("año;ventas", "cp1252"),
        ("T (°C);m²", "cp1252"),
        ("výška;váha", "cp1250"),
    ],
)
def test_names_survive_their_code_page(tmp_path, names, encoding):
    (path := tmp_path / "data.csv").write_bytes(
        (f"{names}\n" + "1;2,5\n2;4\n" * 20).encode(encoding)
    )
    for given in None, encoding:
        found = read_columns(path, [], None, encoding=given)
        assert f"{found.x_names[0]};{found.y_name}" == names
    for wrong in "utf-8", "klingon", "hex":
        with pytest.raises(InputError, match="--encoding"):
            read_columns(path, [], None, encoding=wrong)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("výška;váha", "cp1250"), ("年齡;血壓", "big5"), ("Größe;m²", "cp1252"), ("职位;y", "gbk")],
)
def test_an_encoding_overrules_detection(tmp_path, names, encoding):
    (path := tmp_path / "data.csv").write_bytes(f"{names}\n1;2\n2;4\n\x1a".encode(encoding))
    found = read_columns(path, [], None, encoding=encoding)
    assert f"{found.x_names[0]};{found.y_name}" == names


def test_pasted_text_needs_only_the_standard_library():
    program = (
        "import sys; sys.modules.update(dict.fromkeys(['chardet', 'msgspec', 'python_calamine']));"
        "from lsq_exact.tables.columns import columns_from_text as f; print(*f('1 2\\n3 5').y)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "2 5\n"


if __name__ == "__main__":
    print("lost, asked:", *outcomes(20_000))
