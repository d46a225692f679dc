"""Text files as people save them: each gives the right values or a message with the cause."""

import re
from fractions import Fraction

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.tables.columns import read_columns

X, Y = "1 2 3", "2.5 4 -6.25"


@pytest.fixture
def read(tmp_path):
    def read_text(text, *names, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(text.encode())
        return read_columns(path, names[:-1], names[-1] if names else None, **options)

    return read_text


def values(text):
    return [Fraction(word) for word in text.split()]


def column_file(cells, separator):
    rows = [f'{n}{separator}"{cell}"\n' for n, cell in enumerate(cells.split("|"))]
    return f"x{separator}y\n" + "".join(rows)


LAYOUTS = {
    "commas": "x,y\n1,2.5\n2,4\n3,-6.25\n",
    "windows": "\ufeffx,y\r\n1,2.5\r\n2,4\r\n3,-6.25\r\n\r\n\x1a",
    "old mac": "x,y\r1,2.5\r2,4\r3,-6.25",
    "doubled returns": "x,y\r\r\n1,2.5\r\r\n2,4\r\r\n3,-6.25\r\r\n",
    "semicolons": "x;y\n1;2,5\n2;4\n3;-6,25\n",
    "declared separator": "sep=:\nx:y\n1:2,5\n2:4\n3:-6,25\n",
    "tabs": "x\ty\n1\t2,5\n2\t4\n3\t-6,25\n",
    "tabs to align": "x\ty\n1\t\t2.5\n2\t4\n3\t\t-6.25\n",
    "spaced header over tabs": "x y\n1\t2.5\n2\t4\n3\t-6.25\n",
    "aligned": "   x      y\n   1   2.50\n   2   4.00\n   3  -6.25\n",
    "aligned names": "Full name   x   y\nAnn Lee     1   2.5\nBo    2   4\nC de F   3   -6.25\n",
    "spaces and decimal commas": "x y\n1 2,5\n2 4,0\n3 -6,25\n",
    "spaces and quotes": '"who" "x" "y"\n"A B" 1 2.5\n"C" 2 4\n\'D E\' 3 -6.25\n',
    "spaces and units": "x (cm) y (kg)\n1 2.5\n2 4\n3 -6.25\n",
    "spaces and a rule": "x  y\n-  -----\n1  2.5\n2  4\n3  -6.25\n",
    "spaces round commas": '"x" , "y"\n1 , 2.5\n2 , 4\n3 , -6.25\n',
    "single quotes": "'x','y'\n'1','2.5'\n'2','4'\n'3','-6.25'\n",
    "markdown": "| x | y |\n|--:|:-:|\n| 1 | 2.5 |\n| 2 | 4 |\n| 3 | -6.25 |\n",
    "boxed": "+---+---+\n| x | y |\n+---+---+\n| 1 | 2.5 |\n| 2 | 4 |\n| 3 | -6.25 |\n+---+---+\n",
    "code fence": "```csv\nx,y\n1,2.5\n2,4\n3,-6.25\n```\n",
    "numpy": "# x y\n1.0e+00 2.5e+00\n2.0e+00 4.0e+00\n3.0e+00 -6.25e+00\n",
    "numpy with commas": "# y,x\n2.5,1\n4,2\n-6.25,3\n",
    "comment sign on the header": "#y,x\n2.5,1\n4,2\n-6.25,3\n",
    "write.csv": '"","x","y"\n"1",1,2.5\n"2",2,4\n"3",3,-6.25\n',
    "write.table": '"x" "y"\n"1" 1 2.5\n"2" 2 4\n"3" 3 -6.25\n',
    "write.table with commas": '"x","y"\n"1",1,2.5\n"2",2,4\n"3",3,-6.25\n',
    "write.table with tabs": "x\ty\n1\t1\t2.5\n2\t2\t4\n3\t3\t-6.25\n",
    "named rows": "x,y\nAl,1,2.5\nBo,2,4\nCy,3,-6.25\n",
    "rows in quotes": '"x,y"\n"1,2.5"\n"2,4"\n"3,-6.25"\n',
    "y first": "y,x\n2.5,1\n4,2\n-6.25,3\n",
    "x and y among others": "id,Y,X\n7,2.5,1\n8,4,2\n9,-6.25,3\n",
    "title": "Springs, week 2\n\nx,y\n1,2.5\n2,4\n3,-6.25\n",
    "title with a year": "Springs,2020\nx,y\n1,2.5\n2,4\n3,-6.25\n",
    "title over spaces": "Spring data\ny x\n2.5 1\n4 2\n-6.25 3\n",
    "comment with a quote": '# 12" rulers\nx,y\n1,2.5\n2,4\n3,-6.25\n',
    "settings": "Run,5,\nTemp,20,\n,,\nwho,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\n",
    "comments": "# a, b\n# 1 2\nx,y\n1,2.5\n2,4\n3,-6.25\n# the end\n",
    "long preamble": "About the data\n" * 250 + "x;y\n1;2,5\n2;4\n3;-6,25\n",
    "groups": ",Size,\nwho,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\n",
    "units": "y,x\n(kg),(cm)\n2.5,1\n4,2\n-6.25,3\n",
    "bare units": "y,x\nkg,cm\n2.5,1\n4,2\n-6.25,3\n",
    "units in words": "y,x\ndollars,years\n2.5,1\n4,2\n-6.25,3\n",
    "column numbers": "x,y\n(1),(2)\n1,2.5\n2,4\n3,-6.25\n",
    "margins": ",,,\n,x,y,\n,1,2.5,\n,2,4,\n,3,-6.25,\n,,,\n",
    "trailing separators": "x,y\n1,2.5,\n2,4,\n3,-6.25,\n",
    "remarks left off": "x,y,remark\n1,2.5\n2,4,windy\n3,-6.25\n",
    "line break in a cell": 'x,y,remark\n1,2.5,"a,\nb"\n2,4,5" tall\n3,-6.25,\n',
    "lists in a cell": "x,y,ticked\n1,2.5,1;3\n2,4,2;4\n3,-6.25,1;2\n",
    "titles with commas": "A, B, C\nD, E, F\nx;y\n1,0;2,5\n2,0;4,0\n3,0;-6,25\n",
    "total": "who,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\nTotal,6,0.25\n",
    "total in x": "x,y\n1,2.5\n2,4\n3,-6.25\nTOTAL:,0.25\n",
    "total on top": "who,x,y\nTotal,6,0.25\nA,1,2.5\nB,2,4\nC,3,-6.25\n",
    "subtotal": "who,x,y\nA,1,2.5\nB,2,4\nSubtotal,3,6.5\nC,3,-6.25\nTotal,6,0.25\n",
    "total with no label": "who,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\n,6,0.25\n",
    "total set apart": "x,y\n1,2.5\n2,4\n3,-6.25\n\n6,0.25\n",
    "statistics": "who,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\nMean,2,0.08\nSD,1,5.5\nMax,3,4\n",
    "statistics set apart": "who,x,y\nA,1,2.5\nB,2,4\nC,3,-6.25\n,,\nMin,1,-6.25\nMax,3,4\n",
    "a person called Max": "who,x,y\nAl,1,2.5\nBo,2,4\nMax,3,-6.25\n",
    "a cereal called Total": "brand,x,y\nAl,1,2.5\nTotal,2,4\nZip,3,-6.25\n",
    "a rating of Average": "rating,x,y\nPoor,1,2.5\nAverage,2,4\nGood,3,-6.25\n",
    "source": "x,y\n1,2.5\n2,4\n3,-6.25\n\nSource: a survey, 2020\nRounded.,\n",
    "source under spaces": "x y\n1 2.5\n2 4\n3 -6.25\nTaken in May 2020\n",
    "lists": "x: 1, 2, 3\ny: 2.5, 4, -6.25\n",
    "across, with a margin": ",x,1,2,3\n,y,2.5,4,-6.25\n",
    "a name of two words": "who x y\nAl 1 2.5\nBo Li 2 4\nCy 3 -6.25\n",
    "a header of two rows": "x,Time,\n,t,y\n1,7,2.5\n2,9,4\n3,8,-6.25\n",
    "numbered columns": "who,x,y\n1,2,3\nA,1,2.5\nB,2,4\nC,3,-6.25\n",
    "across": "x,1,2,3\ny,2.5,4,-6.25\n",
}


@pytest.mark.parametrize("names", [(), ("x", "y")], ids=["found", "named"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_give_the_same_columns(read, layout, names):
    found = read(LAYOUTS[layout], *names)
    assert (list(found.xs[0]), list(found.y)) == (values(X), values(Y))


@pytest.mark.parametrize(
    "text",
    [
        "1,2.5\n2,4\n3,-6.25\n",
        "1;2,5\n2;4,0\n3;-6,25\n",
        "1,0 2,5\n2,0 4,0\n3,0 -6,25\n",
        "(1, 2.5), (2, 4), (3, -6.25)",
        "1, 2.5\n2, 4\n3, -6.25\n",
        "3\n1 2.5\n2 4\n3 -6.25\n",
        "Readings taken on Monday\n1 2.5\n2 4\n3 -6.25\n",
        "Al,1,2.5\nBo,2,4\nCy,3,-6.25\n",
        ",0,1\n0,1,2.5\n1,2,4\n2,3,-6.25\n",
        "Country,1990,2000\nA,1,2.5\nB,2,4\nC,3,-6.25\n",
        "1990,2000\n1,2.5\n2,4\n3,-6.25\n",
        "dose,2020\n1,2.5\n2,4\n3,-6.25\n",
        ",mass,length\n0,1,2.5\n1,2,4\n2,3,-6.25\n",
        "1st test,2nd test\n1,2.5\n2,4\n3,-6.25\n",
        "@relation r\n@attribute a real\n@attribute b real\n@data\n1,2.5\n2,4\n3,-6.25\n",
    ],
)
def test_the_only_two_numeric_columns_need_no_names(read, text):
    found = read(text)
    assert (list(found.xs[0]), list(found.y)) == (values(X), values(Y))


@pytest.mark.parametrize(
    ("cells", "separator", "expected"),
    [
        ("0.1|.5|760.|+2|1E3|2.5e-3", ",", "0.1 0.5 760 2 1000 0.0025"),
        ("−3|(4.5)|6-|１２| 7 ", ",", "-3 -4.5 -6 12 7"),
        ("$1,200.50|-$3|($4)|$-5|6", ",", "1200.5 -3 -4 -5 6"),
        ("1.200,50 €|3 €", ";", "1200.5 3"),
        ("R$ 1 200,5|R$ 2\xa0000", ";", "1200.5 2000"),
        ("1'200.5|12'000", ";", "1200.5 12000"),
        ("12,34,567|1,000", ",", "1234567 1000"),
        ("12%|7.5 %|0", ",", "12 7.5 0"),
        ("47,300|658", ",", "47300 658"),
        ("47,300|658", "\t", "47300 658"),
        ("$47,300|$1,200", "\t", "47300 1200"),
        ("47.300|658", ";", "47300 658"),
        ("1.234|5.678", ",", "1.234 5.678"),
        ("1.234|5.678", "\t", "1.234 5.678"),
        ("1,234|5,678", ";", "1.234 5.678"),
        ("1,234|0,678", ",", "1.234 0.678"),
        ("1.234|0.678", ";", "1.234 0.678"),
        ("1,234|5,6", ",", "1.234 5.6"),
        ("1.234|1.234.567", ";", "1234 1234567"),
        ("1e-300|1e300|" + "9" * 300, ",", "1e-300 1e300 " + "9" * 300),
    ],
)
def test_numbers_are_read_exactly_as_written(read, cells, separator, expected):
    assert list(read(column_file(cells, separator)).y) == values(expected)


@pytest.mark.parametrize(
    ("cells", "separator", "message"),
    [
        ("1|about 2|3", ",", 'Row 2 (line 3), column "y": "about 2" is not a number'),
        ("1kg|2|3", ",", 'Row 1 (line 2), column "y": "1kg" is not a number'),
        ("1|2|#DIV/0!", ",", '"#DIV/0!" is not a number'),
        ("1|inf|3", ",", '"inf" is not a number'),
        ("1|<0.5|3", ",", '"<0.5" is not a number'),
        ("1|3/4|3", ",", '"3/4" is not a number'),
        ("1|2020-01-05|3", ",", '"2020-01-05" is not a number'),
        ("1|4.5²|3", ",", '"4.5²" is not a number'),
        ("1|1 2|3", ",", '"1 2" is not a number'),
        ("1|\x1b[2J|3" + "|4" * 30, ",", '"?[2J" is not a number'),
        ("1.5|2,5", ";", '"2,5" does not fit a column read with a decimal point'),
        ("1.5|0,125", ";", 'Row 2 (line 3), column "y": "0,125" does not fit'),
        ("40%|0.5", ",", '"0.5" is not in %'),
        ("$4|€5", ",", '"€5" is not in $'),
        ("1.234|5.678", ";", "--decimal point or --decimal comma"),
        ("1,234|5,678", "\t", "--decimal comma or --decimal point"),
        ("1,234|5.678", ",", "--decimal"),
        ("1|1e999999999|2", ",", "exponent may be at most"),
        ("1|2|" + "9" * 5000, ",", "500 digits"),
    ],
)
def test_a_doubtful_cell_is_refused(read, cells, separator, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(column_file(cells, separator), "x", "y")


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("", (), "is empty"),
        ("x,y\n", (), "no table of numbers"),
        ("x\n1\n2\n", (), "no table of numbers"),
        ('{"x": 1,\n "y": 2}', (), "Two columns of numbers|no table of numbers"),
        ("a,b,c\n1,2,3\n", (), '--x and --y.*1 "a", 2 "b", 3 "c"'),
        ("a,b\n1,2\n", ("a", "z"), 'no column "z".*1 "a", 2 "b"'),
        (",b\n0,2\n1,5\n", (), "--x and --y"),
        ("a,b\n1,2\n", ("a", "3"), 'no column "3"'),
        ("a,a,b\n1,2,3\n", ("a", "b"), 'More than one column is called "a"'),
        ("a,b\n1,\n2,NA\n", ("a", "b"), "No row has a number in each"),
        ("x,y\n1,2,5\n2,3,5\n", (), r"Row 1 \(line 2\) has 3 cells"),
        ("x,y\n1,2\n2,1,500\n3,4\n", (), r"Row 2 \(line 3\) has 3 cells"),
        ("x,y\n1,2\n2;3\n3,4\n", (), r"Row 2 \(line 3\)"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", ("x", "y"), "has 2 cells.*Write NA"),
        ("x,y,z\n1,2.5,3\n2,3.5,4\n3,4", ("x", "y"), "half-written"),
        ('x,y,z\n1,2,"a\n2,3,b\n3,4,"c"\n', ("x", "y"), "line 2 has a quotation mark"),
        ('# a\nx,y,z\n1,2,"a\nb"\n2,oops,c\n3,4,d\n', ("x", "y"), r"Row 2 \(line 5\)"),
        ("x,y\n1,2\n2,3\nx,y\n3,4\n", (), "second table.*--rows 1-2"),
        ("x,y\noops,2\n2,3\n3,4\n", (), '"oops" is not a number'),
        ("x,y\n1,2\nfour,five\n2,3\n3,5\n", (), '"four" is not a number'),
        ("x,y\n1kg,2m\n2kg,3m\n", ("x", "y"), '"1kg" is not a number|no table of numbers'),
    ],
)
def test_a_doubtful_table_is_refused(read, text, names, message):
    with pytest.raises(InputError, match=message):
        read(text, *names)


def test_other_columns_settle_a_doubtful_mark(read):
    assert list(read("x;y\n1,5;1.234\n2,5;5.678\n").y) == [1234, 5678]
    assert list(read("x;y\n1.5;1.234\n2.5;5.678\n").y) == values("1.234 5.678")


def test_the_decimal_option_settles_a_doubtful_mark(read):
    text = column_file("1.234|5.678", ";")
    assert list(read(text, decimal="comma").y) == [1234, 5678]
    assert list(read(text, decimal="point").y) == values("1.234 5.678")


def test_blank_and_na_rows_are_skipped_and_reported(read):
    found = read("x,y,z\nNA,1,\n1,2,NA\n\n3,.,\n# pause\n4,#N/A,\n5,6,\n7,,\n\n,,\n", "x", "y")
    assert (list(found.xs[0]), list(found.y)) == ([1, 5], [2, 6])
    assert found.skipped_rows == (1, 3, 4, 5, 6, 8)


def test_rows_that_are_not_data_are_noted(read):
    notes = read("Springs\nwho,x,y\nA,1,2\nB,2,5\nTotal,3,7\n").notes
    assert ["Springs" in notes[0], "Total 3 7" in notes[1]] == [True, True]
    assert read(LAYOUTS["commas"]).notes == ()


def test_a_bare_last_row_is_a_total_only_when_chance_is_ruled_out(read):
    assert len(read("x,y\n1,2\n2,4\n3,6\n6,12\n").y) == 4
    assert len(read("x,y\n1,2\n2,4\n3,5\n4,4\n5,5\n15,20\n").y) == 5


@pytest.mark.parametrize(
    "name", ["Año.Luz (km)", " año.luz (KM) ", "ano luz", "An\u0303o_Luz", "3"]
)
def test_a_column_is_found_by_a_near_name_or_its_number(read, name):
    found = read("a,b,Año.Luz (km) \n1,2,3\n4,5,6\n", "b", "a", name)
    assert (found.x_names, found.y_name, list(found.y)) == (("b", "a"), "Año.Luz (km)", [3, 6])


def test_an_exact_name_comes_before_a_near_one_or_a_number(read):
    found = read("t,T,1\n5,6,7\n8,9,10\n", "T", "1")
    assert (list(found.xs[0]), list(found.y)) == ([6, 9], [7, 10])


def test_a_square_table_is_read_down_its_columns(read):
    assert list(read(",a,b\na,1,2\nb,3,4\n", "a", "b").y) == [2, 4]


def test_a_spoilt_cell_in_another_column_costs_no_row(read):
    found = read("id,,x,y\n1a,0,1,2\n2,0,3,4\n3,0,5,6\n", "3", "4")
    assert (found.y_name, list(found.y)) == ("y", [2, 4, 6])


def test_years_can_be_names(read):
    found = read("Country,1990,2000,2010\nA,1995,2001,2003\nB,2,4,5\nC,3,1,1\n", "1990", "2010")
    assert list(found.y) == [2003, 5, 1]


def test_a_long_file_is_read_to_its_end_with_progress(read):
    rows = "".join(f"{n};{n},{n % 1000:03}\n" for n in range(1, 5001))
    seen = []
    found = read(f"x;y\n{rows}5001;NA\nTotal;9\n" + ";\n" * 3000, progress=seen.append)
    assert list(found.y) == [n + Fraction(n % 1000, 1000) for n in range(1, 5001)]
    assert found.skipped_rows == (5001,)
    assert len(seen) > 1
    assert seen == sorted(seen)


ODD_ROWS = {9000: '"a,\nb",1,2\n', 15000: "\n", 21000: "# rest,1,2\n", 27000: '"c","1","2"\n'}


def test_odd_rows_deep_in_a_long_file_are_read_as_in_a_short_one(read):
    text = "who,x,y\n" + "".join(ODD_ROWS.get(n, f"name,{n},0.{n}\n") for n in range(1, 40_000))
    kept = [n for n in range(1, 40_000) if n not in (15000, 21000)]
    total = sum(1 if n in ODD_ROWS else n for n in kept)
    found = read(f"{text}Alles,{total},2\n" + ",,\n" * 50_000)
    assert list(found.y) == [2 if n in ODD_ROWS else Fraction(f"0.{n}") for n in kept]
    assert found.skipped_rows == (15000, 21000, 40000)
    with pytest.raises(InputError, match=r'Row 33000 \(line 33002\), column "x"'):
        read(text.replace(",33000,", ",oops,"))
    with pytest.raises(InputError, match=r"Row 33000 \(line 33002\) has 4 cells"):
        read(text.replace(",33000,", ",33,000,").replace(",33001,", ","))


def test_a_column_too_wide_to_hold_is_refused(read):
    with pytest.raises(InputError, match="differ so much in size"):
        read("x,y\n1,1e-500\n" + "2,1e500\n" * 160_000)
