"""One input of a problem, and the job's runs on it or on some of its lines."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from cooccur.checks.outside import rows
from cooccur.checks.problem import Given, Problem, input_files, shown, written_options
from cooccur.clustercheck.findings import Finding
from cooccur.clustercheck.sample import Line
from cooccur.clustercheck.search import Search
from cooccur.clustercheck.trial import Subject, Tried
from cooccur.clustercheck.trials import Trials
from cooccur.confinement import Custody, PlainData
from cooccur.errors import CooccurError
from cooccur.files import scratch
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.loads import Load, Share
from cooccur.mapreduce.tasks import Outcome
from cooccur.mapreduce.trace import Record, Round
from cooccur.mapreduce.way import Way
from cooccur.mapreduce.workers import Workers

SECONDS_A_RUN = 8.0  # of the processor's time
MAX_STEPS = 60
SECONDS_IN_ALL = 240
REPLIES = [Tried, Outcome, Counter, Round, Record, Load, Share, JobError, CooccurError]
SECONDS_TO_CHECK = 90  # by the clock, and ample, so that a busy machine changes no verdict
# The usual advice includes a file with a fixed name, and one reducer, which no budget allows.
CURES = {
    "files": "Declare the option with `add_file_arg`, and open the path that `self.options` has.",
    "reducer state": "What one reduce task remembers, another cannot see. Give what must meet one"
    " key, or let a later step or job bring the tasks' results together.",
}


@contextmanager
def cases_of(
    problem: Problem, inputs: Sequence[Given], source: str, custody: Custody | None
) -> Iterator[list["Case"]]:
    """The job writes only in `work`, where we write nothing, so it can lay no links in our way."""
    with ExitStack() as stack:
        folder = stack.enter_context(scratch()).resolve()
        job, work = folder / "job/job.py", folder / "work"
        job.parent.mkdir()
        work.mkdir()
        job.write_bytes(source.encode(errors="replace"))
        inherited = custody.environment(work, folder) if custody else os.environ
        # The same hashes each time, so that a check repeats.
        workers = Workers(inherited=inherited, PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1")
        stack.enter_context(closing(workers))
        cases = [Case(problem, x, job, folder / str(n), workers) for n, x in enumerate(inputs)]
        for number, case in enumerate(cases):
            case.trials.work = work / str(number)
        if custody:
            workers.read = lambda pipe: PlainData(pipe, REPLIES).load()
            (watchdog := threading.Timer(SECONDS_IN_ALL, workers.end)).start()
            stack.callback(watchdog.cancel)
            for case in cases:  # the cores are for other submissions
                case.trials.at_once = 1
        yield cases


class Case:
    def __init__(
        self, problem: Problem, given: Given, job: Path, folder: Path, workers: Workers
    ) -> None:
        self.problem, self._given = problem, given
        self.options = shown({k: v for k, v in given.items() if k not in input_files(given)})
        self.lines = [
            Line(f"{number:02}/_/{name}", text)
            for number, (name, own) in enumerate(input_files(given).items())
            for text in own
        ]
        (beside := folder / "beside").mkdir(parents=True)
        args = written_options(given, beside)
        subject = Subject(
            str(job), args, job.read_text("utf-8"), beside=str(beside), most_steps=MAX_STEPS
        )
        self.trials = Trials(subject, folder, workers, time.monotonic() + SECONDS_TO_CHECK)
        self.trials.seconds_a_run = SECONDS_A_RUN

    def given(self, lines: list[Line]) -> Given:
        return self._given | {
            name: [line.text for line in lines if line.file.endswith(f"/{name}")]
            for name in input_files(self._given)
        }

    def expected(self, lines: list[Line]) -> list[rows.Row]:
        return rows.tidied(self.problem.answer(self.given(lines)))

    def allows(self, lines: list[Line]) -> bool:
        """A job may count on what the statement promises, and on every file's being there."""
        with suppress(Exception):
            self.expected(lines)
            return all(input_files(self.given(lines)).values())
        return False

    def fault(self, lines: list[Line], tried: Tried) -> tuple[str, str] | None:
        """What kind of thing is wrong with this run, and what can be seen of it."""
        if tried.error:
            return f"error {getattr(tried.error, 'cause', '')}", str(tried.error)
        expected, got = self.expected(lines), rows.tidied(tried.rows)
        if not rows.agree(expected, got):
            return "rows", rows.difference(expected, got)
        if self.problem.in_order and (said := rows.first_out_of_order(expected, got)):
            return "order", said
        wanted = self.problem.counters(self.given(lines)) if self.problem.counters else {}
        for (group, name), count in wanted.items():
            if (counted := tried.counters[f"{group}: {name}"]) != count:
                return "counter", (
                    f"The rows are right, but the counter `{name}` in the group `{group}` ends at"
                    f" {counted:,}, and should end at {count:,}.{_own_counters(tried)}"
                )
        return None

    def is_wrong(self, way: Way) -> bool:
        return bool(self.fault(self.lines, self.trials.one(self.lines, way)))

    def cluster_fault(self) -> Finding | None:
        """The first that `cooccur check` finds."""
        search = Search(self.trials, self.lines, is_all=True, allows=self.allows)
        search.run()
        faults = (finding for finding in search.findings if not finding.harmless)
        return next((replace(x, cure=CURES.get(x.kind, x.cure)) for x in faults), None)


def _own_counters(tried: Tried) -> str:
    own = [f"`{name}` is {count:,}" for name, count in tried.counters.items() if ": " in name]
    return f" Yours, by group and name: {', '.join(own[:5])}." * bool(own)
