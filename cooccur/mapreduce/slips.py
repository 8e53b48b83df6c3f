"""Common slips in a job, whose errors arise far from the line that is at fault."""

import ast
import dis
import inspect
import linecache
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from mrjob.job import MRJob

from cooccur.mapreduce.failures import Frame, JobError, at, brief

EXTENDED = {
    "__init__": "`super().__init__(*args, **kwargs)`, and give it those parameters",
    "configure_args": "`super().configure_args()`",
    "load_args": "`super().load_args(args)`",
}


class ReturnedPairError(TypeError):
    frame: Frame


def defined(function: Any) -> list[Frame]:
    code = getattr(function, "__code__", None)
    return [(code.co_filename, code.co_firstlineno, code.co_name)] if code else []


def made(kind: type[MRJob], *args: list[str]) -> MRJob:
    """The job, fit to be run as a whole."""
    try:
        job = kind(*args)
        is_task = job.is_task()
    except (AttributeError, TypeError, ValueError) as error:
        for name, call in EXTENDED.items():
            own = getattr(kind, name)
            if (
                own is not getattr(MRJob, name)
                and defined(own)
                and name not in own.__code__.co_names
            ):
                problem = f"{kind.__name__}'s {name} hides mrjob's own: begin it with {call}."
                raise _located(problem, own) from error
        raise
    if is_task:
        raise JobError(
            "--mapper, --combiner and --reducer start one task, and this runs the whole job: leave"
            " the option out, or give it to `python FILE`."
        )
    return job


def refuse_odd_steps(job: MRJob) -> None:
    steps = job.steps()
    if not (isinstance(steps, list | tuple) and all(hasattr(s, "description") for s in steps)):
        gives = "nothing" if steps is None else f"a {type(steps).__name__}"
        if isinstance(steps, list | tuple):
            gives += " with other things than steps"
        problem = f"{type(job).__name__}'s steps returns {gives}: write `return [MRStep(...)]`."
        raise _located(problem, job.steps)


def guarded(function: Any) -> Any:
    """The function itself, unless it has a `return key, value`, which mrjob reads as two pairs."""
    if not defined(function) or inspect.isgeneratorfunction(function):
        return function
    tidying = ("SWAP", "POP_TOP")  # which leave a loop
    code = (each for each in dis.get_instructions(function) if each.opname not in tidying)
    lines = [
        last.positions.lineno
        for before, last in pairwise(code)
        if last.opname.startswith("RETURN_") and last.positions
        for source in [before if last.opname == "RETURN_VALUE" else last]
        if _is_pair(source.argval)
        or (source.opname in ("BUILD_TUPLE", "BUILD_LIST") and source.argval == 2)
    ]
    return _checking(function, lines[0]) if lines and lines[0] else function


def _checking(function: Callable[..., Any], line: int) -> Callable[..., Any]:
    def checked(*args: Any) -> Any:
        result = function(*args)
        if _is_pair(result) and not all(map(_is_pair, result)):
            error = ReturnedPairError(f"it returned {brief(repr(result))}")
            [(file, _, name)] = defined(function)
            error.frame = file, line, name
            raise error
        return result

    return checked


def _is_pair(thing: Any) -> bool:
    return isinstance(thing, tuple | list) and len(thing) == 2


def prints(files: Iterable[str]) -> list[str]:
    """Where the classes in these files print to standard output."""
    found = []
    for file in files:
        with suppress(SyntaxError):
            tree = ast.parse("".join(linecache.getlines(file)))
            found += [
                f"There is a print {at(file, call.lineno, method.name)}"
                for kind in tree.body
                if isinstance(kind, ast.ClassDef)
                for method in kind.body
                if isinstance(method, ast.FunctionDef)
                for call in ast.walk(method)
                if isinstance(call, ast.Call) and ast.unparse(call.func) == "print"
                if "stderr" not in ast.unparse(call)
            ]
    return found[:3]


def _located(problem: str, function: Any) -> JobError:
    return JobError("\n  ".join([problem, *(at(*frame) for frame in defined(function))]))
