"""Shares a long job among the machine's cores.

`ProcessPoolExecutor` will not do: its workers outlive a parent that is killed, and they share one
pipe, on which the parent can wait for ever if a worker is killed while it is writing.
"""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence, Sized
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from lsq_exact.exact.errors import InputError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


def shared_out(job: Callable[[Task], Outcome], tasks: Sequence[Task], fewest: int) -> list[Outcome]:
    """`job` of each task. Workers inherit both by forking, so only Linux has them.

    Each worker takes a run of at least the `fewest` tasks that repay warming its caches, and sends
    back each outcome as it is ready. That is also how it finds out that this process has died.
    """
    cores, count = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1, len(tasks)
    if (workers := min(cores, count // fewest)) < 2:
        return list(map(job, tasks))
    from multiprocessing import get_context

    context, processes, pipes = get_context("fork"), [], []
    shares = [tasks[count * n // workers : count * (n + 1) // workers] for n in range(workers)]
    # Ctrl-C is this process's to act on: the workers inherit the mask, and never see it.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        for share in shares:
            receiver, sender = context.Pipe(duplex=False)
            pipes.append(receiver)
            with sender:
                process = context.Process(target=_work, args=(job, share, sender, pipes))
                process.start()
            processes.append(process)
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        return _gathered(pipes, shares)
    finally:
        for process in processes:
            process.kill()
            process.join()
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(
    job: Callable[[Task], object],
    share: Sequence[Task],
    sender: "Connection",
    inherited: list["Connection"],
) -> None:
    # Collecting would touch, and so copy, every page that was inherited.
    gc.disable()
    for receiver in inherited:
        receiver.close()
    with suppress(BrokenPipeError):
        for task in share:
            try:
                outcome = job(task)
            except Exception as error:
                outcome = error
            sender.send(outcome)


def _gathered(pipes: list["Connection"], shares: Sequence[Sized]) -> list[Outcome]:
    from multiprocessing.connection import wait

    received: dict[Connection, list[Outcome]] = {pipe: [] for pipe in pipes}
    while busy := [
        p for p, share in zip(pipes, shares, strict=True) if len(received[p]) < len(share)
    ]:
        for pipe in filter(wait(busy).__contains__, busy):
            try:
                outcome = pipe.recv()
            except (EOFError, OSError):
                raise InputError(
                    "One of the processes that share the work was stopped, perhaps for lack of "
                    "memory. Nothing has changed. Run this again."
                ) from None
            if isinstance(outcome, Exception):
                raise outcome
            received[pipe].append(outcome)
    return [outcome for outcomes in received.values() for outcome in outcomes]
