import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from graph_oracles import (
    AT_EACH_DISTANCE,
    GNUTELLA,
    are_as_published,
    as_text,
    distances,
    parsed,
    random_graph,
    ranks,
)

import cooccur
from cooccur.files import PACKAGE
from cooccur.jobs.patterns.pagerank import WHOLE

UNTIDY = (
    "\ufeff# FromNodeId\tToNodeId\r\n\r\na 10  10\r\n  a\ta\r\n10\t9 é\r\n   \r\n"
    '  # not a node\r\na 10\r\n9 "#b\\\r\n-1 a\r\nalone'
)
TIDY = {
    "-1": {"a"},
    "9": {'"#b\\'},
    "10": {"9", "é"},
    '"#b\\': set(),
    "a": {"a", "10"},
    "alone": set(),
    "é": set(),
}


@pytest.mark.parametrize(
    ("seed", "runner", "mappers", "reducers"),
    [(1, "inline", 1, 1), (2, "inline", 2, 3), (3, "local", 3, 2)],
)
def test_both_agree_with_plain_python(seed, runner, mappers, reducers):
    Path("graph").write_text(as_text(graph := random_graph(seed)))
    tasks = {"runner": runner, "mappers": mappers, "reducers": reducers}
    found = cooccur.job("bfs", "graph", source=0, **tasks)
    assert dict(zip(found.node, found.distance, strict=True)) == distances(graph, "0")
    found = cooccur.job("pagerank", "graph", rounds=3, **tasks)
    assert list(found.node) == list(graph)
    assert list(found["rank"]) == pytest.approx(list(ranks(graph, 3).values()), rel=1e-12)


def test_pagerank_counts_how_far_each_round_moves():
    Path("graph").write_text(as_text(graph := random_graph(1)))
    _, *rounds = cooccur.run_job("pagerank", "graph", rounds=2, runner="inline").jobs
    moved = [
        sum(abs(ranks(graph, n + 1)[node] - ranks(graph, n)[node]) for node in graph)
        for n in (0, 1)
    ]
    assert [job.counters["pagerank: moved"] / WHOLE for job in rounds] == pytest.approx(moved)


@pytest.mark.parametrize(
    ("name", "option", "expected"),
    [
        ("bfs", "--source=a", distances(TIDY, "a")),
        ("bfs", "--source=é", {"é": 0}),
        ("pagerank", "--rounds=2", ranks(TIDY, 2)),
    ],
)
def test_an_untidy_graph_by_name_and_in_a_copy_on_plain_mrjob(name, option, expected, cli):
    Path("graph").write_bytes(UNTIDY.encode())
    out = cli("job", name, "graph", option, "--runner", "inline").out
    assert parsed(out) == pytest.approx(expected)
    assert list(parsed(out)) == [node for node in TIDY if node in expected]
    copy = shutil.copy(PACKAGE / f"jobs/patterns/{name}.py", ".")
    plain = subprocess.check_output([sys.executable, copy, "-q", "--no-conf", "graph", option])
    assert plain.decode() == out


def test_the_published_figures(outside):
    search = cooccur.run_job("bfs", outside / GNUTELLA, source=367)
    are_as_published(dict(search.rows), dict(cooccur.run_job("pagerank", outside / GNUTELLA).rows))
    assert [job.counters.get("bfs: reached", 0) for job in search.jobs] == [*AT_EACH_DISTANCE, 0, 0]


@pytest.mark.parametrize(
    ("args", "graph", "cause"),
    [
        ("bfs", "a b", "needs --source"),
        ("bfs --source c", "a b\n# c", "'c', is not a node"),
        ("bfs --source a --mine", "a b", "leave out --mine"),
        ("pagerank --rounds 0", "a b", "1 or more"),
        ("pagerank", "# a b", "no nodes"),
    ],
)
def test_what_is_refused(args, graph, cause, refused):
    Path("graph").write_text(graph)
    name, *options = args.split()
    assert cause in refused("job", name, "graph", *options, "--runner", "inline")


@pytest.mark.parametrize(
    ("name", "option", "comments"),
    [("bfs", "--source=a", 2000), ("pagerank", "--rounds=2", 0)],
    ids=["bfs, with its source outside the usual sample", "pagerank"],
)
def test_both_pass_the_check(name, option, comments, cli):
    padding = f"#{'-' * 500}\n" * comments
    Path("graph").write_text(f"{padding}a b c\nb c\nb a\nd a\n{padding}")
    status, out, _ = cli("check", name, "graph", option)
    assert status == 0 and out.startswith("No fault") and "Note" not in out
