"""Running someone else's code so that it can reach nothing of ours.

Linux's Landlock keeps it to its own folder. A seccomp filter closes what Landlock leaves open.
"""

import errno
import json
import os
import pickle
import sys
import sysconfig
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any, NamedTuple

from cooccur.files import PACKAGE, SHIPPED

ASKED = "COOCCUR_CUSTODY"  # an environment variable
OLDEST_LANDLOCK = 3  # of Linux 6.2, which was the first to guard against truncation
LARGEST_FILE = 2**28
SYSTEM = ["/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/share/zoneinfo"]
SYSTEM += ["/etc/ld.so.cache", "/etc/localtime", "/dev/urandom"]
WITHHELD = ["examples", "notebooks", "exercises/solutions"]  # in the package
REFUSED = ["socket", "io_uring_setup"]
# Python's own library makes these calls on its files, so they do nothing, and do not fail.
IGNORED = "chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes utimensat"
IGNORED += " futimesat setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr"
IGNORED += " setsid setpgid"  # so that everything it starts can be ended with it


class Custody(NamedTuple):
    """How another person's code is run."""

    confined: bool = True
    memory: int = 2**30

    def environment(self, writable: Path, *readable: Path) -> dict[str, str]:
        """All of a new process's. Ours may hold keys."""
        kept = ["PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE"]
        env = {name: os.environ[name] for name in kept if name in os.environ}
        env |= dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(writable))
        env |= {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "1", "OPENBLAS_NUM_THREADS": "1"}
        env["PYTHONPATH"] = str(PACKAGE.parent)
        return env | {ASKED: json.dumps([*self, *map(str, [writable, *readable])])}


@cache
def obstacle() -> str:
    """Why code cannot be confined on this machine, if it cannot."""
    if sys.platform != "linux":
        return "only Linux has the means"
    import py_landlock

    try:
        import pyseccomp  # noqa: F401

        version = py_landlock.get_abi_version()
    except (py_landlock.LandlockError, OSError):
        return "its kernel does not offer Landlock"
    except RuntimeError:
        return "it lacks libseccomp"
    return "it needs Linux 6.2 or later" * (version < OLDEST_LANDLOCK)


def enter_if_asked() -> None:
    """For good, and for all that this process starts. Call it before any of their code."""
    if ASKED not in os.environ or sys.platform == "win32":
        return
    import resource

    confined, memory, writable, *readable = json.loads(os.environ.pop(ASKED))
    with suppress(OSError):  # if memory runs out, Linux is to end this process, and not ours
        Path("/proc/self/oom_score_adj").write_text("1000")
    if confined:
        _restrict(writable, readable)
    for limit, most in [(resource.RLIMIT_DATA, memory), (resource.RLIMIT_FSIZE, LARGEST_FILE)]:
        if sys.platform == "linux" and not 0 <= resource.getrlimit(limit)[1] < most:
            resource.setrlimit(limit, (most, most))


def _restrict(writable: str, readable: list[str]) -> None:
    import pyseccomp
    from py_landlock import AccessFs, Landlock

    calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for names, number in [(REFUSED, errno.EACCES), (IGNORED.split(), 0)]:
        for name in names:
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, name) > 0:
                calls.add_rule(pyseccomp.ERRNO(number), name)
    rules, reading = Landlock(strict=False), AccessFs.READ_FILE | AccessFs.EXECUTE
    for path in filter(os.path.exists, [*_python(), *SYSTEM, *readable]):
        rules.add_path_rule(path, access=reading | AccessFs.READ_DIR * os.path.isdir(path))
    libraries = [each for each in sys.path if Path(each) == PACKAGE.parent]
    rules.add_path_rule(*libraries, access=AccessFs.READ_DIR)  # names, so that imports work
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | AccessFs.WRITE_FILE)
    rules.allow_read_write(writable).add_path_rule(writable, access=AccessFs.REFER).apply()
    calls.load()


def _python() -> Iterator[str]:
    """Not all of sys.prefix, nor the folder above the package: either may hold anything."""
    yield from (sys.executable, f"{sys.prefix}/pyvenv.cfg", f"{sys.base_prefix}/lib")
    yield from (sysconfig.get_path("stdlib"), str(SHIPPED / "data"))
    for library in (Path(x) for x in sys.path if x.endswith(("site-packages", "dist-packages"))):
        yield from map(str, _all_but(library, [PACKAGE]))
    yield from map(str, _all_but(PACKAGE, [PACKAGE / name for name in WITHHELD]))


def _all_but(path: Path, left_out: list[Path]) -> Iterator[Path]:
    """Landlock can only allow, so a folder with an exception in it is allowed piece by piece."""
    if not any(each.is_relative_to(path) for each in left_out):
        yield path
    elif path not in left_out:
        for child in path.iterdir():
            yield from _all_but(child, left_out)


class PlainData(pickle.Unpickler):
    """Reads what their process wrote, and runs none of it."""

    def __init__(self, file: IO[bytes], classes: Collection[type] = ()) -> None:
        super().__init__(file)
        self._classes = {(each.__module__, each.__name__): each for each in classes}

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) not in self._classes:
            raise pickle.UnpicklingError(f"{module}.{name} is not plain data")
        # A pickle can set a class's attributes, so it is given one that nothing else uses.
        return type(name, (self._classes[module, name],), {})
