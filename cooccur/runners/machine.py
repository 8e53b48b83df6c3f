"""mrjob's inline and local runners, with their rough edges taken off."""

import errno
import os
import shutil
import subprocess
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import IO, Any

from mrjob.inline import InlineMRJobRunner
from mrjob.local import LocalMRJobRunner
from mrjob.parse import parse_mr_job_stderr
from mrjob.sim import SimMRJobRunner

from cooccur import progress
from cooccur.errors import CooccurError
from cooccur.files import PACKAGE
from cooccur.jobs.base import COUNTER_GROUP, Job
from cooccur.jobs.partition import partition
from cooccur.runners.record import JobRecord, Task
from cooccur.runners.settings import Settings, every_core
from cooccur.runners.site import Site


class _FixedTasks(SimMRJobRunner):
    """mrjob ties the number of tasks to the number of cores. Here they are separate."""

    def __init__(self, reducers: int, deadline: float | None, **options: Any) -> None:
        super().__init__(**options)
        self.reducers, self.deadline = reducers, deadline
        self.began = time.perf_counter()
        self.tasks: list[Task] = []

    def _pick_mapper_split_size(self, input_paths: list[str], step_num: int) -> int:
        return 2**63  # one task a file

    def _split_reducer_input(self, step_num: int) -> int:
        """Partition as Hadoop does. mrjob cuts ranges of keys, two for each core."""
        merged = Path(self._sorted_reducer_input_path(step_num))
        with ExitStack() as files:
            splits = islice(self._yield_split_fileobjs("reducer", step_num), self.reducers)
            outs = [files.enter_context(split) for split in splits]
            lines = files.enter_context(merged.open("rb"))
            if self.reducers == 1:
                shutil.copyfileobj(lines, outs[0])
            for key, group in groupby(lines, lambda line: line.partition(b"\t")[0]):
                outs[partition(key, self.reducers)].writelines(group)
        merged.unlink()
        return self.reducers

    def _input_paths_for_step(self, step_num: int) -> list[str]:
        return self._input_paths  # as they are, not as patterns

    def _parse_task_counters(self, task_type: str, step_num: int) -> None:
        """As mrjob's, which finds none if the temporary folder has a [ in its name."""
        for stderr in Path(self._step_dir(step_num), task_type).glob("*/stderr"):
            parse_mr_job_stderr(stderr.read_bytes(), counters=self._counters[step_num])

    def _run_multiple(
        self, funcs: Iterable[Callable[[], None]], num_processes: None = None
    ) -> None:
        stage = "reduce" if self.tasks else "map"
        tasks = list(funcs)
        with progress.bar(stage, len(tasks), "task") as bar:

            def timed(task: Callable[[], None]) -> None:
                start = time.perf_counter() - self.began
                task()
                self.tasks.append(Task(stage, start, time.perf_counter() - self.began))
                bar.update()

            self._run_all([partial(timed, task) for task in tasks])

    def _run_all(self, tasks: Sequence[Callable[[], None]]) -> None:
        for task in tasks:
            task()

    def _log_cause_of_error(self, ex: Exception) -> None:
        pass  # it would name a temporary file that is about to go


class _Inline(_FixedTasks, InlineMRJobRunner):
    pass


class _Local(_FixedTasks, LocalMRJobRunner):
    """Starts task processes from threads, and keeps hold of them.

    mrjob uses a process pool, which needs a `__main__` guard in the caller's script and
    leaves tasks running after an interrupt.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._processes: list[subprocess.Popen[bytes]] = []
        self._stopping = False
        self._lock = threading.Lock()

    def _run_all(self, tasks: Sequence[Callable[[], None]]) -> None:
        with ThreadPoolExecutor(self._num_cores()) as pool:
            try:
                for future in as_completed([pool.submit(task) for task in tasks]):
                    future.result()
            except BaseException:
                self.stop()
                raise

    def stop(self) -> None:
        with self._lock:
            self._stopping = True
        for process in self._processes:
            process.kill()
            process.wait()

    def _invoke_task_func(
        self, task_type: str, step_num: int, task_num: int
    ) -> Callable[..., None]:
        command = self._substep_args(step_num, task_type)

        def invoke(
            stdin: IO[bytes], stdout: IO[bytes], stderr: IO[bytes], wd: str, env: dict[str, str]
        ) -> None:
            self._call(task_type, command, stderr, stdin=stdin, stdout=stdout, cwd=wd, env=env)

        return invoke

    def _sort_input_func(self) -> Callable[[list[str], str], None]:
        """As mrjob's, which takes an interrupted sort as its cue to sort in memory instead."""
        if os.name == "nt" or not shutil.which("sort"):
            return super()._sort_input_func()

        def sort(input_paths: list[str], output_path: str) -> None:
            env = {**os.environ, "LC_ALL": "C", "TMPDIR": self._get_local_tmp_dir()}
            with open(output_path, "wb") as out, open(f"{output_path}.stderr", "wb") as stderr:
                self._call("sort", self._sort_bin() + input_paths, stderr, stdout=out, env=env)

        return sort

    def _call(self, what: str, command: list[str], stderr: IO[bytes], **options: Any) -> None:
        with self._lock:
            if self._stopping:
                raise InterruptedError
            process = subprocess.Popen(command, stderr=stderr, **options)
            self._processes.append(process)
        try:
            status = process.wait(self.deadline and self.deadline - time.monotonic())
        except subprocess.TimeoutExpired:
            raise CooccurError(
                f"Time ran out in a {what} task: look for work that is repeated for every word."
            ) from None
        if status:
            if shutil.disk_usage(stderr.name).free < 2**20:  # with no room even to say so
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            last_line = Path(stderr.name).read_text("utf-8", "replace").strip().rpartition("\n")[2]
            last_line = last_line.removeprefix("cooccur.errors.CooccurError: ")
            cause = (
                f"killed by signal {-status}, perhaps for lack of memory"
                if status < 0
                else last_line or f"it ended with status {status}"
            )
            raise CooccurError(f"A {what} task failed ({cause}), so there is no result.")


class Machine(Site):
    def run(
        self, job: type[Job], args: list[str], inputs: list[str], output: str, settings: Settings
    ) -> JobRecord:
        args = [
            *args,
            f"--runner={settings.runner}",
            f"--num-cores={settings.workers or every_core()}",
            f"--cmdenv=PYTHONPATH={PACKAGE.parent}",
        ]
        files = [str(part) for place in inputs for part in self.get(place)]
        runner_class = _Local if settings.runner == "local" else _Inline
        options = self.options(job, args, files, output)
        with runner_class(
            reducers=settings.reducers or 1, deadline=settings.deadline, **options
        ) as runner:
            try:
                runner.run()
            finally:
                if isinstance(runner, _Local):
                    runner.stop()
            counters = runner.counters()[0].get(COUNTER_GROUP, {})
            tasks = sorted(runner.tasks, key=lambda task: task.start)
            return JobRecord(time.perf_counter() - runner.began, counters, tasks)
