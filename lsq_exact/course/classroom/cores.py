"""Shares a long job among the machine's cores."""

import os
import signal
import sys
from collections.abc import Callable
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")

# For fewer, warming each process's caches costs more than the sharing saves.
_TASKS_FOR_A_CORE = 100
_TASKS_AT_A_TIME = 20

_job: Callable[[int], Any]


def shared_out(job: Callable[[int], Outcome], count: int) -> list[Outcome]:
    """`job` of each number below `count`. Workers inherit it by forking, so only Linux has them."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (workers := min(cores, count // _TASKS_FOR_A_CORE)) < 2:
        return [job(number) for number in range(count)]
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(workers, get_context("fork"), _take_on, (job,)) as pool:
        return list(pool.map(_work, range(count), chunksize=_TASKS_AT_A_TIME))


def _take_on(job: Callable[[int], Any]) -> None:
    global _job
    _job = job
    # The parent answers Ctrl-C for all of them.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(number: int) -> Any:
    return _job(number)
