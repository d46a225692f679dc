"""Shares a long job among the machine's cores."""

import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from lsq_exact.exact.errors import InputError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Outcome = TypeVar("Outcome")

# For fewer, warming each process's caches costs more than the sharing saves.
_TASKS_FOR_A_CORE = 100


def shared_out(job: Callable[[int], Outcome], count: int) -> list[Outcome]:
    """`job` of each number below `count`. Workers inherit it by forking, so only Linux has them.

    Each worker takes a run of neighbouring numbers, and sends back each outcome as it is ready.
    That is also how it finds out that this process has died, and stops.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (workers := min(cores, count // _TASKS_FOR_A_CORE)) < 2:
        return [job(number) for number in range(count)]
    from multiprocessing import get_context

    context, processes, pipes = get_context("fork"), [], []
    shares = [range(count * n // workers, count * (n + 1) // workers) for n in range(workers)]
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
    job: Callable[[int], object], share: range, sender: "Connection", inherited: list["Connection"]
) -> None:
    # Collecting would touch, and so copy, every page that was inherited.
    gc.disable()
    for receiver in inherited:
        receiver.close()
    with suppress(BrokenPipeError):
        for number in share:
            try:
                outcome = job(number)
            except Exception as error:
                outcome = error
            sender.send(outcome)


def _gathered(pipes: list["Connection"], shares: Sequence[range]) -> list[Outcome]:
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
                    "One of the processes that share the marking was stopped, perhaps for lack of "
                    "memory. Nothing has changed. Run this again."
                ) from None
            if isinstance(outcome, Exception):
                raise outcome
            received[pipe].append(outcome)
    return [outcome for outcomes in received.values() for outcome in outcomes]
