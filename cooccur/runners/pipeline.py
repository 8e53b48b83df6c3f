"""Jobs one after another, on any of mrjob's runners, with a temporary folder between them."""

import errno
import importlib
import json
import math
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cooccur.corpus.reader import Corpus
from cooccur.errors import CooccurError
from cooccur.jobs.base import Job
from cooccur.jobs.prepare import Prepare
from cooccur.jobs.protocols import RowProtocol
from cooccur.jobs.score_words import ScoreWords
from cooccur.jobs.top_words import TopWords
from cooccur.runners import remote_input
from cooccur.runners.record import JobRecord
from cooccur.runners.settings import Settings
from cooccur.runners.site import Site
from cooccur.score import Row

WORDS_HELD = 200_000  # by the combining mapper

SITES = {
    "inline": ("machine", "Machine"),
    "local": ("machine", "Machine"),
    "hadoop": ("hadoop", "Hadoop"),
    "spark": ("spark", "Spark"),
    "emr": ("emr.site", "Emr"),
}


class Staged(NamedTuple):
    places: list[str]
    tasks: int
    size: int
    files: list[Path]  # the same lines, on this machine


class Pipeline:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.jobs: list[JobRecord] = []
        self._numbers = count(1)
        self._uploaded: dict[Corpus, Staged] = {}
        self._remote: dict[str, remote_input.Remote] = {}
        self._prepared: dict[str, str] = {}

    def upload(self, corpus: Corpus, settings: Settings) -> None:
        """Read and check the files that are on this machine, and send them to the site, once.

        This needs no cluster, so a bad file is found before any is paid for.
        """
        if corpus not in self._uploaded:
            staged = Staged([], 0, 0, [])
            if corpus.files and settings.mapper == "batch":
                staged = self.put_lines(corpus.batches(local_only=True), settings)
            elif corpus.files:
                lines = (f"{document}\n".encode() for document in corpus.documents(local_only=True))
                staged = self.put_lines(lines, settings)
            remote = {uri: remote_input.look_at(self.site, corpus, uri) for uri in corpus.uris}
            self._remote |= remote
            self._uploaded[corpus] = staged._replace(
                size=staged.size + sum(each.size for each in remote.values())
            )

    def put_lines(self, lines: Iterable[bytes], settings: Settings) -> Staged:
        """Clean UTF-8 lines, which mrjob cannot misread, as a file for each map task."""
        folder = self.site.folder / f"input-{next(self._numbers)}"
        folder.mkdir()
        with tempfile.TemporaryFile(dir=self.site.folder) as whole:
            whole.writelines(lines)
            size = whole.tell()
            tasks = settings.mappers or map_tasks(size, settings.mapper)
            whole.seek(0)
            for number in range(tasks):
                end = size * (number + 1) // tasks
                if whole.tell() < end:
                    with (folder / f"part-{number:05}").open("wb") as out:
                        while (wanted := end - whole.tell()) > 0:
                            out.write(whole.read(min(wanted, 2**20) - 1) + whole.readline())
        return Staged([self.site.put(folder)], tasks, size, sorted(folder.iterdir()))

    def run(self, job: type[Job], args: list[str], inputs: list[str], settings: Settings) -> str:
        """Run one job, add its record to `jobs`, and say where its output is."""
        if settings.sources:
            code = self.site.folder / "code.json"
            code.write_text(json.dumps(dict(settings.sources)), "utf-8")
            args = [*args, f"--code={code}"]
        if not settings.combiner:
            args = [*args, "--no-combine"]
        output = self.site.place(f"output-{next(self._numbers)}")
        self.jobs.append(self.site.run(job, args, inputs, output, settings))
        return output

    def score_words(self, corpus: Corpus, settings: Settings) -> str:
        """Run job 1."""
        job, args = ScoreWords, [f"--target={settings.target}"]
        if callable(settings.func):
            import cloudpickle

            (self.site.folder / "f.pickle").write_bytes(cloudpickle.dumps(settings.func))
            args.append(f"--pickled-func={self.site.folder / 'f.pickle'}")
        else:
            args.append(f"--func={settings.func:d}")
        if settings.mapper != "record":  # it has combined already
            settings = replace(settings, combiner=False)
        if settings.mapper == "combining":
            args.append(f"--in-mapper={WORDS_HELD}")
        if settings.mapper == "batch":
            from cooccur.direct.batch_job import BatchScoreWords
            from cooccur.direct.engine import prepare

            prepare()  # or every task would compile its own
            job = BatchScoreWords
        self.upload(corpus, settings)
        places, tasks, *_ = self._uploaded[corpus]
        for uri in corpus.uris:
            if uri not in self._prepared:
                source, job_args, _ = self._remote[uri]
                self._prepared[uri] = self.run(Prepare, job_args, [source], settings)
            places = [*places, self._prepared[uri]]
        self.jobs = []
        reducers = settings.reducers or math.ceil(tasks / 2) or settings.workers or 2
        return self.run(job, args, places, replace(settings, reducers=reducers))

    def top_words(self, scores: str, settings: Settings) -> list[Row]:
        """Run job 2 on job 1's output."""
        args = [f"--top={settings.top}", *["--combine-in-mapper"] * (settings.mapper != "record")]
        output = self.run(TopWords, args, [scores], replace(settings, reducers=1, combiner=True))
        return list(read_rows(self.site.get(output)))

    def input_bytes(self, corpus: Corpus) -> int:
        """The text that job 1 read, or if it lost its counters, the size of the files."""
        return self.jobs[0].counters.get("map input bytes") or self._uploaded[corpus].size

    def totals(self) -> tuple[int, int, int | None]:
        """Job 1's documents, words and occurrences of the target (None if it lost its counters)."""
        counters = self.jobs[0].counters
        if not counters:
            return 0, 0, None
        names = ["map input records", "words", "target occurrences"]
        documents, words, occurrences = (counters.get(name, 0) for name in names)
        return counters.get("documents", documents), words, occurrences


def map_tasks(size: float, mapper: str) -> int:
    """1 task up to 1 MiB (64 for the batch mapper), then twice as many for four times the bytes.

    A task costs a process, and a batch task emits its whole vocabulary, so small inputs get few.
    The number does not depend on the machine, so neither do the counters.
    """
    unit = 2**26 if mapper == "batch" else 2**20
    return int(2 ** math.ceil(math.log(max(size / unit, 1), 4)))


def read_rows(parts: Iterable[Path]) -> Iterator[Row]:
    protocol = RowProtocol()
    for part in parts:
        with part.open("rb") as lines:
            yield from (protocol.read(line.rstrip(b"\n")) for line in lines)


@contextmanager
def pipeline(settings: Settings) -> Iterator[Pipeline]:
    module, name = SITES[settings.runner]
    site_class = getattr(importlib.import_module(f"cooccur.runners.{module}"), name)
    try:
        with tempfile.TemporaryDirectory(prefix="cooccur-") as folder:
            site = site_class(Path(folder), settings)
            with site.opened():
                yield Pipeline(site)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise CooccurError(
            f"Cannot write the jobs' temporary files ({error.strerror}): "
            f"make room in {tempfile.gettempdir()}, or set TMPDIR to another folder."
        ) from error
