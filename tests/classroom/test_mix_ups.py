import pytest
from classroom.simulation import load, save
from classroom.small_week import HEADER

from lsq_exact.course.loading import course_outline, load_folder

WITH_VARIANTS = [number for number, file in course_outline().items() if file.has_variants]


def keys_of(tutor, folder, number, seed):
    assert tutor("variants", number, "--count", 4, "--seed", seed, "-o", folder).status == 0
    return {
        variant.id: {
            question.id: question.answer() for question in variant.questions if question.number
        }
        for variant in load_folder(folder)
    }


@pytest.mark.parametrize("number", WITH_VARIANTS)
def test_a_variants_key_is_held_under_any_other_id_and_right_under_its_own(tutor, tmp_path, number):
    keys = keys_of(tutor, tmp_path / "week", number, 1)
    rows = [
        [f"{did} as {said}", said, *keys[did].values()] for did in keys for said in ("v01", "v02")
    ]
    table = save(tmp_path / "r.csv", [["student", "variant", *keys["v01"]], *rows])
    assert tutor("mark", tmp_path / "week", table, "-o", tmp_path / "out").status == 0
    review = load(tmp_path / "out/review.csv")
    held = {row["student"]: row["suggested"] for row in review if row["question"] == "whole paper"}
    assert held == {name: name[:3] for name, said, *_ in rows if name[:3] != said}
    for row in load(tmp_path / "out/marks.csv"):
        assert row["student"] in held or (row["score"], row["needs_review"]) == (row["out_of"], "0")


@pytest.mark.parametrize("spelling", ["{:,.2f}", "{:_.2f}", "{:.4e}"])
def test_large_numbers_are_recognised_however_they_are_written(mark, week, spelling):
    source = week / "v02.toml"
    source.write_text(source.read_text().replace("10, 8, 10]", "10, 8, 12345]"))
    # The slope is (2 × 12345 − 8) / 10, and the prediction 2475 + 4 × the slope.
    answers = [spelling.format(each).replace("_", " ") for each in (2468.2, 12347.8)]
    assert "Ann (fits v02)" in mark([HEADER, ["Ann", "v01", *answers]])[1]


def test_a_class_that_worked_another_set_is_not_marked(tutor, tmp_path):
    keys = keys_of(tutor, tmp_path / "given", 2, 1)
    keys_of(tutor, tmp_path / "other", 2, 2)
    rows = [[f"s{name}", name, *key.values()] for name, key in keys.items()]
    table = save(tmp_path / "r.csv", [["student", "variant", *keys["v01"]], *rows])
    run = tutor("mark", tmp_path / "other", table, "-o", tmp_path / "out")
    assert (run.status, "No paper belongs to these exercises" in run.err) == (2, True)
