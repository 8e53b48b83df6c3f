"""cooccur beside its peers, whole process, with equal answers. Prints Markdown tables.

python benchmarks/run.py [PART...]
"""

import compileall
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import corpora
import tables
from checking import check
from forecasts import forecast, forecast_hadoop, small_hadoop
from marking import marking
from measure import Timing, heading, ours, peer, require_equal, row, timed

import cooccur
from cooccur.files import PACKAGE
from cooccur.runners import minicluster

JOBS = Path(__file__).parent / "jobs"
QUERY = ["--func", 1, "--top", 3]
PATIENCE = 60  # seconds that a peer is given
LINES = [*QUERY, "--documents", "line"]


def size(path: Path) -> str:
    total = sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))
    return f"{total / 2**20:,.0f} MB"


def direct() -> None:
    heading("input", "size", "cooccur", "DuckDB", "Polars", "times the faster peer")
    for name, path, target in [
        ("English", corpora.english_1gb(), "capital"),
        ("held out: an English-German dictionary", corpora.held_out(), "capital"),
        ("generated", corpora.generated(), "capital"),
        ("English, target `the`", corpora.english_1gb(), "the"),
        ("six-word documents", corpora.six_words(), "capital"),
        ("3 million more distinct words", corpora.many_words(), "capital"),
        ("20,000 files", corpora.small_files(), "capital"),
        ("English, once", corpora.english(), "capital"),
    ]:
        mine = ours("rank", target, path, *LINES, times=3)
        theirs = [
            peer(p, path / "*" if path.is_dir() else path, target, limit=PATIENCE)
            for p in ("with_duckdb", "with_polars")
        ]
        finished = [each for each in theirs if each.seconds < PATIENCE]
        for each in finished:
            require_equal(mine, each)
        cells = [each if each in finished else f"stopped at {PATIENCE} s" for each in theirs]
        row(
            name,
            size(path),
            mine,
            *cells,
            f"{'' if finished else 'over '}{min(theirs).seconds / mine.seconds:.1f}",
        )


def shapes() -> None:
    """Inputs that the peers cannot read."""
    heading("input", "cooccur", "share of the plain rate")
    big = corpora.english_1gb()
    plain = ours("rank", "capital", big, *LINES, times=3)
    row("English, 1 GB (the plain rate)", plain, "")

    def compare(name: str, *args: object, scale: int = 1, base: Timing = plain) -> Timing:
        timing = ours("rank", *args, times=3 if scale == 1 else 1)
        row(name, timing, f"{scale * base.seconds / timing.seconds:.0%}")
        return timing

    compare("ten times as much", "capital", corpora.english_10gb(), *LINES, scale=10)
    require_equal(plain, compare("as a SequenceFile", "capital", corpora.imported(big), *QUERY))
    six = ours("rank", "capital", corpora.six_words(), *LINES, times=3)
    compare(
        "six-word documents as a SequenceFile",
        "capital",
        corpora.imported(corpora.six_words()),
        *QUERY,
        base=six,
    )
    compare("with markers, 1 GB", "capital", corpora.marked(), *QUERY)
    compare("as one document", "capital", big, *QUERY, "--documents", "file")
    compare("with no --documents, so read twice", "capital", big, *QUERY)
    compare(
        "Russian, Ukrainian, German, French and Japanese, 1 GB", "файл", corpora.foreign(), *LINES
    )


def local() -> None:
    heading("mapper", "size", "cooccur", "plain mrjob", "times as fast")
    for mapper, path in [("record", corpora.english_10mb()), ("batch", corpora.english())]:
        mine = ours(
            "rank", "capital", path, *LINES, "--runner", "local", "--mapper", mapper, times=2
        )
        plain = peer("with_mrjob", "-q", "--no-conf", "-r", "local", path, "--target", "capital")
        require_equal(mine, plain)
        row(mapper, size(path), mine, plain, f"{plain.seconds / mine.seconds:.1f}")


def beside_mrjob(label: str, mine: Timing, job: Path, *args: object, times: int) -> float:
    """Prints a row, and gives our lead over the faster of mrjob's own two runners."""
    theirs = [
        timed(sys.executable, job, "-q", "--no-conf", *runner, *args, times=times)
        for runner in (["-r", "inline"], ["-r", "local", "--no-bootstrap-mrjob"])
    ]
    for each in theirs:
        if sorted(each.output.splitlines()) != sorted(mine.output.splitlines()):
            sys.exit(f"The answers of {label} differ.")
    lead = min(theirs).seconds / mine.seconds
    row(label, mine, *(f"{each.seconds:.2f} s" for each in theirs), f"{lead:.1f}")
    return lead


