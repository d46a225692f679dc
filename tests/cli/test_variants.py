import errno
import json
from pathlib import Path

import pytest


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def make(tutor, folder, *more, count=3, seed=7):
    return tutor("variants", 2, "--count", count, "--seed", seed, "-o", folder, *more)


def test_variants_are_ordinary_exercises_with_their_own_ids_and_data(tutor, tmp_path):
    folder = tmp_path / "term" / "week3"
    assert make(tutor, folder).status == 0
    assert sorted(contents(folder)) == ["v01.toml", "v02.toml", "v03.toml"]
    keys = tutor("key", folder, "--json").json["exercises"]
    assert [key["id"] for key in keys] == ["v01", "v02", "v03"]
    assert len({(*key["x"], *key["y"]) for key in keys}) == 3
    answers = "\n".join(question["answer"] for question in keys[1]["questions"])
    tutor("exercise", folder / "v02.toml", "--report", tmp_path / "r.json", stdin=answers)
    report = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))
    assert report["score"] == report["out_of"] == 17


def test_a_seed_gives_the_same_files_and_a_larger_count_only_adds_to_them(tutor, tmp_path):
    for name, count, seed in (("a", 3, 7), ("b", 5, 7), ("c", 3, -7)):
        make(tutor, tmp_path / name, count=count, seed=seed)
    first, longer, other = (contents(tmp_path / name) for name in "abc")
    assert first.items() < longer.items()
    assert first["v01.toml"] != other["v01.toml"]


def test_bare_data_keep_their_names_and_options(tutor, tmp_path):
    name = 'cost "=1+1" \\ <b>'
    data = (
        "--x",
        "1,2,3",
        "--y",
        "4,9,11",
        "--y-name",
        name,
        "--predict",
        12,
        "--notation",
        "mx+c",
    )
    assert "of 5 rows" in tutor("variants", *data, "--count", 2, "-o", tmp_path / "v").err
    key, _ = tutor("key", tmp_path / "v", "--json").json["exercises"]
    prompts = {question["id"]: question["prompt"] for question in key["questions"]}
    assert prompts["prediction"] == f"Predict {name} when x is 12."
    assert prompts["slope"] == "Find the slope, m."


def test_issued_variants_are_replaced_only_when_asked_and_then_all_of_them(tutor, tmp_path):
    make(tutor, folder := tmp_path / "week3")
    (folder / "notes.txt").write_text("mine")
    before = contents(folder)
    refused = make(tutor, folder, seed=8)
    assert (refused.status, contents(folder)) == (2, before)
    assert "--force" in refused.err
    assert make(tutor, folder, "--force", count=2, seed=8).status == 0
    assert sorted(contents(folder)) == ["notes.txt", "v01.toml", "v02.toml"]
    assert contents(folder)["v01.toml"] != before["v01.toml"]


@pytest.mark.parametrize("operation", ["write_bytes", "replace"])
def test_a_failure_part_way_changes_nothing(tutor, tmp_path, monkeypatch, operation):
    make(tutor, issued := tmp_path / "week3")
    before, real = contents(issued), getattr(Path, operation)

    def fail_on_the_last(path, argument):
        if path.name == "v03.toml" and path.parent.name.endswith("new"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, argument)

    monkeypatch.setattr(Path, operation, fail_on_the_last)
    for folder in (issued, tmp_path / "new" / "week4"):
        run = make(tutor, folder, "--force", seed=8)
        assert run.status == 2
        assert "no space left" in run.err
    assert contents(issued) == before
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [((9,), "has no variants"), ((2, "--count", 0), "--count"), ((2, "--count", 1001), "1000")],
)
def test_a_refusal_writes_nothing(tutor, tmp_path, arguments, complaint):
    run = tutor("variants", *arguments, "-o", tmp_path / "v")
    assert run.status == 2
    assert complaint in run.err
    assert not (tmp_path / "v").exists()


def test_a_file_is_not_taken_for_a_folder(tutor, tmp_path):
    (path := tmp_path / "week3").write_text("mine")
    assert "is a file" in make(tutor, path, "--force").err
    assert path.read_text() == "mine"
