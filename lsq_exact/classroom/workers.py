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

    pool = ProcessPoolExecutor(workers, get_context("fork"), _take_on, (job,))
    # Ctrl-C is held back, and looked for between results: one that lands inside the pool's own
    # starting or stopping leaves workers waiting for ever. The workers inherit the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        outcomes = []
        for outcome in pool.map(_work, range(count), chunksize=_TASKS_AT_A_TIME):
            if signal.SIGINT in signal.sigpending():
                raise KeyboardInterrupt
            outcomes.append(outcome)
        return outcomes
    finally:
        pool.shutdown(cancel_futures=True)
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _take_on(job: Callable[[int], Any]) -> None:
    global _job
    _job = job


def _work(number: int) -> Any:
    return _job(number)
