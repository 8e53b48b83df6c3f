"""A process for each task, without the cost of starting Python for each.

One helper program imports mrjob and forks the tasks, so that they inherit nothing of the caller's.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any

from cooccur.errors import CooccurError
from cooccur.files import PACKAGE

if TYPE_CHECKING:
    from cooccur.mapreduce.tasks import Outcome, Task


class Workers:
    """Make it before any of the user's code runs, and early: the helper loads meanwhile."""

    # Only a new program is as clean as the helper, and may simply fork it. NumPy starts threads.
    may_fork = False

    def __init__(self, *, inherited: Mapping[str, str] = os.environ, **env: str) -> None:
        forks, Workers.may_fork = Workers.may_fork and "numpy" not in sys.modules, False
        self._helper: Any = _Forked() if forks else _started(inherited, env)
        self.read: Callable[[IO[bytes]], Any] = pickle.load

    def run(
        self, tasks: Sequence["Task"], at_once: int, seconds: float | None = None
    ) -> Iterator[tuple[int, "Outcome"]]:
        """Each task's place in `tasks` and its outcome, as they end."""
        pipes = self._helper
        try:
            pickle.dump((tasks, at_once, seconds), pipes.stdin)
            pipes.stdin.flush()
            for _ in tasks:
                yield self.read(pipes.stdout)
        except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
            self.end()
            raise died("The process that starts tasks", self._helper.wait()) from error

    def end(self) -> None:
        if sys.platform == "win32":
            from cooccur.processes import end_tree

            end_tree(self._helper.pid)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._helper.pid, signal.SIGKILL)

    def close(self) -> None:
        self.end()
        for pipe in (self._helper.stdout, self._helper.stdin):
            with suppress(OSError):
                pipe.close()
        self._helper.wait()


def _started(inherited: Mapping[str, str], env: dict[str, str]) -> "subprocess.Popen[bytes]":
    path = filter(None, [str(PACKAGE.parent), inherited.get("PYTHONPATH")])
    env["PYTHONPATH"] = os.pathsep.join(path)
    env["SETUPTOOLS_USE_DISTUTILS"] = "stdlib"  # or mrjob imports all of setuptools
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "cooccur.mapreduce.forker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**inherited, **env},
        start_new_session=True,  # so that it and its tasks can be ended together
    )


class _Forked:
    """The same without loading mrjob a second time, which is a fifth of a small run."""

    pid: int
    _status: list[int]

    def __init__(self) -> None:
        if sys.platform != "linux":
            raise NotImplementedError
        from cooccur.mapreduce import forker

        forker.warm_up()
        requests, replies = os.pipe(), os.pipe()
        if not (pid := os.fork()):
            try:
                os.setpgid(0, 0)
                os.close(requests[1])
                os.close(replies[0])
                sys.path[:] = [each for each in sys.path if each != os.getcwd()]
                forker.serve(requests[0], replies[1])
            finally:
                os._exit(0)
        with suppress(OSError):
            os.setpgid(pid, pid)
        os.close(requests[0])
        os.close(replies[1])
        self.pid, self._status = pid, []
        self.stdin, self.stdout = os.fdopen(requests[1], "wb"), os.fdopen(replies[0], "rb")

    def wait(self) -> int:
        self._status = self._status or [os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])]
        return self._status[0]


def died(who: str, status: int) -> CooccurError:
    cause = f"ended with status {status}"
    if status < 0:
        cause = f"was killed by signal {-status}, perhaps for lack of memory"
    return CooccurError(f"{who} {cause}, so there is no result.")
