"""Is a job's answer the same however a cluster runs it?"""

import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cooccur.apps.job import located, saved_inputs
from cooccur.errors import CooccurError
from cooccur.files import PathLike, scratch
from cooccur.mapreduce.arguments import job_arguments
from cooccur.mapreduce.workers import Workers

if TYPE_CHECKING:
    from mrjob.job import MRJob

    from cooccur.clustercheck.sample import Line
    from cooccur.clustercheck.trial import Subject
    from cooccur.corpus.inputs import Inputs
    from cooccur.corpus.text import Split
    from cooccur.workbook.check_report import Report


def check(
    job: "PathLike | type[MRJob]",
    inputs: "Inputs | Sequence[Sequence[str]]",
    *,
    args: str | Sequence[object] = (),
    documents: "Split | None" = None,
    encoding: str = "utf-8",
    field: str | None = None,
    seconds: float = 15,
    **options: Any,
) -> "Report":
    """Run an mrjob program in the ways that Hadoop may, and report any that changes its answer.

    job: its file or its class, or the name of one of ours
    inputs: as for `job`, or a list of files' contents, each a list of lines
    seconds: the most to spend; a usual job takes about 3
    The rest are as for `job`.
    """
    if not 5 <= seconds <= 86_400:
        raise CooccurError(f"seconds is {seconds!r}: give a number from 5 up.")
    reading = {"split": documents, "encoding": encoding, "field": field}
    return checked(located(job), inputs, job_arguments(args, options), reading, seconds)


def checked(
    job: Any,
    inputs: Any,
    args: list[str],
    reading: Mapping[str, Any],
    seconds: float = 15,
    **replaced: Any,
) -> "Report":
    """replaced: in one of our jobs, its `parts` and the student's `sources` for them"""
    began = time.monotonic()
    with ExitStack() as opened:
        folder = opened.enter_context(scratch()).resolve()
        # The same hashes each time, so that a check repeats.
        workers = Workers(PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1")
        opened.enter_context(closing(workers))
        from cooccur.clustercheck import sample
        from cooccur.clustercheck.search import Search
        from cooccur.clustercheck.trials import Trials
        from cooccur.corpus.reader import Corpus
        from cooccur.workbook.check_report import Report

        if isinstance(inputs, list | tuple) and all(isinstance(x, list | tuple) for x in inputs):
            lines = [
                sample.Line(f"{n:02}/_/input-{n + 1}.txt", str(x))
                for n, own in enumerate(inputs)
                for x in own
            ]
            is_all = True
        else:
            files = saved_inputs(inputs, None, opened)
            corpus = Corpus(files, as_is=True, as_bytes=True, **reading)
            if corpus.uris:
                raise CooccurError(f"A check runs here: download some of {corpus.uris[0]}.")
            lines, is_all = sample.read(corpus)
        if not lines:
            raise CooccurError("The input has no lines: give some that the job can work on.")
        subject = subject_of(job, args, replaced)
        search = Search(Trials(subject, folder, workers, began + seconds), lines, is_all)
        search.lines = _with_those_named(search.lines, lines, args)
        search.run()
    is_a_class = isinstance(job, type)
    needs_files = not is_a_class or bool(re.search(r"input.file|mapper_raw", subject.source))
    name = job.__name__ if is_a_class else str(job)
    return Report.of(search, name, is_a_class, needs_files, args, time.monotonic() - began)


def _with_those_named(some: list["Line"], lines: list["Line"], args: list[str]) -> list["Line"]:
    """A job may refuse a sample that lacks what an option names, such as the node to start from."""
    chosen = set(map(id, some))
    for value in (arg.rpartition("=")[2] for arg in args):
        named = (line for line in lines if value in line.text and value in line.text.split())
        chosen.update(map(id, islice(named, 3)))
    return [line for line in lines if id(line) in chosen]


def subject_of(job: Any, args: list[str], replaced: Mapping[str, Any]) -> "Subject":
    from cooccur.clustercheck.trial import Subject
    from cooccur.mapreduce.cells import pickled

    # Each run has a folder of its own, with copies of what the job names in this one.
    args = [re.sub(r"(^|=)(\.\.[/\\].*)", lambda m: m[1] + os.path.abspath(m[2]), x) for x in args]
    if isinstance(job, type):
        data, cells = pickled(job)
        return Subject(
            data, args, "".join(line for cell in cells.values() for line in cell), cells, replaced
        )
    path = Path(job).expanduser().absolute()
    with path.open("rb") as file:
        source = file.read(2**24).decode(errors="replace")
    for name in re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE):
        with suppress(OSError):  # a driver's job is in a module beside it
            source += path.with_name(f"{name}.py").read_text("utf-8", "replace")
    return Subject(str(path), args, source, replaced=replaced)
