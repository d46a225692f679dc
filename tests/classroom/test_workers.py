import os
import signal
import subprocess
import sys

import pytest

from lsq_exact.classroom.workers import shared_out
from lsq_exact.exact.errors import InputError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has workers")

ENDLESS = """
import os, time
from lsq_exact.classroom.workers import shared_out

def job(number):
    if number % 10**6 == 0:
        os.write(1, b"started\\n")
    time.sleep(0.01)

os.sched_getaffinity = lambda _: {0, 1}
try:
    shared_out(job, range(2 * 10**6), 1)
except KeyboardInterrupt:
    pass
"""


@pytest.fixture(autouse=True)
def three_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2})


def test_outcomes_come_back_in_order_from_several_processes():
    numbers, processes = zip(*shared_out(lambda n: (n, os.getpid()), range(1000), 1), strict=True)
    assert numbers == tuple(range(1000))
    assert len(set(processes) - {os.getpid()}) == 3


def test_a_killed_worker_is_a_plain_error():
    with pytest.raises(InputError, match="was stopped"):
        shared_out(lambda n: n == 500 and os.kill(os.getpid(), signal.SIGKILL), range(1000), 1)


@pytest.mark.parametrize(("send", "stop"), [("kill", "SIGKILL"), ("killpg", "SIGINT")])
def test_workers_end_quietly_with_their_parent(send, stop):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", ENDLESS], start_new_session=True, **pipes) as run:
        assert [run.stdout.readline() for _ in range(2)] == [b"started\n"] * 2
        getattr(os, send)(run.pid, getattr(signal, stop))
        # The pipes close only when the last worker has gone.
        assert run.communicate(timeout=60) == (b"", b"")


INTERRUPTED_TWICE = """
import os, signal
from lsq_exact.classroom.workers import shared_out

parent = os.getpid()
signal.signal(signal.SIGINT, signal.default_int_handler)
shared_out(lambda n: n < 2 and os.kill(parent, signal.SIGINT), range(400), 100)
print("finished")
"""


def test_two_interrupts_stop_shared_work():
    # In a process of its own: one of pytest's other threads could take the signal during a fork.
    run = subprocess.run([sys.executable, "-c", INTERRUPTED_TWICE], capture_output=True, text=True)
    assert (run.stdout, "KeyboardInterrupt" in run.stderr) == ("", True)
