"""`lsq-tutor site`, as far as it goes without a browser."""

from http.client import HTTPConnection
from threading import Thread

import pytest

from lsq_exact.exact.errors import InputError
from lsq_exact.web.building.imports import outside_imports
from lsq_exact.web.building.serving import local_server
from lsq_exact.web.screens.blocks import said
from lsq_exact.web.screens.markup import tag


def test_without_npm_it_says_what_to_install(tutor, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("LSQ_TUTOR_CACHE", str(tmp_path / "cache"))
    run = tutor("site", 1, "-o", tmp_path / "site")
    assert run.status == 2
    assert "Install Node.js" in run.err
    assert not (tmp_path / "site").exists()


def test_a_file_is_not_taken_for_a_folder_nor_one_id_for_two_exercises(tutor, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert "ends .html or .zip" in tutor("site", "-o", notes).err
    assert notes.read_text() == "mine"
    assert "have the id '2'" in tutor("site", 2, 2, "-o", tmp_path / "site").err


def test_a_site_is_not_written_among_files_that_it_would_publish(tutor, tmp_path):
    (week := tmp_path / "week").mkdir()
    (week / "roster.csv").write_text("student\nAda\n")
    run = tutor("site", 1, "-o", week)
    assert run.status == 2 and "roster.csv" in run.err
    assert [path.name for path in week.iterdir()] == ["roster.csv"]


def test_the_server_is_on_loopback_and_gives_only_the_site():
    def get(path, **headers):
        connection = HTTPConnection(*server.server_address)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read()

    with local_server({"index.html": b"page"}, 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        assert server.server_address[0] == "127.0.0.1"
        assert get("/?from=mail") == (200, b"page")
        assert get("/../pyproject.toml")[0] == 404
        assert get("/", Host="elsewhere.invalid")[0] == 404
        with pytest.raises(InputError, match="--port"):
            local_server({}, server.server_port)
        server.shutdown()


def test_lazy_imports_are_found_and_unreached_ones_are_not():
    sources = {
        "lsq_exact/web/worker.py": b"import json\ndef f():\n from lsq_exact.tables import rows",
        "lsq_exact/tables/rows.py": b"def g():\n import sympy",
        "lsq_exact/tables/workbook.py": b"import typst",
    }
    assert outside_imports(sources) == ["json", "sympy"]


def test_text_is_escaped_and_overlapping_faults_are_underlined_once():
    assert tag("p.a", "<b>", title='"') == '<p class="a" title="&quot;">&lt;b&gt;</p>'
    assert said("a<b c d", [(1, 4), (2, 5)]) == '<p class="said">a<mark>&lt;b c</mark> d</p>'
