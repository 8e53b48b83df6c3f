"""Other programs: running them, and leaving none behind."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import psutil


def call(
    command: list[str], env: Mapping[str, str], cwd: Path, on_line: Callable[[str], None]
) -> int:
    """Run a command, passing on each line that it prints. An interrupt ends its children too."""
    with psutil.Popen(
        command,
        env=env,
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            for line in process.stdout:
                on_line(line)
        except BaseException:
            end_tree(process)
            raise
        return int(process.wait() or 0)


def end_group(leader: int) -> None:
    """Those that have left their parents too. It must have been started in a new session."""
    if sys.platform == "win32":
        end_tree(leader)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def end_tree(process: psutil.Process | int) -> None:
    with suppress(psutil.Error):
        if isinstance(process, int):
            process = psutil.Process(process)
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                each.kill()
