import errno
import os
from pathlib import Path

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.storage.files import write_file


def test_a_file_is_replaced_with_nothing_left_beside_it(tmp_path):
    write_file(tmp_path / "key.txt", b"old")
    write_file(tmp_path / "key.txt", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fill_up(path, content):
        path.write_text("half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    (tmp_path / "key.txt").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(InputError, match="disk is full"):
        write_file(tmp_path / "key.txt", b"new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_missing_folder_and_a_folder_in_the_way_are_named(tmp_path):
    with pytest.raises(InputError, match=r"no folder .*absent"):
        write_file(tmp_path / "absent" / "key.txt", b"")
    with pytest.raises(InputError, match="it is a folder"):
        write_file(tmp_path, b"")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX links and modes")
def test_a_link_and_a_private_mode_survive(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert real.stat().st_mode & 0o777 == 0o600
