"""One run of a whole program in one Way, in a process that is thrown away afterwards."""

import importlib
import io
import linecache
import math
import os
import random
import re
import shutil
import signal
import sys
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import ExitStack, redirect_stderr, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from mrjob.protocol import JSONProtocol, RawValueProtocol

from cooccur.clustercheck import remarks
from cooccur.errors import CooccurError
from cooccur.mapreduce.holding import Metered
from cooccur.mapreduce.loads import Load, load
from cooccur.mapreduce.program import unpickled
from cooccur.mapreduce.trace import Round, described, portable
from cooccur.mapreduce.watching import opened_by_the_driver
from cooccur.mapreduce.way import Way
from cooccur.runners.any_job import AnyJob, parsed
from cooccur.runners.rehearsal import Rehearsal
from cooccur.runners.session import session
from cooccur.runners.settings import Settings

MAX_MEMORY = 2**30


class TooLongError(Exception):
    pass


@dataclass(frozen=True)
class Subject:
    """The program that is being checked."""

    job: str | bytes  # its path, or its class, pickled
    args: list[str]
    source: str
    cells: Mapping[str, list[str]] = field(default_factory=dict)
    replaced: Mapping[str, Any] = field(default_factory=dict)  # in one of our own jobs
    beside: str = os.curdir  # the folder that it is run from
    most_steps: float = math.inf

    def furnish(self, folder: str) -> None:
        """A driver may write where it is run, so it gets a new folder with the files it names."""
        os.makedirs(folder)
        named = " ".join([self.source, *self.args])
        for name in os.listdir(self.beside):
            if name in named:
                path = os.path.abspath(os.path.join(self.beside, name))
                is_small = os.path.isfile(path) and os.path.getsize(path) < 2**24
                with suppress(OSError):
                    (shutil.copy if is_small else os.symlink)(path, os.path.join(folder, name))


@dataclass
class Tried:
    rows: list[Any] = field(default_factory=list)  # the last job's output
    fixed: tuple[bool, ...] = (False, False)  # see compare.Habits
    printed: bytes = b""  # by the program
    error: Any = None
    failed_step: int = 0
    seconds: float = 0
    steps: int = 0  # in each job
    stages: set[str] = field(default_factory=set)  # that any step has
    counters: Counter[str] = field(default_factory=Counter)  # over all its tasks
    written: list[str] = field(default_factory=list)  # files, outside the tasks' own folders
    undeclared: bool = False  # a file is here that the job names, but does not ship
    libraries: list[str] = field(default_factory=list)
    changed: list[tuple[int, str, set[str]]] = field(default_factory=list)  # see Rehearsal
    rounds: list[Round] = field(default_factory=list)  # if it was drawn
    remarks: list[tuple[str, int, str]] = field(default_factory=list)  # if it was looked into
    loads: list[Load] = field(default_factory=list)  # if it was metered
    driver_read: int = 0  # bytes of the input and of earlier jobs' output; likewise
    read_as_text: list[str] = field(default_factory=list)  # jobs, that follow one that wrote JSON


class Loaded(list[str]):
    """Libraries that are imported where this is unpickled, and so once for all the trials."""

    def __reduce__(self) -> Any:
        return _load, (list(self),)


def _load(names: list[str]) -> list[str]:
    for name in names:
        with suppress(Exception):
            importlib.import_module(name)
    return names


