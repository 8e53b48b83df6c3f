"""One reducer's work shared among cores, where that cannot change a byte of its output.

Hadoop's default is one reducer. If the reducer keeps nothing from one key to the next, then ranges
of its keys can be reduced side by side, and their outputs joined in order.
"""

import dis
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from mrjob.job import MRJob
from mrjob.protocol import StandardJSONProtocol

from cooccur.mapreduce.pages import Span

SMALLEST_SHARE = 2**17  # bytes
SAMPLES = 32  # keys looked at for each share

CHANGES = {"STORE_ATTR", "STORE_GLOBAL", "DELETE_ATTR", "DELETE_GLOBAL", "IMPORT_NAME"}
REACHES_OUT = {"print", "open", "getattr", "setattr", "vars", "globals", "eval", "exec", "super"}
CONSTANTS = (type(None), bool, int, float, str, bytes, frozenset, re.Pattern)
PURE_MODULES = "bisect collections datetime decimal functools heapq itertools json math operator"
PURE_MODULES += " re statistics string"


def keeps_nothing(job: MRJob, number: int) -> bool:
    """Whether the step's reducer plainly has no memory. In any doubt, it has."""
    step, seen = job.steps()[number], dict[int, Any]()

    def is_inert(thing: Any) -> bool:
        if isinstance(thing, CONSTANTS) or thing is job.options or id(thing) in seen:
            return True
        seen[id(thing)] = thing  # kept, so that no other gets its id
        if isinstance(thing, tuple):
            return all(map(is_inert, thing))
        if isinstance(thing, MethodType):
            counts = thing.__func__ is MRJob.increment_counter
            return thing.__self__ is job and (counts or is_inert(thing.__func__))
        if isinstance(thing, ModuleType):
            return thing.__name__ in PURE_MODULES.split()
        if isinstance(thing, type | FunctionType | type(len)):
            home = str(thing.__module__).lstrip("_")
            if home in PURE_MODULES.split() and not getattr(thing, "__closure__", None):
                return True
        return isinstance(thing, FunctionType) and all(map(is_inert, _reached(thing, job)))

    reads, writes = job._pick_protocol_instances(number, "reducer")
    return (
        type(reads) is StandardJSONProtocol
        and type(writes).__module__ in ("mrjob.protocol", "cooccur.jobs.protocols")
        and all(getattr(type(job), m) is getattr(MRJob, m) for m in ("run_reducer", "reduce_pairs"))
        and not (step["reducer_init"] or step["reducer_final"] or step["reducer_pre_filter"])
        and is_inert(step["reducer"])
    )


def _reached(function: FunctionType, job: MRJob) -> list[Any]:
    """All that it can get at but its arguments. A list stands for anything that could change."""
    found = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    found += [[]] * bool(function.__closure__)
    for code in _with_inner(function.__code__):
        for each in dis.get_instructions(code):
            name = each.argval
            if each.opname in CHANGES or (each.opname == "LOAD_GLOBAL" and name in REACHES_OUT):
                found.append([])
            elif each.opname == "LOAD_GLOBAL" and name in function.__globals__:
                found.append(function.__globals__[name])
            elif each.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                if isinstance(getattr(type(job), name, None), MethodType | FunctionType | None):
                    found.append(getattr(job, name, None))
                else:  # such as a property, or a table kept on the class
                    found.append(getattr(type(job), name))
                found += [[]] * name.startswith("__")
    return found


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def shares(spans: Sequence[Span], most: int) -> list[list[Span]]:
    """The same sorted spans cut at a few keys, each range's pieces together."""
    size = sum(span.end - span.start for span in spans)
    if (count := min(most, size // SMALLEST_SHARE)) < 2:
        return [list(spans)]
    # One span is no guide to the others: if the input was sorted, each has its own range of keys.
    step = size // (SAMPLES * count) + 1
    places = [(s, at) for s in spans for at in range(s.start + step // 2, s.end, step) or [s.start]]
    keys = sorted(key for place in places if (key := _line_after(*place)[1]))
    bounds = [keys[len(keys) * n // count] for n in range(1, count) if keys]
    cut = [[s.start, *(_start_of(key, s) for key in bounds), s.end] for s in spans]
    pieces = [
        [Span(s.path, *ends) for ends in pairwise(c)] for s, c in zip(spans, cut, strict=True)
    ]
    return [list(share) for share in zip(*pieces, strict=True)]


def _line_after(span: Span, at: int) -> tuple[int, bytes | None]:
    """Where the first line from `at` on starts, and its key if there is one."""
    with open(span.path, "rb") as file:
        if at > span.start:
            at = file.seek(at - 1) + len(file.readline())
        file.seek(at)
        return at, file.readline().partition(b"\t")[0] if at < span.end else None


def _start_of(key: bytes, span: Span) -> int:
    def is_past(at: int) -> bool:
        found = _line_after(span, at)[1]
        return found is None or found >= key

    places = range(span.start, span.end)
    return _line_after(span, span.start + bisect_left(places, True, key=is_past))[0]
