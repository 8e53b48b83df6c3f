"""Check a source in a fresh process, which may loop, crash or eat memory and harm no one else."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Mapping
from contextlib import suppress

import msgspec
import psutil

from cooccur.checks.definition import STARTED, Failure, Judgement
from cooccur.confinement import Custody
from cooccur.errors import CooccurError
from cooccur.files import PACKAGE, scratch
from cooccur.processes import end_group, end_tree

MAX_SECONDS = 15  # of processor time, so that a busy machine costs no one a mark
PATIENCE = 4  # times as long by the clock, for code that only waits
MAX_MEMORY = 2**30
MAX_SAID = 2**24


def judge(
    chapter: str, name: str, source: str, earlier: Mapping[str, str], custody: Custody | None = None
) -> Judgement:
    """The sources go in, and the judgement comes back, by pipes: a full disk fails no one."""
    usual = {**os.environ, "PYTHONPATH": str(PACKAGE.parent)}
    with (
        scratch() as folder,
        psutil.Popen(
            [sys.executable, "-m", "cooccur.checks.isolated.examination", chapter, name],
            cwd=folder,
            env=(custody.environment(folder) if custody else usual) | {"PYTHONHASHSEED": "0"},
            start_new_session=bool(custody),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process,
    ):
        try:
            with suppress(OSError):  # it has stopped, and will say why
                process.stdin.write(json.dumps([source, earlier]).encode() + b"\n")
                process.stdin.flush()
            said, excess = _wait(process)
        finally:
            end_tree(process)
            if custody:
                end_group(process.pid)
        with suppress(subprocess.TimeoutExpired):  # something that it started has got away
            said = process.communicate(timeout=5)[0] if excess else said
    before, started, judgements = said.partition(STARTED)
    # A first judgement is sent before a long search for a better one, which may pass a limit.
    for line in reversed(judgements.splitlines()):
        with suppress(ValueError, RecursionError, msgspec.ValidationError):
            return msgspec.convert(json.loads(line), Judgement)
    if not (started or excess):
        cause = before.decode(errors="replace").strip().rpartition("\n")[2] or "it was stopped"
        raise CooccurError(f"The checker could not start ({cause}), so nothing was checked.")
    return Failure(excess or "Your code made Python stop before the checks were done.").judgement


def _wait(process: psutil.Popen) -> tuple[bytes, str]:
    """What the process wrote, or else the limit that it passed."""
    began = time.monotonic()
    while True:
        try:
            return process.communicate(timeout=0.1)[0], ""
        except subprocess.TimeoutExpired as so_far:
            if len(so_far.output or b"") > MAX_SAID:
                return b"", "Your code writes without end."
        memory = seconds = 0.0
        with suppress(psutil.Error):
            # On Windows, a virtual environment's Python is only a launcher for the real one.
            for each in [process, *process.children(recursive=True)]:
                memory += each.memory_info().rss
                seconds += sum(each.cpu_times()[:2])
        if memory > MAX_MEMORY:
            return b"", "Your code took over 1 GiB of memory. Does something grow without end?"
        elapsed = time.monotonic() - began  # several threads use up processor time faster than this
        if min(seconds, elapsed) > MAX_SECONDS or elapsed > PATIENCE * MAX_SECONDS:
            return b"", (
                f"Your code was still running after {MAX_SECONDS} seconds. Look for a loop that "
                "never ends, or for work that is repeated for every item."
            )
