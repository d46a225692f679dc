import pytest

DATA = ("--x", "1,2,3,4,5", "--y", "2,4,5,4,5")


def lines(run):
    return [line for step in run.json["steps"] for line in step["lines"]]


def test_without_data_it_ends_in_formulas(tutor):
    run = tutor("derive")
    assert run.status == 0
    assert "b = Sxy/Sxx" in run.out
    assert "With the data" not in run.out
    assert max(map(len, run.out.replace("\u0304", "").splitlines())) <= 80


@pytest.mark.parametrize(
    "source", [DATA, ("1",), ("--given", "n=5,sum_x=15,sum_y=20,sum_xx=55,sum_xy=66")]
)
def test_with_a_source_it_solves_the_numeric_system(tutor, source):
    shown = lines(tutor("derive", *source, "--json"))
    assert {"5a + 15b = 20", "15a + 55b = 66", "10b = 6", "b = 3/5 = 0.6"} <= set(shown)
    assert shown[-1] == "a = 11/5 = 2.2"


def test_an_exercise_keeps_its_notation(tutor):
    shown = lines(tutor("derive", "2", "--json"))
    assert {"8b₀ + 36b₁ = 594", "36b₀ + 204b₁ = 2820", "b₁ = 7/2 = 3.5"} <= set(shown)


def test_several_predictors_are_counted_from_the_data(tutor):
    run = tutor("derive", "--x", "1,2,3,4", "--x", "1,0,0,2", "--y", "6,5,7,15", "--json")
    assert run.json["title"] == "Least squares for 2 predictors"
    assert {"b₀ = 1", "b₁ = 2", "b₂ = 3"} <= set(lines(run))


def test_every_listed_proof_can_be_shown(tutor):
    proofs = tutor("derive", "--proof", "list", "--json").json["proofs"]
    assert len(proofs) == 14
    for proof in proofs:
        assert proof["title"] in tutor("derive", "--proof", proof["name"]).text


@pytest.mark.parametrize("ending", ["pdf", "html", "md", "tex", "txt", "json"])
@pytest.mark.parametrize("what", [("--matrix", *DATA), ("--proof", "gauss-markov")])
def test_it_is_written_in_every_format(tutor, tmp_path, what, ending):
    path = tmp_path / f"derivation.{ending}"
    assert tutor("derive", *what, "-o", path).status == 0
    assert (b"%PDF" if ending == "pdf" else b"sum of squares") in b" ".join(
        path.read_bytes().split()
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--proof", "fermat"), "gauss-markov"),
        (("--proof", "means", "--degree", "2"), "straight line"),
        (("--degree", "1000"), "from 1 to 20"),
        (("--degree", "15"), "--matrix"),
        (("--predictors", "0"), "from 1 to 50"),
        (("--predictors", "2", *DATA), "the data has 1"),
        (("--x", "2,2,2", "--y", "1,2,3"), "Every value of x is 2"),
        (("--degree", "5", *DATA), "at least 6 points"),
        (("--given", "mean_x=3,mean_y=4,sxx=10,sxy=6"), "sum_xy"),
    ],
)
def test_bad_input_is_explained(tutor, arguments, words):
    run = tutor("derive", *arguments)
    assert run.status == 2
    assert words in " ".join(run.err.split())
