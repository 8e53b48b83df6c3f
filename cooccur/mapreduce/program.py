"""A job as its tasks get it, and how each of them loads a copy with nothing left in it."""

import io
import linecache
import os
import pickle
import sys
from argparse import Action, ArgumentParser
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING, Any

import mrjob.job
import mrjob.options
from mrjob.job import MRJob

if TYPE_CHECKING:
    from cooccur.jobs.parts import Parts


@dataclass(frozen=True)
class Program:
    home: str  # a folder of all that the job declares; a task starts in a copy of it
    name: str  # the class
    args: list[str]  # its own options, with each file named as it is in `home`
    script: str = ""  # in `home`, unless the class has no file
    as_main: bool = False  # its main block calls run(), and so is meant for tasks too
    origin: str = ""  # the folder that the job came from
    record: str = "line"  # what each of its input's records is called
    libraries: list[str] = field(default_factory=list)  # in `home`, from --py-files
    pickled: bytes = b""  # a class from a notebook's cell
    cells: Mapping[str, list[str]] = field(default_factory=dict)  # its source, for errors
    ready: Any = None  # a class of our own making, for this process only
    parts: "Parts" = field(default_factory=dict)  # in one of our jobs, what may be replaced
    sources: Mapping[str, str] = field(default_factory=dict)  # and the student's code for it

    @contextmanager
    def loaded(self, args: list[str], to_the_end: bool = False) -> Iterator[MRJob]:
        """The job, as if in a new program that was started in the current folder."""
        args = [*self.args, *args]
        if self.ready:
            yield self.ready(args)
            return
        module = ModuleType("__main__" if self.as_main else os.path.splitext(self.script)[0])
        folders = [os.getcwd(), *map(os.path.abspath, self.libraries)]
        with (
            own_imports(folders, hidden=self.origin),
            swapped(sys, argv=[self.script, *args]),
            quick_to_make(),
        ):
            if self.pickled:
                linecache.cache.update({n: (0, None, text, n) for n, text in self.cells.items()})
                with unpickled(self.pickled) as kind:
                    yield kind(args)
                return
            with running(module, os.path.abspath(self.script)) as start:
                run: Any = classmethod(_skip if to_the_end else _stop)
                with suppress(_ReachedRun), swapped(MRJob, run=run):
                    start()
                if self.parts:
                    from cooccur.jobs.parts import for_a_task

                    vars(module).update(vars(for_a_task(self.sources, self.parts)))
                yield getattr(module, self.name)(args)


def quick_to_make() -> AbstractContextManager[None]:
    """Declaring mrjob's hundred runner options is most of a small task's time, so copy them."""

    def add_copies(parser: ArgumentParser) -> None:
        for action in runner_options():
            parser._add_action(copy(action))

    return swapped(mrjob.job, _add_runner_args=add_copies)


@cache
def runner_options() -> list[Action]:
    mrjob.options._add_runner_args(parser := ArgumentParser(add_help=False))
    return parser._actions


class _ReachedRun(BaseException):
    pass


def _skip(*args: Any) -> None:
    pass


def _stop(*args: Any) -> None:
    raise _ReachedRun


@contextmanager
def unpickled(data: bytes) -> Iterator[Any]:
    """A cell's class. PickleProtocol looks for a record's class by name, in its module."""
    load, modules = pickle.Unpickler(io.BytesIO(data)).load, dict[str, ModuleType]()
    kind = load()
    for home, name, thing in load():
        if home not in modules:
            modules[home] = ModuleType(home)
            vars(modules[home]).update(getattr(sys.modules.get(home), "__dict__", {}))
        setattr(modules[home], name, thing)
    with ExitStack() as stack:
        for home, module in modules.items():
            stack.enter_context(importable(home, module))
        yield kind


@contextmanager
def importable(name: str, module: ModuleType) -> Iterator[None]:
    before = sys.modules.pop(name, None)
    sys.modules[name] = module
    try:
        yield
    finally:
        del sys.modules[name]
        if before:
            sys.modules[name] = before


@contextmanager
def running(module: ModuleType, path: str) -> Iterator[Any]:
    """A function that runs the file in `module`, which is importable meanwhile."""
    module.__file__ = path
    linecache.checkcache(path)
    with importable(module.__name__, module):
        with open(path, "rb") as file:
            source = file.read()
        yield lambda: exec(compile(source, path, "exec", dont_inherit=True), vars(module))


@contextmanager
def own_imports(folders: list[str], hidden: str = "") -> Iterator[None]:
    """Modules in `folders` are imported afresh, and those in `hidden` cannot be imported."""

    def take_out() -> dict[str, ModuleType]:
        places = tuple(os.path.join(folder, "") for folder in [*folders, hidden] if folder)
        found = {
            name: module
            for name, module in list(sys.modules.items())
            if (file := str(getattr(module, "__dict__", {}).get("__file__"))).startswith(places)
            and (top := name.partition(".")[0]) not in ("cooccur", "mrjob", "__main__")
            and file.startswith(tuple(place + top for place in places))
        }
        for name in found:
            del sys.modules[name]
        for folder in folders:
            sys.path_importer_cache.pop(folder, None)
        return found

    before = take_out()
    path = [*folders, *(each for each in sys.path if each not in ("", hidden))]
    try:
        with swapped(sys, path=path, dont_write_bytecode=True):
            yield
    finally:
        take_out()
        sys.modules.update(before)


@contextmanager
def swapped(owner: Any, **attributes: Any) -> Iterator[None]:
    before = {name: vars(owner)[name] for name in attributes}
    try:
        for name, value in attributes.items():
            setattr(owner, name, value)
        yield
    finally:
        for name, value in before.items():
            setattr(owner, name, value)
