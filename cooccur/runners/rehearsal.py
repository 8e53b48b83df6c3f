"""The inline runner, keeping every record that it sees, and running a job in a given Way."""

import math
import os
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import accumulate, count, pairwise
from pathlib import Path
from typing import NamedTuple

from cooccur.mapreduce import executor, watching
from cooccur.mapreduce.executor import Finished
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.pages import Split
from cooccur.mapreduce.plan import REDUCES, Step
from cooccur.mapreduce.tasks import Outcome, Task
from cooccur.mapreduce.way import PLAIN, Way
from cooccur.mapreduce.wayward import Wayward
from cooccur.mapreduce.workers import Workers
from cooccur.runners.machine import Machine
from cooccur.runners.settings import Settings


class Ran(NamedTuple):
    step: Step
    map_tasks: int
    finished: Finished


class Rehearsal(Machine):
    careful = True
    kind_of_task = Wayward
    most_steps = math.inf
    is_disposable = False  # this process, so a class from a cell may be loaded in it

    def __init__(self, folder: Path, settings: Settings) -> None:
        super().__init__(folder, replace(settings, runner="inline"))
        self.way = settings.way
        self.steps: list[Ran] = []
        self.files = watching.Files(folder)
        self.changed: list[tuple[int, str, set[str]]] = []  # step, side, and shared variables
        self._others: list[Workers] = []
        self._turns = count()

    def as_run(self, step: Step) -> Step:
        if not self.way:
            return step
        way, stages, conf = self.way.in_step(step.number), dict(step.stages), dict(step.conf)
        if way.combiner == "never":
            stages.pop("combiner", None)
        if way.combiner == "anyway" and "combiner" in stages and "reducer" not in stages:
            stages["reducer"], conf[REDUCES] = {}, "1"
        elif REDUCES not in conf or (way.reducers == 1 and step.reducers):
            conf[REDUCES] = str(way.reducers)
        return replace(step, stages=stages, conf=conf)

    def splits(self, files: list[tuple[str, str, int]], step: Step) -> list[Split]:
        if not self.way or step.raw:
            return sorted(super().splits(files, step))  # as a reader expects them
        pieces = self.way.in_step(step.number).splits
        if int(step.conf.get("mapreduce.input.fileinputformat.split.minsize", 0)) >= 2**30:
            pieces = 1  # the job has asked for whole files
        return [split for path, name, _ in files for split in _by_lines(path, name, pieces)]

    def execute(self, maps: Sequence[Task], settings: Settings) -> Finished:
        if len(self.steps) >= self.most_steps:
            raise self._still_going()
        way = (self.way or PLAIN).in_step(maps[0].step.number)
        tasks = [self.kind_of_task(**vars(task), way=way, careful=self.careful) for task in maps]
        if maps[0].program.pickled and not (
            maps[0].program.ready or self.is_disposable or way.hashes
        ):
            finished = super().execute(tasks, settings)
        else:
            finished = executor.execute(tasks, lambda some: self._run(some, way))
        self.steps.append(Ran(maps[0].step, len(maps), finished))
        return finished

    def _still_going(self) -> JobError:
        last = [outcome.counters for side in self.steps[-1].finished for outcome in side.values()]
        own = [f"`{name}` was {n:,}" for name, n in sum(last, Counter()).items() if ": " in name]
        return JobError(
            f"The program has run {len(self.steps)} steps, and goes on: its loop may never end."
            + f" In the last step, the counter {', and '.join(own[:3])}." * bool(own)
        )

    def _run(self, tasks: Sequence[Task], way: Way) -> Iterator[tuple[int, Outcome]]:
        for number, task in enumerate(tasks):
            if way.hashes:
                yield number, self._elsewhere(task)
                continue
            before = watching.variables(task.program.ready) if way.shared else {}
            for attempt in reversed(range(1 + way.retry)):
                if self.way:
                    which = len(self.steps), task.side, 0 if way.alike else number, attempt
                    random.seed(f"{way.seed} {which}")
                with self.files.watched(only_declared=way.files, on=bool(self.way)):
                    outcome = task.run()
            if way.shared:
                after = watching.variables(task.program.ready)
                names = {name for name, value in after.items() if before.get(name) != value}
                self.changed.append((len(self.steps), task.side, names))
            yield number, outcome

    def _elsewhere(self, task: Task) -> Outcome:
        """Python chooses its string hashes as it starts, so it takes another Python."""
        self._others = self._others or [
            self._closing.enter_context(closing(Workers(PYTHONHASHSEED=seed))) for seed in "12"
        ]
        [(_, outcome)] = self._others[next(self._turns) % 2].run([task], 1)
        return outcome


def _by_lines(path: str, name: str, pieces: int) -> list[Split]:
    """A split that ends on a line's last byte takes that line, and no more."""
    with open(path, "rb") as file:
        ends = list(accumulate(map(len, file)))
    if len(ends) < 2 or ends[0] == 1:  # a split cannot start at a blank first line's end
        ends = ends[1:]
    pieces = min(pieces, len(ends))
    cuts = [ends[len(ends) * n // pieces - 1] - 1 for n in range(1, pieces)]
    return [Split(path, name, a, b - a) for a, b in pairwise([0, *cuts, os.path.getsize(path)])]
