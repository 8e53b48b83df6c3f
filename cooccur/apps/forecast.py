"""How long a job would take, and what it would cost, at any size and on any number of machines."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from cooccur.apps import profiles
from cooccur.apps.job import located, saved_inputs
from cooccur.config import size_in_bytes
from cooccur.errors import CooccurError
from cooccur.files import PathLike
from cooccur.forecasting.machines import PLACES
from cooccur.forecasting.projection import Work, projected
from cooccur.forecasting.scheduler import Cluster
from cooccur.mapreduce.arguments import job_arguments
from cooccur.report import prices
from cooccur.report.forecast import Forecast
from cooccur.runners.settings import MAX_TASKS, Settings, every_core
from cooccur.workbook import folder

if TYPE_CHECKING:
    from mrjob.job import MRJob

    from cooccur.corpus.inputs import Inputs
    from cooccur.corpus.text import Split

LARGEST = 100 * 2**40
MOST_WORKERS = 1000


def forecast(
    job: "PathLike | type[MRJob]",
    inputs: "Inputs",
    *,
    size: str | int,
    workers: int | Sequence[int] | None = None,
    on: str = "emr",
    mappers: int | None = None,
    reducers: int | None = None,
    combiner: bool = True,
    args: str | Sequence[object] = (),
    documents: "Split | None" = None,
    encoding: str = "utf-8",
    field: str | None = None,
    **options: Any,
) -> Forecast:
    """Time an mrjob program on a sample here, and project its time and price. Nothing is launched.

    job: its file or its class, or the name of one of ours
    inputs: a sample of the data; a few MB is best
    size: of all the data as text, such as "20GB"
    workers: machines on EMR, or else tasks at once; by default 5 and 9, or one a core
    on: "emr", "hadoop" or "local"
    reducers: by default 1, as for `job`; on EMR, two for each worker
    The rest are as for `job`.
    """
    if on not in PLACES:
        raise CooccurError(f"on is {on!r}: choose from {', '.join(PLACES)}.")
    if not 0 < (total := size_in_bytes(size)) <= LARGEST:
        raise CooccurError(f"size is {size!r}: give one up to 100TB, such as 20GB.")
    sizes = [workers] if isinstance(workers, int) else list(workers or ())
    sizes = sizes or ([5, 9] if on == "emr" else [every_core()])
    if workers == 0 or not all(isinstance(n, int) and 1 <= n <= MOST_WORKERS for n in sizes):
        raise CooccurError(f"workers is {workers!r}: give numbers from 1 to {MOST_WORKERS:,}.")
    Settings(mappers=mappers, reducers=reducers)  # which checks them
    machines, reading = PLACES[on], {"split": documents, "encoding": encoding, "field": field}
    job, words = located(job), job_arguments(args, options)
    with ExitStack() as opened:
        files = saved_inputs(inputs, None, opened)
        profile = profiles.of_any_job(job, files, words, reading, machines, combiner)
    projections = {}
    for count in sizes:
        usual = min(2 * count, MAX_TASKS) if on == "emr" else 1
        cluster = Cluster(min(count, every_core()) if on == "local" else count, machines.slots)
        work = Work(total, mappers, reducers or usual)
        projections[count] = projected(profile, work, machines, cluster)
    name = job.__name__ if isinstance(job, type) else os.path.basename(job)
    return Forecast(name, total, on, profile, projections, prices.load(folder.answers_if_any()))