@dataclass(frozen=True)
class Trial:
    subject: Subject
    files: list[str]
    way: Way
    folder: str  # to stand in for the current one
    seconds: float  # of the processor's time
    libraries: list[str]
    drawn: bool = False
    looked_into: bool = False
    metered: bool = False
    side = "checked"

    def run(self) -> Tried:
        tried, before = Tried(), set(sys.modules)
        self._set_up()
        with ExitStack() as stack:
            opened = stack.enter_context(session(Settings("inline", way=self.way)))
            stack.enter_context(redirect_stderr(io.StringIO()))
            site, program, printed = opened.site, AnyJob(opened), io.BytesIO()
            assert isinstance(site, Rehearsal)
            site.careful, site.is_disposable = self.drawn, True
            site.kind_of_task = Metered if self.metered else site.kind_of_task
            site.most_steps = self.subject.most_steps
            opened_files = opened_by_the_driver() if self.metered else {}
            program.replaced = dict(self.subject.replaced)
            began = time.process_time()
            try:
                job = self.subject.job
                _limit(self.seconds)
                program.run(
                    job if isinstance(job, str) else stack.enter_context(unpickled(job)),
                    self.files,
                    self.subject.args,
                    printed,
                )
            except CooccurError as error:
                tried.error = error
            finally:
                _limit(0)
                site.files.put_back()
            tried.seconds, tried.printed = time.process_time() - began, printed.getvalue()
            if self.metered:
                tried.driver_read = self._read_by_the_driver(program, opened_files)
            self._gather(tried, program, site)
            for outcome in _outcomes(site):
                tried.counters.update(outcome.counters)
        tried.libraries = _libraries(sys.modules.keys() - before)
        return tried

    def _set_up(self) -> None:
        self.subject.furnish(self.folder)
        os.chdir(self.folder)
        linecache.cache.update({n: (0, None, lines, n) for n, lines in self.subject.cells.items()})
        random.seed(self.way.seed)
        if self.way.seed < 0:  # to learn whether the answer is random, even with a seed of its own
            real, module = random.Random.seed, vars(random)
            module["Random"].seed = lambda self, seed=None, *_: real(self, f"other {seed}")
            module["seed"] = module["_inst"].seed

    def _read_by_the_driver(self, program: AnyJob, opened: dict[str, int]) -> int:
        earlier = [runner for _, runner in program.runs[:-1]]
        data = [*self.files, *(str(part) for runner in earlier for part in runner.parts)]
        whole = sum(x.stat().st_size for runner in earlier if runner.was_read for x in runner.parts)
        return whole + sum(opened.get(path, 0) for path in data)

    def _gather(self, tried: Tried, program: AnyJob, site: Rehearsal) -> None:
        jobs = program.job_of_each_step()
        planned = [step for _, runner in program.runs for step in runner.plan.steps]
        tried.steps = max((step.number + 1 for step in planned), default=0)
        tried.stages = {name for step in planned for name in step.stages}
        tried.stages |= {
            "idle combiner" for s in planned if "combiner" in s.stages and not s.combines
        }
        shipped = {name for _, each in program.runs for name in os.listdir(each.plan.program.home)}
        quoted = re.findall(r"""["']([^"'\n]{1,200})["']""", self.subject.source)
        tried.undeclared = any(os.path.isfile(x) and Path(x).name not in shipped for x in quoted)
        tried.read_as_text = [
            type(job).__name__
            for (before, runner), (job, _) in pairwise(program.runs)
            if runner.get_output_dir() in job.options.args
            and type(before.output_protocol()) is JSONProtocol
            and type(job.input_protocol()) is RawValueProtocol
        ]
        tried.written, tried.changed = list(site.files.written), site.changed
        if site.steps and site.steps[-1].finished.error():
            tried.failed_step = site.steps[-1].step.number + 1
        if not tried.error and site.steps:
            job, runner = [each for each in program.runs if each[1].jobs][-1]
            tried.rows = [portable(row) for row in parsed(job, runner.cat_output())]
            maps, reduces = site.steps[-1].finished
            lengths = {each for outcome in (reduces or maps).values() for each in outcome.tuples}
            sides = ({each[side] for each in lengths if len(each) == 2} for side in (0, 1))
            tried.fixed = tuple(len(found) == 1 and 0 not in found for found in sides)
        if self.drawn:
            tried.rounds = [
                described(job, *ran) for job, ran in zip(jobs, site.steps, strict=False)
            ]
        if self.metered and not tried.error:
            ran = zip(jobs, site.steps, strict=False)
            tried.loads = [load(job, each.step, each.finished) for job, each in ran]
        if self.looked_into and not tried.error:
            tried.remarks = remarks.on_a_run(jobs, planned, site.steps, tried.rows)


def _outcomes(site: Rehearsal) -> list[Any]:
    return [outcome for ran in site.steps for side in ran.finished for outcome in side.values()]


def _limit(seconds: float) -> None:
    """Each limit is raised in the job's own code, so its message has the line and the record."""
    if sys.platform != "win32":
        import resource

        def too_long(*args: Any) -> None:
            raise TooLongError(f"still running after {seconds:g} s of the processor's time")

        signal.signal(signal.SIGPROF, too_long)
        signal.setitimer(signal.ITIMER_PROF, seconds, 0.5)
        with suppress(ValueError, OSError):
            most = resource.getrlimit(resource.RLIMIT_DATA)[1]
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY if seconds else most, most))


def _libraries(modules: set[str]) -> list[str]:
    files = {name: getattr(sys.modules.get(name), "__file__", None) or "" for name in modules}
    found = (name for name, file in files.items() if "site-packages" in Path(file).parts)
    return sorted(name for name in found if "." not in name and not name.startswith("_"))
