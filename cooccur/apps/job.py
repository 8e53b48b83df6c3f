"""Run any mrjob program, or one of ours by name, on any runner but the direct one."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cooccur.errors import CooccurError
from cooccur.files import PACKAGE, PathLike, refuse_existing, scratch
from cooccur.jobs.patterns import JOBS
from cooccur.mapreduce.arguments import job_arguments
from cooccur.report.result import Result, as_table
from cooccur.runners.session import session
from cooccur.runners.settings import Runner, Settings

if TYPE_CHECKING:
    from mrjob.job import MRJob

    from cooccur.corpus.inputs import Inputs
    from cooccur.corpus.text import Split


def run_job(
    name: "PathLike | type[MRJob]",
    inputs: "Inputs | Result",
    *,
    args: str | Sequence[object] = (),
    output: PathLike | None = None,
    documents: "Split | None" = None,
    encoding: str = "utf-8",
    field: str | None = None,
    runner: Runner = "local",
    combiner: bool = True,
    workers: int | None = None,
    mappers: int | None = None,
    reducers: int | None = None,
    way: str | None = None,
    spark_api: bool = False,
    mine: bool = False,
    yes: bool = False,
    **options: Any,
) -> Result:
    """Run an mrjob program as Hadoop would.

    `job` returns the rows as a DataFrame; `run_job` returns them with the counters and timeline.

    name: the job's file or its class, or wordcount, grep, prefixes, letters, pmi, bigrams, index,
        tfidf, bfs or pagerank
    inputs: as for `rank`, or the result of an earlier job
    args: the job's own command line, such as "--top 3 --jobconf mapreduce.job.reduces=2"
    options: the same by name, as in top=3; a list repeats its option. Ours take pattern (grep);
        method, "pairs" or "stripes" (pmi, bigrams); threshold (pmi); min_score (tfidf); source,
        a node (bfs); and rounds, 15 by default (pagerank)
    output: a new folder for the part files
    documents: what a record is; by default a line, or for tfidf a file or its marked parts
    mappers: tasks in the first step; there is at least one for each file
    reducers: tasks in each step that does not fix its own number
    way: replay a run that `check` found, such as "order=reversed"
    spark_api: for bigrams, use Spark's own API in place of mrjob
    The rest are as for `rank`.
    """
    began = time.perf_counter()
    is_ours = isinstance(name, str) and name in JOBS
    if spark_api and (name != "bigrams" or mine):
        raise CooccurError("Only the reference bigrams job is written in Spark's own API.")
    if not is_ours:
        refuse_other_than_a_job(name, mine)
    args = job_arguments(args, options)
    settings = Settings("spark" if spark_api else runner, workers, mappers, reducers, combiner)
    if way:
        from cooccur.mapreduce.way import Way

        settings = Settings(settings.runner, way=Way.named(way))
    if output:
        refuse_existing(output)
    reading = {"split": documents, "encoding": encoding, "field": field}
    with ExitStack() as opened:
        if runner == "emr":
            from cooccur.apps import emr

            files = saved_inputs(inputs, output, opened)
            settings = emr.approved_job(settings, located(name), files, args, reading, yes)
        jobs = opened.enter_context(session(settings))
        # All else is imported only now, while the workers are starting.
        if runner != "emr":
            files = saved_inputs(inputs, output, opened)
        if is_ours:
            from cooccur.apps.our_jobs import run_ours

            result = run_ours(jobs, str(name), files, args, reading, output, spark_api, mine)
        else:
            from cooccur.apps.their_job import run_theirs

            result = run_theirs(jobs, name, files, args, reading, output)
    return replace(result, seconds=time.perf_counter() - began)


job = as_table(run_job)


def saved_inputs(
    inputs: "Inputs | Result", output: PathLike | None, opened: ExitStack
) -> list[str]:
    """A pipe or a result is saved first, since a driver may read its input twice."""
    from cooccur.corpus.inputs import is_pipe, names, refuse_output_in, spool

    def saved(name: str, save: Callable[[Path], None]) -> str:
        save(path := opened.enter_context(scratch()) / name)
        return str(path)

    if isinstance(inputs, Result):
        return [saved("result", inputs.save)]
    if output:
        refuse_output_in(inputs, output)
    return [
        saved("stdin", partial(spool, each)) if is_pipe(each) else each for each in names(inputs)
    ]


def located(job: Any) -> Any:
    """A job's class or its file, which for one of ours is in the package."""
    if isinstance(job, str) and job in JOBS:
        return PACKAGE / f"jobs/patterns/{job}.py"
    refuse_other_than_a_job(job, mine=False)
    return job


def refuse_other_than_a_job(name: object, mine: bool) -> None:
    if mine:
        raise CooccurError("A job of your own has no parts to replace: leave out --mine.")
    if isinstance(name, str | os.PathLike):
        if not os.path.isfile(os.path.expanduser(name)):
            raise CooccurError(
                f"There is no job {str(name)!r}: give the path of an mrjob file, or choose from"
                f" {', '.join(JOBS)}."
            )
    elif not (isinstance(name, type) and hasattr(name, "make_runner")):
        raise CooccurError(f"{name!r} is not a job: give a subclass of MRJob, with no brackets.")
