"""Profiles for a forecast: of anyone's job, or of our two with a student's parts in them."""

import io
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr
from dataclasses import replace
from typing import Any

from cooccur.apps.check import subject_of
from cooccur.apps.two_jobs import TwoJobs
from cooccur.clustercheck import sample
from cooccur.corpus.reader import Corpus
from cooccur.errors import CooccurError
from cooccur.forecasting.machines import Machines
from cooccur.forecasting.measuring import profiled
from cooccur.forecasting.profile import Profile
from cooccur.jobs.query import Query
from cooccur.report.forecast import TELLING_SAMPLE
from cooccur.runners.any_job import AnyJob
from cooccur.runners.session import Session

MANY_FILES = 96


def of_any_job(
    job: Any,
    files: list[str],
    args: list[str],
    reading: Mapping[str, Any],
    machines: Machines,
    combiner: bool,
) -> Profile:
    corpus = Corpus(files, as_is=True, as_bytes=True, **reading)
    if corpus.uris:
        raise CooccurError(f"The sample is timed here: download some of {corpus.uris[0]}.")
    lines, is_all = sample.read(corpus)
    if not is_all and sample.size_of(lines) < TELLING_SAMPLE:  # its files are small
        lines, _ = sample.read(corpus, MANY_FILES)
    if not lines:
        raise CooccurError("The input has no lines: give some that the job can work on.")

    subject = subject_of(job, args, {})
    absolute = subject.job if isinstance(subject.job, str) else job

    def run_on(session: Session, some: list[str]) -> None:
        session.settings = replace(session.settings, combiner=combiner)
        program = AnyJob(session)
        program.prints_output = False
        subject.furnish(folder := str(session.new_path("run")))
        with chdir(folder), redirect_stderr(io.StringIO()):
            program.run(absolute, some, subject.args, io.BytesIO())

    return profiled(run_on, lines, machines)


def of_the_two_jobs(
    corpus: Corpus, query: Query, machines: Machines, combiner: bool = True
) -> Profile:
    """The addresses stand in for text that is on a cluster."""
    lines, size = [], 0
    for document in (corpus if corpus.files else Corpus("addresses")).documents(local_only=True):
        lines.append(sample.Line("00/_/sample.txt", document[: sample.BYTES_READ]))
        if (size := size + len(document)) > sample.BYTES_READ:
            break

    def run_on(session: Session, some: list[str]) -> None:
        jobs, settings = TwoJobs(session), replace(session.settings, combiner=combiner)
        jobs.top_words(jobs.score_words(Corpus(some, "line"), query, settings), query, settings)

    return profiled(run_on, lines, machines)
