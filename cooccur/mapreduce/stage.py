"""A mapper, combiner or reducer: lines in, the job's own code, lines out."""

import io
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import IO, Any

from mrjob.job import MRJob

from cooccur.errors import CooccurError, disk_is_full
from cooccur.mapreduce import failures, pages, protocols, shuffle, slips
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.pages import Page, Split, readable
from cooccur.mapreduce.plan import PRINTED, PRINTED_EARLY, Step
from cooccur.mapreduce.program import Program
from cooccur.mapreduce.protocols import Pair, UnreadableError
from cooccur.mapreduce.shuffle import Held, Shuffle

VERBS = {"mapper": "map", "combiner": "combine", "reducer": "reduce"}
HELD_AT_ONCE = 10_000  # records


class Stage:
    """One run of it, which on Hadoop is one process."""

    def __init__(
        self, program: Program, step: Step, kind: str, counters: Counter[str], stderr: IO[bytes]
    ) -> None:
        self.program, self.step, self.kind = program, step, kind
        self.counters, self.stderr = counters, stderr
        self.split: Split | None = None  # a mapper's
        self.whole_file: list[str] = []  # for mapper_raw: the path of its copy, and its name
        self.buffer: Shuffle | None = None  # that a mapper may fill itself
        self.seen = True  # the text of the values that it writes, by a sort, a command or a person
        self.quiet = bool(program.parts)  # a print in a saved solution is only a slip
        self.to_the_end = False  # of the job's main block, as mrjob's own tasks run it
        self.tap: Callable[[Any], Any] | None = None  # sees each pair that the job yields
        self.gives_lists = False  # of a key's values, in place of a stream
        self.on_load: Callable[[MRJob], None] = lambda job: None
        self.careful = False  # hand on each record at once, so that none is lost in a failure
        # Where the job has got to, in case it fails.
        self._page: Page = []
        self._before = self._number = -1
        self._group: tuple[Any, Any] | None = None
        self._pairs: Iterator[Pair] | None = None
        self._running: Any = None  # the job's method

    def run(self, source: Iterable[Page]) -> Generator[Page, None, None]:
        how = self.step.stages.get(self.kind)
        output: Iterable[Any] = self._counted("input", source)
        if isinstance(source, Held):
            output = source
            self.counters["combine input records"] += sum(len(values) for _, values in source)
        if how and "pre_filter" in how:
            output = self._command(["sh", "-c", f"{how['pre_filter']} | cat"], output)
        if how and how["type"] == "command":
            output = self._command(shlex.split(how["command"]), output)
        elif how:
            output = self._script(output)
        elif self.kind == "reducer":
            output = map(shuffle.unpacked, output)
        self.counters[f"{VERBS[self.kind]} tasks"] += 1
        with self.stderr:
            yield from self._counted("output", output)

    def _counted(self, side: str, source: Iterable[Page]) -> Generator[Page, None, None]:
        packed = side == "input" and self.kind != "mapper"
        records, size = (f"{VERBS[self.kind]} {side} {what}" for what in ("records", "bytes"))
        self.counters.update({records: 0, size: 0})
        for page in source:
            counts = (
                shuffle.measured(page) if packed else (len(page), len("".join(page)) + len(page))
            )
            self.counters[records] += counts[0]
            self.counters[size] += counts[1]
            yield page

    def _script(self, source: Iterable[Page]) -> Iterator[Page]:
        args = [f"--step-num={self.step.number}", f"--{self.kind}", *self.whole_file]
        with ExitStack() as stack:
            printed = stack.enter_context(tempfile.TemporaryFile())
            for redirect, stream in [(redirect_stdout, printed), (redirect_stderr, self.stderr)]:
                text = io.TextIOWrapper(stream, "utf-8", "replace", line_buffering=True)
                stack.callback(text.detach)
                stack.enter_context(redirect(text))
            try:
                job = stack.enter_context(self.program.loaded(args, self.to_the_end))
                if not self.to_the_end:  # its main program has said all that already
                    sys.stdout.flush()
                    if printed.tell():
                        self.counters[PRINTED_EARLY] += printed.tell()
                    printed.truncate(printed.seek(0))
                self.on_load(job)
                if overrides(job, f"run_{self.kind}"):
                    job.sandbox(stack.enter_context(_as_file(source)), printed, self.stderr)
                    job.execute()
                else:
                    with _counting_in_memory(job):
                        yield from self._records(job, source)
            except (Exception, SystemExit) as error:
                raise self._explained(error) from error
            sys.stdout.flush()
            if not self.quiet:
                printed.seek(0)
                for page in pages.read(printed):
                    self.counters[PRINTED] += len(page) * (not overrides(job, f"run_{self.kind}"))
                    yield page

    def _records(self, job: MRJob, source: Iterable[Page]) -> Iterator[Page]:
        read, write = job.pick_protocols(self.step.number, self.kind)
        given: Iterable[Pair] = source if isinstance(source, Held) else self._read(read, source)
        if overrides(job, own := f"{VERBS[self.kind]}_pairs"):
            if self.kind != "mapper":
                given = ((key, value) for key, values in given for value in values)
            self._pairs = iter(getattr(job, own)(given, self.step.number))
        else:
            self._pairs = self._calls(job.steps()[self.step.number], given)
        count, pairs = 1, map(self.tap, self._pairs) if self.tap else self._pairs
        numpy, seen = (
            bool(self.program.sources),
            self.seen or any(overrides(job, f"run_{k}") for k in VERBS),
        )
        if self.buffer and not seen and protocols.is_json(write):
            yield from self._gather(self.buffer, self._pairs, numpy)
        elif self.buffer and self.buffer.may_hold and not seen and (hold := _holder(job)):
            yield from self._hold(self.buffer, self._pairs, hold)
        while page := protocols.written(write, islice(pairs, count), numpy, seen):
            yield page
            count = 1 if self.careful else pages.next_count(page, count)

    def _gather(self, buffer: Shuffle, pairs: Iterator[Pair], numpy: bool) -> Iterator[Page]:
        """Making lines only to cut them up again would be a fifth of the work."""
        count = 1
        while (added := protocols.gathered(buffer.groups, islice(pairs, count), numpy))[0]:
            self.counters.update({"map output records": added[0], "map output bytes": added[1]})
            buffer.note(*added)
            yield []  # so that it can spill
            count = min(2 * count, 1 + 4 * pages.PAGE_BYTES * count // added[1])

    def _hold(self, buffer: Shuffle, pairs: Iterator[Pair], hold: Any) -> Iterator[Page]:
        """As in Spark, records are combined in memory, and only the totals are written."""
        buffer.holds = True
        while count := hold(buffer.groups, islice(pairs, HELD_AT_ONCE)):
            self.counters["map output records"] += count
            buffer.note(count, 0)
            yield []  # so that it can spill

    def _read(self, read: protocols.Read, source: Iterable[Page]) -> Iterator[Pair]:
        return self._lines(read, source) if self.kind == "mapper" else protocols.runs(read, source)

    def _calls(self, step: Any, given: Iterable[Pair]) -> Iterator[Pair]:
        main = "_raw" if self.whole_file else ""
        own = [step[self.kind + end] for end in ("_init", main, "_final")]
        init, function, final = map(slips.guarded, own)
        if init:
            self._running = own[0]
            yield from init() or ()
        self._running = own[1]
        if self.whole_file:
            yield from function(*self.whole_file) or ()
        elif self.kind == "mapper":
            for self._number, (key, value) in enumerate(given):
                yield from function(key, value) or ()
        else:
            for key, runs in groupby(given, itemgetter(0)):
                self._group = key, (stream := (value for _, some in runs for value in some))
                yield from function(key, list(stream) if self.gives_lists else stream) or ()
        self._number, self._group = -1, None
        if final:
            self._running = own[2]
            yield from final() or ()

    def _lines(self, read: protocols.Read, source: Iterable[Page]) -> Iterator[Pair]:
        def pairs(page: Page) -> Iterable[Pair]:
            self._before, self._page = max(self._before, 0) + len(self._page), page
            return protocols.pairs(read, page)

        return chain.from_iterable(map(pairs, source))

    def _command(self, command: list[str], source: Iterable[Page]) -> Iterator[Page]:
        with _as_file(source) as given, tempfile.TemporaryFile() as output:
            try:
                done = subprocess.run(command, stdin=given, stdout=output, stderr=subprocess.PIPE)
            except OSError as error:
                raise JobError(f"{self._who()} cannot start {command[0]} ({error}).") from error
            self.stderr.write(done.stderr)
            if done.returncode:
                said = failures.brief(done.stderr.decode(errors="replace").strip())
                raise JobError(
                    f"{self._who()}, `{shlex.join(command)}`, ended with status {done.returncode},"
                    f" which Hadoop takes for a failure{': ' * bool(said)}{said}."
                )
            output.seek(0)
            yield from pages.read(output)

    def _who(self) -> str:
        return f"The {self.kind}{' of ' * bool(self.step.title)}{self.step.title}"

    def _explained(self, error: BaseException) -> BaseException:
        if isinstance(error, CooccurError) or disk_is_full(error):
            return error
        record, advice, prints = self._record(), "", []
        is_call = isinstance(error, TypeError | ValueError)  # or what it gave back was wrong
        if isinstance(error, UnreadableError) and error.__cause__:
            record = f"on a line that its protocol cannot read: {_quoted(error.args[0])}"
            error = error.__cause__
            if self.kind != "mapper" or self.step.number:
                advice = "Whatever an earlier task prints becomes a record: print to sys.stderr."
                script = os.path.abspath(self.program.script)
                prints = [] if self.quiet else slips.prints(self.program.cells or [script])
        frames = failures.paused_in(self._pairs) + failures.frames_of(error)
        if "unpack" in str(error) and frames[-1][0] == protocols.__file__:
            advice = "Yield two things each time, a key and a value: put any more in a tuple."
        if isinstance(error, slips.ReturnedPairError):
            frames, advice = [error.frame], "Write `yield key, value`, and not `return`."
        elif is_call and not any(failures.is_the_users(file) for file, *_ in frames):
            frames = slips.defined(self._running)
        lines = failures.describe(self._who(), error, frames, record, self.program.origin)
        between = "; " if self.program.parts else "\n  "
        explained = JobError(between.join(filter(None, [*lines, advice, *prints])))
        explained.cause = type(error).__name__
        if self._number >= 0 and not self.step.number:
            explained.line = readable(self._page[self._number - self._before])
        return explained

    def _record(self) -> str:
        if self._group:
            key, values = self._group
            last = getattr(values.gi_frame, "f_locals", {})
            value = (
                f", at its value {failures.brief(repr(last['value']))}" if "value" in last else ""
            )
            return f"on the key {failures.brief(repr(key))}{value}"
        if self.whole_file:
            return f"on the file {self.whole_file[1].removeprefix('file://')}"
        if self._number < 0:
            return ""
        where = "the line"
        if self.split and self.split.name and "pre_filter" not in self.step.stages["mapper"]:
            number = self.split.lines_before() + self._number + 1
            where = f"{self.program.record} {number:,} of {self._file(self.split.name)}:"
        return f"on {where} {_quoted(self._page[self._number - self._before])}"

    def _file(self, name: str) -> str:
        """Lines that were given as lists are in files of our own making."""
        session = re.escape(os.path.basename(os.path.dirname(self.program.home)))
        listed = re.search(rf"/{session}/input-\d+/part-(\d+)$", name)
        return f"split {int(listed[1])}" if listed else name.rpartition("/")[2]


def overrides(job: MRJob, method: str) -> bool:
    return getattr(getattr(job, method), "__func__", None) is not getattr(MRJob, method)


@contextmanager
def _counting_in_memory(job: MRJob) -> Iterator[None]:
    """mrjob writes a line for each increment, which costs more than most jobs' own work."""
    report, totals = job.increment_counter, Counter[tuple[str, str]]()

    def add(group: Any, counter: Any, amount: Any = 1) -> None:
        if type(amount) is int and type(group) is str and type(counter) is str:
            totals[group, counter] += amount
        else:
            report(group, counter, amount)

    if not overrides(job, "increment_counter"):
        job.increment_counter = add
    try:
        yield
    finally:
        vars(job).pop("increment_counter", None)
        for name, total in totals.items():
            report(*name, total)


def _holder(job: MRJob) -> Any:
    """A protocol may offer to put its records into groups just as they would be read back."""
    return getattr(job.internal_protocol(), "hold", None)


def _quoted(line: str) -> str:
    return repr(failures.brief(readable(line)))


def _as_file(source: Iterable[Page]) -> IO[bytes]:
    file = tempfile.TemporaryFile()  # noqa: SIM115
    pages.write(file, map(shuffle.unpacked, source))
    file.seek(0)
    return file
