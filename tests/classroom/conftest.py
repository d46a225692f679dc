import pytest
from classroom import lms
from classroom.simulation import load, save
from classroom.small_week import EXERCISE


@pytest.fixture
def week(tmp_path):
    (folder := tmp_path / "week").mkdir()
    for name, at, y in [("v01", 6, [2, 4, 5, 4, 5]), ("v02", 7, [4, 8, 10, 8, 10])]:
        (folder / f"{name}.toml").write_text(EXERCISE.format(id=name, at=at, y=y))
    return folder


@pytest.fixture
def mark(tutor, week, tmp_path):
    """Marks tables or files. Gives each settled score, and what was reported."""

    def run(*tables, options=()):
        paths = [
            save(tmp_path / f"r{index}.csv", table) if isinstance(table, list) else table
            for index, table in enumerate(tables)
        ]
        done = tutor("mark", week, *paths, "-o", tmp_path / "out", *options)
        rows = load(tmp_path / "out/marks.csv") if done.status == 0 else []
        settled = {row["student"]: row["score"] for row in rows if row["needs_review"] == "0"}
        return settled, " ".join(done.err.split())

    return run


@pytest.fixture
def moodle_items(tutor, week, tmp_path):
    tutor("quiz", week, "--to", "moodle", "-o", tmp_path / "quiz.xml")
    return lms.moodle_items(tmp_path / "quiz.xml")
