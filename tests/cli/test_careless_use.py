"""The real executable, with its streams in every state."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lsq_exact.cli.application import COMMANDS

TUTOR = str(Path(sys.executable).with_name("lsq-tutor"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs bash and /dev/full")
@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("exercise 1 <&-", 0),
        ("solve 1 >&-", 0),
        ("solve 1 >/dev/full", 2),
        ("solve missing.csv 2>/dev/full", 2),
        ("exercise 1 </dev/zero", 2),
        ("key 1 2 3 4 --json | true", 141),
        ("solve - -o data.txt <data.txt", 2),
        (r"exercise data.txt --x-name $'caf\xe9' --report r.json </dev/null", 0),
    ],
)
def test_no_state_of_the_streams_gives_a_traceback(tmp_path, line, status):
    (tmp_path / "data.txt").write_text("1 2\n2 4\n3 5\n")
    command = ["bash", "-o", "pipefail", "-c", f'"$0" {line}', TUTOR]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert (run.returncode, b"Traceback" in run.stderr) == (status, False)


def test_a_console_without_unicode_gets_readable_ascii():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    page = subprocess.run([TUTOR, "solve", "1"], capture_output=True, env=environment).stdout
    assert b"xbar" in page
    assert b"?" not in page


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(tutor, command):
    assert f"  lsq-tutor {command} " in tutor(command, "--help").out


def test_no_arguments_shows_where_to_start(tutor):
    run = tutor()
    assert (run.status, "lsq-tutor exercise 1" in run.out) == (0, True)


@pytest.mark.parametrize(
    "given",
    [
        "sxx=10,sxy=6,slope=5",
        "r=0.5,r2=0.9,sd_x=1,sd_y=1",
        "sxx=10,sxy=6,syy=6,sst=70",
        "r=0.5,sd_x=1,sd_y=0",
        "n=2,r=0.5,sd_x=1,sd_y=1",
        "n=5,sum_x=99,sxx=1,sxy=1",
        "n=5,n=6,sxx=1,sxy=2",
        "slope=0,r2=0.5",
        "slope=2,r2=0",
    ],
)
def test_statistics_that_no_data_could_have_are_refused(tutor, given):
    assert tutor("solve", "--given", f"mean_x=3,mean_y=4,{given}").status == 2


def test_statistics_that_differ_only_by_rounding_are_accepted(tutor):
    given = "n=8,mean_x=4.5,mean_y=74.3,sd_x=2.45,sd_y=8.78,r=0.977,r2=0.954,slope=3.5,s=2.04"
    assert tutor("solve", "--given", given).status == 0


def test_a_line_far_from_the_origin_keeps_the_digits_to_predict_with(tutor):
    page = tutor("solve", "--x", "1000001,1000002,1000003,1000005", "--y", "2,4,5,4").text
    # The slope is 3/7, and the line passes through (1000002.75, 3.75).
    assert "−428568.857 + 0.428571429x" in page


def test_names_are_not_silently_dropped_for_an_exercise(tutor):
    assert "names its own" in tutor("solve", "1", "--x-name", "hours").err
