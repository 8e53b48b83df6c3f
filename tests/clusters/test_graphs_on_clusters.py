"""Part III's jobs on the real things."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from graph_oracles import GNUTELLA, are_as_published, parsed

pytestmark = pytest.mark.cluster

# Nearly all of a round's time goes in starting Java, so its tasks share their manager's.
CHEAPLY = "--runner hadoop --mappers 1 --reducers 1 -- -Dmapreduce.job.ubertask.enable=true"


def side_by_side(graph, *jobs):
    def run(job):
        command = [sys.executable, "-m", "cooccur", "job", *job.split(), graph, *CHEAPLY.split()]
        return parsed(subprocess.check_output(command, text=True))

    with ThreadPoolExecutor() as pool:
        return list(pool.map(run, jobs))


def test_the_published_figures_on_hadoop(outside, hadoop):
    are_as_published(*side_by_side(outside / GNUTELLA, "bfs --source 367", "pagerank"))
