"""A job's file, run as `python FILE` would run it, but with runners of our choosing."""

import argparse
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import ModuleType
from typing import IO, Any, NoReturn

from mrjob.job import MRJob

from cooccur.errors import CooccurError, disk_is_full
from cooccur.mapreduce import failures, interrupts, options, slips
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.program import own_imports, quick_to_make, running, swapped

MAX_FILE_BYTES = 16 * 2**20

MakeRunner = Callable[[MRJob, bool | None], Any]  # given a job, and whether run() started its file


def drive(path: str, args: list[str], make_runner: MakeRunner, stdout: IO[bytes]) -> bool:
    """The file may simply call run(), or be a driver that makes one job after another.

    Returns whether it read its command line.
    """
    name, path = os.path.basename(path), os.path.abspath(path)
    if os.path.getsize(path) > MAX_FILE_BYTES:
        raise CooccurError(f"{name} is over 16 MiB: name the job's file first, and then its input.")
    module, calls = ModuleType("__main__"), []

    argv = _CommandLine([path, *args])

    def run(kind: type[MRJob]) -> None:
        calls.append("run")
        failures.refuse_removed_methods(kind)
        slips.made(kind).execute()

    def ours(job: MRJob) -> Any:
        calls.append("make_runner")
        return make_runner(job, calls[0] == "run")

    with (
        own_imports([os.path.dirname(path)]),
        swapped(sys, argv=argv),
        _intercepted(name, ours, stdout) as watch,
        swapped(MRJob, run=classmethod(watch.noting(run))),
        running(module, path) as start,
    ):
        start()
    if "make_runner" not in calls and not {"-h", "--help"} & set(args):
        raise _never_started(name, module)
    return argv.was_read or len(argv) <= len(args)


class _CommandLine(list[str]):
    was_read = False  # beyond the program's name

    def __getitem__(self, place: Any) -> Any:
        self.was_read = self.was_read or place != 0
        return super().__getitem__(place)

    def __iter__(self) -> Iterator[str]:
        self.was_read = True
        return super().__iter__()


def start(kind: type[MRJob], args: list[str], make_runner: MakeRunner, stdout: IO[bytes]) -> None:
    """The same for a class, which may drive other jobs from its run_job."""
    failures.refuse_removed_methods(kind)
    with _intercepted(kind.__name__, lambda job: make_runner(job, None), stdout):
        slips.made(kind, args).run_job()


class _Watch:
    """A program may catch its job's failure. That stands, unless a later job succeeds."""

    failure: Exception | None = None

    def noting(self, function: Callable[..., Any], is_a_job: bool = False) -> Callable[..., Any]:
        def noted(*args: Any) -> Any:
            try:
                result = function(*args)
            except Exception as error:
                self.failure = error
                raise
            if is_a_job:
                self.failure = None
            return result

        return noted

    @contextmanager
    def kept(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit):
            if not self.failure:
                raise
        if self.failure:
            raise self.failure


@contextmanager
def _intercepted(
    who: str, make_runner: Callable[[MRJob], Any], stdout: IO[bytes]
) -> Iterator[_Watch]:
    """mrjob has no setting for a runner of one's own, and a driver makes its jobs itself."""

    def refuse(parser: ArgumentParser, message: str) -> NoReturn:
        raise ValueError(message)

    def watched(job: MRJob) -> Any:
        runner = make_runner(job)
        runner.run = watch.noting(runner.run, is_a_job=True)
        return runner

    watch = _Watch()
    text = io.TextIOWrapper(stdout, "utf-8", "replace", newline="\n", write_through=True)
    no_logging = classmethod(lambda *args, **options: None)
    try:
        with (
            swapped(MRJob, make_runner=watch.noting(watched), set_up_logging=no_logging),
            swapped(ArgumentParser, error=refuse),
            options.fitted(),
            quick_to_make(),
            redirect_stdout(text),
            interrupts.never_lost(),
            watch.kept(),
        ):
            yield watch
    except SystemExit as stop:
        if stop.code:
            raise CooccurError(f"{who} stopped ({stop.code}), so there is no result.") from stop
    except Exception as error:
        if isinstance(error, CooccurError) or disk_is_full(error):
            raise
        frames = failures.frames_of(error)
        if isinstance(error, ValueError) and any(file == argparse.__file__ for file, *_ in frames):
            raise CooccurError(f"{who} cannot start: {failures.option_problem(error)}.") from error
        raise JobError("\n  ".join(failures.describe(who, error, frames))) from error
    finally:
        text.detach()


def _never_started(name: str, module: ModuleType) -> CooccurError:
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    if jobs := [each.__name__ for each in classes if issubclass(each, MRJob) and each is not MRJob]:
        start = "main" if callable(vars(module).get("main")) else f"{jobs[-1]}.run"
        return JobError(
            f"{name} never starts its job, so a cluster would write nothing: end it with"
            f' `if __name__ == "__main__": {start}()`.'
        )
    return CooccurError(f"{name} has no job in it: define a subclass of mrjob's MRJob.")
