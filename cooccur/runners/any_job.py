"""Someone's own mrjob program: driven in a session, on its input as it is."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from mrjob.job import MRJob

from cooccur.corpus.containers import DECOMPRESSORS, reading
from cooccur.corpus.reader import Corpus, Text
from cooccur.corpus.shipped import DATA
from cooccur.errors import CooccurError
from cooccur.files import PathLike
from cooccur.mapreduce import driver
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.program import importable
from cooccur.runners.session import Session
from cooccur.runners.site import Data
from cooccur.runners.stand_in import StandIn


class AnyJob:
    def __init__(self, session: Session, **reading: Any) -> None:
        self.session, self.reading = session, reading
        self.runs: list[tuple[MRJob, StandIn]] = []
        self.replaced: dict[str, Any] = {}  # in one of our jobs: see Session.plan
        self.prints_output = True  # if the program would
        self.ignored: list[str] = []  # inputs that the program neither asked for nor names

    def run(
        self, job: PathLike | type[MRJob], inputs: list[str], args: list[str], stdout: IO[bytes]
    ) -> None:
        inputs = [os.path.join(".", name) if name.startswith("-") else name for name in inputs]
        if isinstance(job, type):
            driver.start(job, [*inputs, *args], self.make_runner, stdout)
        elif not driver.drive(
            path := os.path.expanduser(job), [*inputs, *args], self.make_runner, stdout
        ):
            source = Path(path).read_bytes()
            self.ignored = [name for name in inputs if os.fsencode(Path(name).name) not in source]

    def make_runner(self, job: MRJob, as_main: bool | None) -> StandIn:
        if not self.prints_output:
            job.options.cat_output = False
        by_line = self.reading.get("split") in (None, "line") and not self.reading.get("field")
        record = "line" if by_line else "record"
        plan = self.session.plan(job, as_main, record=record, **self.replaced)
        inputs = partial(self._inputs, job, plan.steps[0].raw)
        runner = StandIn(self.session, plan, inputs, job.options.output_dir)
        job.its_module = sys.modules.get(type(job).__module__)  # for `parsed`
        self.runs.append((job, runner))
        return runner

    def job_of_each_step(self) -> list[MRJob]:
        return [job for job, runner in self.runs for _ in runner.plan.steps]

    def _inputs(self, job: MRJob, raw: bool) -> list[Data]:
        given = [self._spooled(job) if name == "-" else name for name in job.options.args or ["-"]]
        given = [each for name in given for each in _matching(name)]
        self._refuse_deleted(job, given)
        corpus = Corpus(given, as_is=True, as_bytes=True, **self.reading)
        if raw and corpus.uris:
            raise CooccurError(f"mapper_raw is given files from here: download {corpus.uris[0]}.")
        inputs = []
        if corpus.files:
            texts = _whole_files(corpus) if raw else map(_named, corpus.texts(local_only=True))
            inputs.append(self.session.write(texts))
        for uri in corpus.uris:
            place, files, _ = self.session.site.look_at(uri)
            if not files:
                raise CooccurError(f"There are no files at {uri}: check the path.")
            inputs.append(Data(place, sum(files.values())))
        return [self.session.put(data, raw) if data.names else data for data in inputs]

    def _refuse_deleted(self, job: MRJob, given: list[str]) -> None:
        for earlier, runner in self.runs:
            is_kept = earlier.options.output_dir or earlier.options.cleanup
            place = runner.is_closed and not is_kept and runner.get_output_dir()
            if place and any(Path(name).is_relative_to(place) for name in given):
                raise JobError(
                    f"{type(job).__name__} reads the output of {type(earlier).__name__}, whose"
                    " runner is closed, and mrjob deletes it then: keep that runner open."
                )

    def _spooled(self, job: MRJob) -> str:
        """What a driver has handed the job through its sandbox."""
        if job.stdin is getattr(sys.stdin, "buffer", sys.stdin):
            raise CooccurError(
                f"{type(job).__name__} was given no input: pass it a file's path, and start any"
                ' driver only under `if __name__ == "__main__":`, or each task would start it too.'
            )
        (folder := self.session.new_path("pipe")).mkdir()
        with (folder / "stdin").open("wb") as copy:
            shutil.copyfileobj(job.stdin, copy)
        return str(folder / "stdin")


def parsed(job: MRJob, chunks: Iterable[bytes]) -> Iterator[tuple[Any, Any]]:
    """The job's output, as its protocol reads it."""
    read = job.output_protocol().read
    module: ModuleType | None = getattr(job, "its_module", None)

    def pair(line: bytes) -> tuple[Any, Any]:
        try:
            key, value = read(line)
        except Exception:  # a printed line, or a protocol that only writes
            key, value = None, line.decode(errors="replace")
        return key, value

    for chunk in chunks:
        # A pickled record names its class, in a file that has finished running.
        with importable(module.__name__, module) if module else nullcontext():
            pairs = list(map(pair, chunk.splitlines()))
        yield from pairs


def _matching(name: str) -> list[str]:
    """mrjob takes patterns, such as out/part-*."""
    return [name] if os.path.exists(name) else sorted(glob.glob(name)) or [name]


def _named(text: Text) -> tuple[str, Iterator[bytes]]:
    path = Path(os.path.abspath(text.path)).as_posix()
    member = "" if path.endswith(text.name) else f"/{text.name.rpartition(' in ')[0] or text.name}"
    return f"file://{path}{member}", text.pieces


def _whole_files(corpus: Corpus) -> Iterator[tuple[str, Iterator[bytes]]]:
    """mapper_raw may want an archive or a picture, so of archives only ours are unpacked."""
    for file in corpus.files:
        if file.path.parent == DATA:
            yield from map(_named, Corpus(file.path, as_is=True).texts())
        else:
            yield f"file://{file.path.absolute().as_posix()}", _whole(file.path)


def _whole(path: Path) -> Iterator[bytes]:
    """mrjob unpacks a file by its name's ending."""
    with reading(str(path)), path.open("rb") as data:
        for magic, decompress in DECOMPRESSORS.items():
            if path.suffix in (".gz", ".bz2") and re.match(magic, data.peek()):
                yield from iter(partial(decompress(data).read, 2**20), b"")
                return
        yield from iter(partial(data.read, 2**20), b"")
