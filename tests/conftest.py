import io
import json
import sys
from dataclasses import dataclass

import pytest
from hypothesis import settings

from lsq_exact.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """Standard output without its line breaks, to search for a phrase."""
        return " ".join(self.out.split())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real progress file."""
    monkeypatch.setenv("LSQ_TUTOR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def tutor(monkeypatch, capsys):
    """Runs the command's real entry point in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["lsq-tutor", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main()
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
