"""job, check and forecast."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import cooccur
from cooccur.cli.options import (
    CLUSTERS,
    INPUT_HELP,
    Commands,
    add_command,
    add_reading,
    add_running,
    add_tasks,
    report,
)
from cooccur.jobs.patterns import JOBS

RUNNERS = ["local", "inline", *CLUSTERS]


def job(counters: bool, **options: Any) -> None:
    """Run any mrjob program as Hadoop would, or one of ours by name, and print its output.

    Whatever follows -- goes to the job, as in: -- --top 3 --jobconf mapreduce.job.reduces=2
    """
    result = cooccur.run_job(**options)
    if not options["output"]:
        sys.stdout.writelines(result.lines())
    report(result, counters)


def check(as_json: bool, **options: Any) -> int:
    """Find the bug that would show only on a cluster, in any mrjob program.

    It is run in the ways that Hadoop may. The exit status is 3 if any changes its answer.
    Whatever follows -- goes to the job.
    """
    report = cooccur.check(**options)
    print(json.dumps(report.as_dict(), indent=1) if as_json else report.text())
    return 3 if report.faults else 0


def forecast(as_json: bool, **options: Any) -> None:
    """Time any mrjob program on a sample, and project its time and price at another size.

    Nothing is launched. Whatever follows -- goes to the job.
    """
    found = cooccur.forecast(**options)
    print(json.dumps(found.rows(), indent=1) if as_json else found.text())


def _sizes(text: str) -> list[int]:
    if not all(each.strip().isdecimal() for each in text.split(",")):
        raise argparse.ArgumentTypeError("give numbers, such as 5,9")
    return list(map(int, text.split(",")))


def _add_our_jobs_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--pattern", metavar="REGEX", help="grep: what to look for")
    add("--method", choices=["pairs", "stripes"], help="pmi, bigrams (default: stripes)")
    add("--threshold", type=int, metavar="N", help="pmi: the fewest lines for a pair (default: 10)")
    add("--min-score", type=float, metavar="X", help="tfidf: drop words that reach this nowhere")
    add("--source", metavar="NODE", help="bfs: the node to start from")
    add("--rounds", type=int, metavar="N", help="pagerank: how many (default: 15)")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "job", job, "job mine.py book.txt --reducers 3 --counters")
    parser.set_defaults(args=[])
    parser.add_argument("name", metavar="FILE.py|NAME", help=f"a job, or {', '.join(JOBS)}")
    parser.add_argument("inputs", metavar="INPUT", nargs="+", help=INPUT_HELP)
    parser.add_argument(
        "--output",
        type=Path,
        metavar="DIR",
        help="a new folder for the part files",
    )
    _add_our_jobs_options(parser)
    parser.add_argument(
        "--spark-api", action="store_true", help="bigrams: use Spark's own API, not mrjob"
    )
    add_reading(
        parser, "a line; for tfidf, a file, or the text between its ---END.OF.DOCUMENT--- lines"
    )
    parser.add_argument("--way", help="replay a run that `cooccur check` found")
    add_running(parser, RUNNERS)
    add_tasks(parser, "reduce tasks, unless the job fixes them (default: 1; more for our own jobs)")

    parser = add_command(commands, "check", check, "check mine.py sales.csv -- --top 3")
    parser.set_defaults(args=[])
    parser.add_argument("job", metavar="FILE.py|NAME", help="an mrjob program, or one of ours")
    parser.add_argument("inputs", metavar="INPUT", nargs="+", help="as for `cooccur job`")
    _add_our_jobs_options(parser)
    parser.add_argument("--json", dest="as_json", action="store_true", help="for a program to read")
    parser.add_argument("--seconds", type=float, default=15, help="the most to spend (default: 15)")
    add_reading(parser, "a line")

    example = "forecast mine.py sample.txt --size 20GB --workers 5,9"
    parser = add_command(commands, "forecast", forecast, example)
    parser.set_defaults(args=[])
    parser.add_argument("job", metavar="FILE.py", help="an mrjob program")
    parser.add_argument("inputs", metavar="INPUT", nargs="+", help="a sample: a few MB is best")
    parser.add_argument("--size", required=True, help="of all the data as text, such as 20GB")
    parser.add_argument(
        "--workers",
        type=_sizes,
        metavar="N,N",
        help="machines on EMR, or else tasks at once (default: 5,9, or one a core)",
    )
    parser.add_argument("--on", choices=["emr", "hadoop", "local"], default="emr")
    parser.add_argument("--json", dest="as_json", action="store_true", help="for a program to read")
    add_reading(parser, "a line")
    add_tasks(parser, "reduce tasks, unless the job fixes them (default: 1; on EMR, 2 a worker)")
