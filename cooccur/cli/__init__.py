"""The `cooccur` command. Results go to standard output, and all else to standard error."""

import argparse
import gc
import io
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from cooccur import __version__
from cooccur.cli import books, course, experiment, job, rank, workbook
from cooccur.errors import CooccurError
from cooccur.mapreduce.interrupts import raise_again

TAKE_A_JOB = ["job", "check", "forecast"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="cooccur",
        description="Learn MapReduce by ranking the words that go with a word.",
        epilog="Try: cooccur rank capital addresses --top 10",
    )
    top.add_argument("--version", action="version", version=f"cooccur {__version__}")
    commands = top.add_subparsers(title="commands", metavar="COMMAND", required=True)
    rank.add_commands(commands)
    workbook.add_commands(commands)
    course.add_commands(commands)
    experiment.add_commands(commands)
    job.add_commands(commands)
    books.add_commands(commands)
    return top


def _parsed(words: list[str]) -> dict[str, Any]:
    """For a command that takes a job, what follows -- is the job's."""
    if words[0] in TAKE_A_JOB:
        ours = words[: words.index("--")] if "--" in words else words
        options, unknown = parser().parse_known_args(ours)
        if unknown:
            more = " ".join(unknown)
            advice = f". A job's own options go last, after --, as in: -- {more}"
            parser().error(f"unrecognized arguments: {more}{advice * more.startswith('-')}")
        return vars(options) | {"args": words[len(ours) + 1 :]}
    return vars(parser().parse_args(words))


def main(argv: Sequence[str] | None = None) -> int:
    options = _parsed(list(sys.argv[1:] if argv is None else argv) or ["--help"])
    for name in ("SIGTERM", "SIGHUP"):  # clean up after these as after Ctrl-C
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):  # the same bytes on every system
        sys.stdout.reconfigure(encoding="utf-8", newline="\n", errors="surrogateescape")
    try:
        status: int | None = options.pop("command")(**options)
        sys.stdout.flush()
    except CooccurError as error:
        print(f"cooccur: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # as under `| head`
            where = error.filename or "the output is not complete"
            print(f"cooccur: {error.strerror or error}: {where}.", file=sys.stderr)
        return 1
    except MemoryError:
        print("cooccur: Memory ran out: use a smaller input, or fewer --workers.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("cooccur: interrupted.", file=sys.stderr)
        return 130
    return status or 0


def program() -> None:
    # Importing Numba makes a great many objects that stay. Looking for garbage among them, again
    # and again and once more at exit, would take a fifth of a small run.
    gc.set_threshold(200_000)
    # mrjob imports distutils, for which setuptools would load all of itself: another 0.1 s.
    sys.meta_path[:] = [
        each for each in sys.meta_path if type(each).__module__ != "_distutils_hack"
    ]
    if sys.argv[1:2] in (["job"], ["rank"]) and sys.platform == "linux":
        from cooccur.mapreduce.workers import Workers

        Workers.may_fork = True
    sys.unraisablehook = raise_again
    status = main()
    with suppress(OSError):  # said already; Python would say it again at exit, with a traceback
        sys.stdout.close()
    gc.freeze()
    sys.exit(status)
