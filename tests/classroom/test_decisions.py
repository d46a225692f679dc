import errno
import signal
from pathlib import Path

import pytest
from classroom.simulation import load, save

HEADER = ["student", "slope", "sse", "r2"]
CLASS = [
    ["李雷", "0.6", "=1+@", "60"],
    ["=Bo()", "0.7", "2.4", "0.6"],
    ["007", "0.6", "2.4", "0.6"],
]


class Folder:
    """The marks for exercise 1, as a teacher goes back and forth with them."""

    def __init__(self, tutor, scratch):
        self.tutor, self.responses, self.path = tutor, scratch / "responses.csv", scratch / "out"

    def mark(self, rows=CLASS):
        run = self.tutor("mark", 1, save(self.responses, [HEADER, *rows]), "-o", self.path)
        return run.status, " ".join(run.err.split())

    @property
    def review(self):
        return load(self.path / "review.csv")

    def save_review(self, rows, **how):
        header = list(dict.fromkeys(column for row in rows for column in row))
        cells = [[row.get(column, "") for column in header] for row in rows]
        save(self.path / "review.csv", [header, *cells], **how)

    def decide(self, *changes):
        """A change for each row in turn, and then rows to add."""
        rows = self.review
        self.save_review([a | b for a, b in zip(rows + [{}] * 9, changes, strict=False)])

    def column(self, name):
        return [row[name] for row in load(self.path / "marks.csv")]

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.path.rglob("*")}


@pytest.fixture
def folder(tutor, tmp_path):
    folder = Folder(tutor, tmp_path)
    assert folder.mark()[0] == 0
    return folder


def test_what_the_tutor_cannot_judge_waits_for_the_teacher(folder):
    assert [(row["answer"], row["verdict"], row["suggested"]) for row in folder.review] == [
        ("'=1+@", "unreadable", ""),
        ("60", "imprecise", "1"),
    ]
    assert folder.column("student") == ["李雷", "'=Bo()", "007"]
    assert folder.column("needs_review") == ["2", "0", "0"]
    assert folder.column("r2") == ["", "1", "1"]
    assert [row["Student"] for row in load(folder.path / "gradebook.csv")] == ["'=Bo()", "007"]


def test_the_teacher_settles_and_overrules(folder):
    folder.decide(
        {"points": "0"},
        {"points": "0.5", "comment": "+ add the <sign>", "Seen": "yes"},
        {"student": "=bo()", "question": "Slope", "points": "1"},
    )
    assert folder.mark()[0] == 0
    settled = folder.contents()
    assert folder.column("score") == ["1.5", "3", "3"]
    assert folder.column("needs_review") == ["0"] * 3
    assert [(row["status"], row["Seen"]) for row in folder.review] == [
        *(("overruled", ""), ("settled", ""), ("settled", "yes"))
    ]
    assert len(load(folder.path / "gradebook.csv")) == 3
    (page,) = folder.path.glob("feedback/李雷*")
    assert "Your teacher says: + add the &lt;sign&gt;" in page.read_text(encoding="utf-8")
    assert folder.mark()[0] == 0
    assert folder.contents() == settled


def test_decisions_survive_a_spreadsheet_that_changes_every_other_cell(folder):
    folder.decide(
        {"points": "0"}, {"points": "1"}, {"student": "007", "question": "r2", "points": "0"}
    )
    folder.mark()
    mangled = [
        row | {"student": row["student"].lstrip("0"), "answer": "#NAME?", "variant": "1,00"}
        for row in sorted(folder.review, key=lambda row: (row["question"], row["answer"] != "60"))
    ]
    mangled[0]["points"] = "0,50"
    folder.save_review(mangled, encoding="cp1252", delimiter=";")
    status, reported = folder.mark()
    assert (status, "not applied" in reported) == (0, False)
    assert folder.column("r2") == ["0.5", "1", "0"]


def test_a_copied_row_is_about_the_answer_that_it_names(folder):
    folder.decide({}, {"points": "1"}, folder.review[1] | {"student": "007", "points": "0"})
    folder.mark()
    assert folder.column("r2") == ["1", "1", "0"]


def test_a_decision_on_an_answer_that_has_changed_is_kept_but_not_applied(folder):
    folder.decide({"points": "0"}, {"points": "1"})
    changed = [["李雷", "0.6", "=1+@", "0.1"], *CLASS[1:]]
    for _ in range(2):
        assert "李雷's answer to r2 has changed" in folder.mark(changed)[1]
        assert folder.column("r2")[0] == ""
        assert [(row["answer"], row["points"]) for row in folder.review[1:]] == [
            *(("0.1", ""), ("60", "1"))
        ]
    folder.decide({}, {"points": "0"}, {})
    assert "has changed" not in folder.mark(changed)[1]
    assert folder.column("r2")[0] == "0"
    folder.mark()
    assert folder.column("r2")[0] == "1"


def test_a_decision_outlasts_its_students_absence(folder):
    folder.decide(
        {"points": "1"}, {"points": "1"}, {"student": "Al", "question": "r2", "points": "1"}
    )
    reported = folder.mark(CLASS[1:])[1]
    assert reported.count("not among those marked") == 2
    assert "there is no student 'Al'" in reported
    assert len(list(folder.path.glob("feedback/*"))) == 2
    folder.mark()
    assert folder.column("score")[0] == "3"
    assert folder.review[-1]["student"] == "Al"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ([{"points": "2"}], "Give a number from 0 to 1"),
        ([{"points": "02-Jan"}], "Give a number from 0 to 1"),
        ([{"points": "1"}, {}, {"student": "李雷", "question": "sse", "points": "0"}], "differ in"),
    ],
)
def test_a_decision_that_cannot_be_used_changes_nothing(folder, changes, message):
    folder.decide(*changes)
    before = folder.contents()
    status, reported = folder.mark()
    assert (status, message in reported, folder.contents()) == (2, True, before)


def test_a_review_file_that_cannot_be_read_is_left_alone(folder):
    (folder.path / "review.csv").write_text("my,notes\n1,2\n")
    before = folder.contents()
    assert (folder.mark()[0], folder.contents()) == (2, before)


def test_the_teachers_own_files_and_edits_are_kept(folder):
    (page,) = folder.path.glob("feedback/007*")
    own = [folder.path / "notes.txt", folder.path / "feedback/mine.html", page]
    for path in (*own, folder.path / "marks.csv"):
        path.write_text("mine")
    assert "kept as marks-kept-1.csv" in folder.mark(CLASS[:2])[1]
    assert [path.read_text() for path in (*own, folder.path / "marks-kept-1.csv")] == ["mine"] * 4
    assert len(folder.column("score")) == 2


@pytest.mark.parametrize("moves", [0, 2, 4])
@pytest.mark.parametrize("failure", [None, signal.SIGINT, signal.SIGTERM])
def test_a_run_that_fails_part_way_changes_nothing(folder, monkeypatch, moves, failure):
    folder.decide({"points": "1"}, {"points": "1"})
    before, replace, countdown = folder.contents(), Path.replace, iter(range(moves, -99, -1))

    def failing(source, target):
        if next(countdown) == 0:
            if failure:
                signal.raise_signal(failure)
            raise OSError(errno.EACCES, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert folder.mark([*CLASS[:2], ["New", "1"]])[0] != 0
    assert folder.contents() == before
