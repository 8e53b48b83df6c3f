"""The helper program of `Workers`: lists of tasks come in, and their outcomes go out."""

import gc
import multiprocessing
import os
import pickle
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from typing import Any

from mrjob.job import MRJob

from cooccur import confinement
from cooccur.mapreduce import stage  # noqa: F401 (or each task would)
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.program import quick_to_make
from cooccur.mapreduce.tasks import Outcome, Task
from cooccur.mapreduce.workers import died

LATE = "Time ran out in a {} task: look for work that is repeated for every word."
FORKS = sys.platform != "win32"


def run_all(
    tasks: Sequence[Task], at_once: int, seconds: float | None, caller: Any
) -> Iterator[tuple[int, Outcome]]:
    context: Any = multiprocessing.get_context("fork" if FORKS else "spawn")
    deadline = None if seconds is None else time.monotonic() + seconds
    waiting, running = list(enumerate(tasks))[::-1], dict[Any, tuple[int, Any]]()
    while waiting or running:
        while waiting and len(running) < at_once:
            number, task = waiting.pop()
            ours, theirs = context.Pipe(duplex=False)
            process = context.Process(target=_run, args=(task, theirs))
            process.start()
            theirs.close()
            running[ours] = number, process
        ready: Any = wait([*running, *[caller] * FORKS], deadline and deadline - time.monotonic())
        if caller in ready:  # which has gone, since it says nothing while tasks run
            for _, process in running.values():
                process.kill()
            return
        for pipe in ready or list(running):
            number, process = running.pop(pipe)
            side = tasks[number].side
            if not ready:
                outcome = Outcome(error=JobError(LATE.format(side)))
            else:
                try:
                    outcome = pipe.recv()
                except EOFError:
                    process.join()
                    outcome = Outcome(error=died(f"A {side} task", process.exitcode))
            process.kill()  # it has no more to do, and freeing its memory would take time
            pipe.close()
            yield number, outcome


def _run(task: Task, pipe: Any) -> None:
    gc.set_threshold(100_000)  # records are many, and hardly ever garbage that needs finding
    pipe.send(task.run())


def warm_up() -> None:
    """The first job to be made takes longest, so let no task make it."""
    with quick_to_make():
        MRJob([])


def serve(asked: int, answered: int) -> None:
    with os.fdopen(asked, "rb") as requests, os.fdopen(answered, "wb") as replies:
        for stream in (0, 1):  # which a task must not get hold of
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        gc.freeze()
        with suppress(EOFError, BrokenPipeError):
            while True:
                tasks, at_once, seconds = pickle.load(requests)
                for reply in run_all(tasks, at_once, seconds, requests):
                    pickle.dump(reply, replies)
                    replies.flush()


if __name__ == "__main__":
    warm_up()
    confinement.enter_if_asked()
    serve(os.dup(0), os.dup(1))