def any_job() -> None:
    """Ordinary jobs, written without sight of our executor, beside mrjob's own two runners."""
    for megabytes in (1, 20):
        heading(
            f"job, {megabytes} MB", "cooccur", "mrjob inline", "mrjob local", "times the faster"
        )
        ratios, times = [], 3 if megabytes == 1 else 1
        for name, kind in tables.JOBS.items():
            job, path = JOBS / f"{name}.py", corpora.for_job(kind, megabytes)
            mine = ours("job", job, path, times=times)
            ratios.append(beside_mrjob(f"`{name}`", mine, job, path, times=times))
        row("geometric mean", "", "", "", f"**{statistics.geometric_mean(ratios):.1f}**")


def graphs() -> None:
    """Part III's jobs, beside the same files on mrjob's own two runners."""
    inputs = [(f"{n:,} nodes", corpora.graph(n), 0) for n in (6_300, 63_000)]
    if outside := os.environ.get("COOCCUR_TEST_DATA"):
        inputs.insert(0, ("Gnutella", Path(outside, "gnutella/p2p-Gnutella08-adj.txt"), 367))
    heading("job and graph", "cooccur", "mrjob inline", "mrjob local", "times the faster")
    ratios = []
    for graph, path, source in inputs:
        for name, option in [("bfs", f"--source={source}"), ("pagerank", "--rounds=15")]:
            mine, job = ours("job", name, path, option), PACKAGE / f"jobs/patterns/{name}.py"
            ratios.append(beside_mrjob(f"`{name}`, {graph}", mine, job, path, option, times=1))
    row("geometric mean", "", "", "", f"**{statistics.geometric_mean(ratios):.1f}**")


def memory() -> None:
    heading("job, 200 MB", "cooccur")
    for name, kind in tables.JOBS.items():
        with tempfile.TemporaryDirectory() as folder:
            path = corpora.for_job(kind, 200)
            row(f"`{name}`", ours("job", JOBS / f"{name}.py", path, "--output", f"{folder}/out"))
    row("`one_key`", ours("job", JOBS / "one_key.py", corpora.for_job("text", 200)))


def hadoop() -> None:
    """Both start from a local file, so both pay for putting it in HDFS."""
    path = corpora.english_1gb()
    with small_hadoop():
        command = minicluster.home() / "bin/hadoop"
        mine = ours("rank", "capital", path, *LINES, "--runner", "hadoop", "--mapper", "batch")
        require_equal(mine, ours("rank", "capital", path, *LINES))
        timed(command, "fs", "-rm", "-r", "-f", "/in", "/out")
        java = timed(command, "fs", "-put", path, "/in").seconds
        java += timed(
            command,
            "org.apache.hadoop.examples.WordCount",
            "-Dmapreduce.job.reduces=2",
            "/in",
            "/out",
        ).seconds
        timed(command, "fs", "-rm", "-r", "-f", "/in", "/out")
    heading("size", "cooccur, batch mapper, both jobs", "Hadoop's word count", "times as fast")
    row(size(path), f"{mine.seconds:.0f} s", f"{java:.0f} s", f"{java / mine.seconds:.1f}")


def patterns() -> None:
    """Part II's jobs on the local runner, as multiples of a plain mrjob word count's time."""
    paths = [corpora.short_lines_1mb(), corpora.short_lines_10mb()]
    heading("job", *(f"{size(path)} of English" for path in paths))
    plain = [peer("word_count", "-q", "--no-conf", "-r", "local", path) for path in paths]
    row("plain mrjob word count", *plain)
    methods = [
        f"{name} --method {method}"
        for name in ("pmi", "bigrams")
        for method in ("pairs", "stripes")
    ]
    for job in [
        "wordcount",
        "grep --pattern capital",
        "prefixes",
        "letters",
        *methods,
        "index",
        "tfidf",
    ]:
        name, *options = job.split()
        timings = [ours("job", name, path, *options) for path in paths]
        if name == "wordcount":
            for mine, theirs in zip(timings, plain, strict=True):
                assert mine.output.count("\n") == theirs.output.count("\n")
        cells = [f"{t.seconds / p.seconds:.2f}× ({t})" for t, p in zip(timings, plain, strict=True)]
        row(f"`{job}`", *cells)


def small() -> None:
    heading("what", "time")
    row("`cooccur --help`", f"{ours('--help', times=5).seconds:.2f} s")
    row(
        "`cooccur rank capital addresses`",
        f"{ours('rank', 'capital', 'addresses', times=5).seconds:.2f} s",
    )
    loaded = cooccur.LoadedCorpus("addresses")
    loaded.rank("gold")
    for target in ("capital", "the"):
        began = time.perf_counter()
        loaded.rank(target, func=1)
        row(f"`{target}` on the loaded addresses", f"{1000 * (time.perf_counter() - began):.0f} ms")


HERE = [small, direct, shapes, local, any_job, memory, check, patterns, graphs, forecast, marking]
PARTS = {part.__name__: part for part in [*HERE, hadoop, forecast_hadoop]}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"There is no part {min(unknown)}: choose from {', '.join(PARTS)}.")
    compileall.compile_dir(PACKAGE, quiet=1)  # as pip has, for the peers
    ours("rank", "jury", "bill-of-rights")  # compile first
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
