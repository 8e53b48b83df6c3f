"""Runs of one program, side by side and within a time allowed."""

import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import Any

from cooccur.clustercheck import sample
from cooccur.clustercheck.sample import Line
from cooccur.clustercheck.trial import Loaded, Subject, TooLongError, Trial, Tried
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.way import Way
from cooccur.mapreduce.workers import Workers
from cooccur.runners.settings import every_core

SECONDS_A_RUN = 3.0  # of the processor's time


class Trials:
    def __init__(self, subject: Subject, folder: Path, workers: Workers, deadline: float) -> None:
        self.subject = subject
        self.at_once, self.seconds_a_run = every_core(), SECONDS_A_RUN
        self._folder, self._workers = folder, workers
        self.work = folder  # where the runs themselves write
        self._deadline = deadline  # by time.monotonic()
        self._libraries = Loaded()
        self._numbers = count()
        self._files: dict[tuple[Line, ...], list[str]] = {}
        self._known: dict[tuple[Any, ...], Tried] = {}

    def time_left(self) -> float:
        return self._deadline - time.monotonic()

    def run(self, runs: Sequence[tuple[list[Line], Way]], **options: bool) -> list[Tried]:
        keys = [(tuple(lines), way, str(options)) for lines, way in runs]
        if wanted := [key for key in dict.fromkeys(keys) if key not in self._known]:
            trials = [self._trial(lines, way, options) for lines, way, _ in wanted]
            self._known.update(zip(wanted, self._outcomes(trials), strict=True))
        return [self._known[key] for key in keys]

    def one(self, lines: list[Line], way: Way, **options: bool) -> Tried:
        [tried] = self.run([(lines, way)], **options)
        self._libraries += [name for name in tried.libraries if name not in self._libraries]
        self.at_once = 1 if tried.written else self.at_once  # or they would see each other's files
        return tried

    def _trial(self, lines: Any, way: Way, options: dict[str, bool]) -> Trial:
        if lines not in self._files:  # one path for all its runs, since a job may print the path
            self._files[lines] = sample.write(lines, self._folder / f"in-{next(self._numbers)}")
        folder = str(self.work / f"run-{next(self._numbers)}")
        seconds, libraries = self.seconds_a_run, self._libraries
        return Trial(self.subject, self._files[lines], way, folder, seconds, libraries, **options)

    def _outcomes(self, trials: list[Any]) -> list[Tried]:
        """A job that waits, or loops where Python cannot interrupt it, is stopped by the clock."""
        patience = 2 * self.seconds_a_run * -(-len(trials) // self.at_once)
        found: dict[int, Any] = dict(self._workers.run(trials, self.at_once, patience))
        for number, outcome in found.items():
            if isinstance(outcome, Tried):
                continue
            error = JobError("The job made Python stop, perhaps for lack of memory.")
            if isinstance(outcome.error, JobError):
                error = JobError(f"The job was still running after {patience:g} s.")
                error.cause = TooLongError.__name__
            found[number] = Tried(error=error)
        return [found[number] for number in range(len(trials))]
