"""A folder changes whole or not at all, wherever the run is stopped."""

import os
import signal
import threading
from itertools import count
from pathlib import Path

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.storage.folders import holding, whole_set

OLD = {"a.txt": b"old a", "same.txt": b"same", "gone.txt": b"old", "sub/b.txt": b"old b"}
NEW = {"a.txt": b"new a", "same.txt": b"same", "sub/b.txt": b"new b", "more/c.txt": b"new c"}
MINE = {"notes.txt": b"mine", "sub/b.txt": b"my edit"}
BEFORE = OLD | MINE
AFTER = NEW | {"notes.txt": b"mine", "sub/b-kept-1.txt": b"my edit"}
needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="kills a forked process")


def visible(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    found = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    return {name: content for name, content in found.items() if not name.startswith(".")}


def update(folder, files):
    with holding(folder) as held:
        return held.update(files.items())


def prepared(folder):
    update(folder, OLD)
    for name, content in MINE.items():
        (folder / name).write_bytes(content)
    return folder


def stopping_at(patch, moment, stop):
    """Calls `stop` in place of the given move, write or removal."""
    moments = count()

    def watched(real):
        return lambda *given, **named: stop() if next(moments) == moment else real(*given, **named)

    for operation in ("replace", "write_bytes", "unlink"):
        patch.setattr(Path, operation, watched(getattr(Path, operation)))


def killed_at(moment, job):
    """Whether the job was still running at that moment."""
    if not (child := os.fork()):
        try:
            stopping_at(pytest.MonkeyPatch(), moment, lambda: os.kill(os.getpid(), signal.SIGKILL))
            job()
        finally:
            os._exit(0)
    return os.WIFSIGNALED(os.waitpid(child, 0)[1])


def test_an_update_keeps_the_users_own_files_and_edits(tmp_path):
    kept = update(prepared(tmp_path), NEW)
    assert visible(tmp_path) == AFTER
    assert kept == {tmp_path / "sub/b.txt": tmp_path / "sub/b-kept-1.txt"}
    assert [path.name for path in tmp_path.glob(".*")] == [".written"]


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), PermissionError()])
def test_a_failure_at_any_moment_leaves_the_old_or_the_new(tmp_path, monkeypatch, failure):
    def fail():
        raise failure

    outcomes = []
    for moment in range(25):
        folder = prepared(tmp_path / str(moment))
        with monkeypatch.context() as patch:
            stopping_at(patch, moment, fail)
            try:
                update(folder, NEW)
            except (KeyboardInterrupt, InputError):
                outcomes.append(visible(folder))
        assert visible(folder) in (BEFORE, AFTER)
    assert outcomes.count(BEFORE) > 15
    assert visible(folder) == AFTER


@needs_fork
def test_after_a_kill_at_any_moment_nothing_half_made_is_read(tmp_path):
    refusals = 0
    for moment in count():
        folder = prepared(tmp_path / str(moment))
        if not killed_at(moment, lambda folder=folder: update(folder, NEW)):
            break
        left = visible(folder)
        assert not ({b"old a", b"old"} & {*left.values()} and b"new b" in left.values())
        assert left in (BEFORE, AFTER) or "UNFINISHED-lsq-tutor.txt" in left
        try:
            with whole_set(folder, "*.txt"):
                assert left in (BEFORE, AFTER)
        except InputError as error:
            refusals += "cut short" in str(error)
            assert visible(folder) == BEFORE
        update(folder, NEW)
        assert visible(folder) == AFTER
    assert refusals > 8


@needs_fork
def test_undoing_can_itself_be_killed_and_keeps_an_edit_made_meanwhile(tmp_path):
    for moment in range(10):
        folder = prepared(tmp_path / str(moment))
        assert killed_at(14, lambda folder=folder: update(folder, NEW))
        assert visible(folder)["a.txt"] == b"new a"
        (folder / "a.txt").write_bytes(b"edited")
        killed_at(moment, lambda folder=folder: holding(folder).__enter__())
        with holding(folder):
            assert visible(folder) == BEFORE | {"a-kept-1.txt": b"edited"}


def test_runs_at_once_take_turns(tmp_path):
    def add_one():
        with holding(tmp_path / "new") as held:
            tally = visible(held.path).get("tally", b"")
            held.update([("tally", tally + b"|")])

    runs = [threading.Thread(target=add_one) for _ in range(8)]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    assert visible(tmp_path / "new") == {"tally": b"|" * 8}


def test_a_set_that_changes_while_it_is_read_is_refused(tmp_path):
    with pytest.raises(InputError, match="changed while"), whole_set(prepared(tmp_path), "*.txt"):
        update(tmp_path, NEW)
