"""What a task does beyond its records: the files that it touches, and the variables it leaves."""

import errno
import os
import pickle
import site
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from cooccur.files import PACKAGE
from cooccur.mapreduce.failures import is_the_users

WRITING = os.O_WRONLY | os.O_RDWR
ON_EVERY_NODE = ["/dev", "/etc", "/proc", "/sys", "/usr", "/lib", "/System", "/Library"]

_watchers: list["Files"] = []


class Files:
    def __init__(self, own: Path) -> None:
        self.written: dict[str, int | None] = {}  # outside its folder, with the size before
        self._own, self._only_declared = own, False

    @contextmanager
    def watched(self, only_declared: bool, on: bool) -> Iterator[None]:
        if on:
            _listen()
        self._only_declared = only_declared
        _watchers[:] = [self] * on
        try:
            yield
        finally:
            _watchers.clear()

    def put_back(self) -> None:
        """Remove what the tasks made outside their folders, and what they added to a file."""
        for path, size in reversed(self.written.items()):
            with suppress(OSError):
                if size is None:
                    (os.rmdir if os.path.isdir(path) else os.remove)(path)
                elif size >= 0:
                    os.truncate(path, size)

    def opening(self, path: str, flags: int) -> None:
        if any(Path(path).is_relative_to(place) for place in (str(self._own), *_shared_places())):
            return
        if flags & WRITING:
            if os.path.isdir(path) or flags & os.O_EXCL:  # a temporary file, or no file at all
                return
            size = os.path.getsize(path) if os.path.exists(path) else None
            self.written.setdefault(path, size if size is None or flags & os.O_APPEND else -1)
        elif self._only_declared and os.path.isfile(path) and not _is_temporary(path, self.written):
            raise FileNotFoundError(
                errno.ENOENT, "A cluster's machines do not have this file", path
            )


def _is_temporary(path: str, written: dict[str, int | None]) -> bool:
    return path in written or any(part.startswith("tmp") for part in Path(path).parts[2:])


@cache
def _shared_places() -> list[str]:
    python = [sys.prefix, sys.base_prefix, site.getusersitepackages(), str(PACKAGE)]
    return [*python, *map(os.path.realpath, python), *ON_EVERY_NODE]


@cache
def _listen() -> None:
    """Python cannot take a listener away again, so there is one, which is mostly idle."""

    def heard(event: str, args: tuple[Any, ...]) -> None:
        if _watchers and event in ("open", "os.mkdir") and not isinstance(args[0], int):
            flags = args[2] if event == "open" else os.O_WRONLY
            _watchers[0].opening(os.path.abspath(os.fsdecode(args[0])), flags)

    sys.addaudithook(heard)


def variables(kind: type) -> dict[str, bytes]:
    """The job's class attributes and globals, and those of the modules beside it."""
    methods = [each for each in vars(kind).values() if isinstance(each, FunctionType)]
    owners = [vars(kind), *(method.__globals__ for method in methods[:1])]
    for each in list(owners[-1].values()):
        file = str(getattr(each, "__file__", "")) if isinstance(each, ModuleType) else ""
        if file and not file.startswith(tuple(_shared_places())):
            owners.append(vars(each))
    found = {}
    for name, value in (item for owner in owners for item in owner.items()):
        if not (name.startswith("__") or callable(value)):
            with suppress(Exception):  # a module, say
                found[name] = pickle.dumps(value)
    return found


def opened_by_the_driver() -> dict[str, int]:
    """From now on, the size of each file that the user's own code opens outside a task."""
    sizes: dict[str, int] = {}
    standard = (sysconfig.get_path("stdlib"), "<frozen")

    def heard(event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not _watchers and not isinstance(args[0], int):
            files = (
                frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe(1))
            )
            caller = next(
                (x for x in files if "site-packages" in x or not x.startswith(standard)), ""
            )
            if is_the_users(caller) and os.path.isfile(args[0]):
                sizes[os.path.abspath(os.fsdecode(args[0]))] = os.path.getsize(args[0])

    sys.addaudithook(heard)
    return sizes
