"""How much a task keeps in memory, counted in items, so that every machine gives one figure."""

import gc
import inspect
import sys
from array import array
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import filterfalse
from typing import Any

from mrjob.step import MRStep

from cooccur.files import PACKAGE
from cooccur.mapreduce.pages import Page
from cooccur.mapreduce.shuffle import Shuffle
from cooccur.mapreduce.tasks import Outcome
from cooccur.mapreduce.wayward import Wayward

HELD = "most items held"  # a counter
COLLECTIONS = (list, tuple, set, frozenset, dict, deque, array)
TEXT = (str, bytes, bytearray)
SHORT = 16  # a collection with fewer items is taken for the parts of one record
LONG_TEXT, CHARACTERS_AN_ITEM = 2000, 24


@dataclass(frozen=True)
class Metered(Wayward):
    """A task that then does its work again, a record at a time, so that we hold none of them."""

    def _map(self, outcome: Outcome, spill: str) -> None:
        super()._map(outcome, spill)
        self._again("mapper", outcome, ([line] for line in outcome.trace.get("split", [])))

    def _reduce(self, outcome: Outcome, scratch: str) -> None:
        super()._reduce(outcome, scratch)
        rules = Shuffle(self.step.conf, self.step.reducers, self.step.combines)
        lines = outcome.trace.get("sort", [])
        self._again("reducer", outcome, rules.delivered(([x] for x in lines), rules.sent))

    def _again(self, kind: str, outcome: Outcome, source: Iterable[Page]) -> None:
        if self.step.stages.get(kind) == {"type": "script"} and not (self.split and self.step.raw):
            stage, meter = self.stage(kind, Outcome()), Meter()
            stage.careful, stage.on_load = True, meter.start
            deque(meter.watching(stage.run(meter.watching(source))), maxlen=0)
            outcome.counters[HELD] = meter.most


class Meter:
    """It looks as the job asks for records and yields them, even in the midst of `set(values)`.

    It freezes the garbage collector's view, so it is only for a process that is thrown away.
    """

    most = _before = _wait = 0

    def start(self, job: Any) -> None:
        self._owners = [job, type(job), sys.modules[type(job).__module__]]
        self._kinds = (*COLLECTIONS, *TEXT, getattr(sys.modules.get("numpy"), "ndarray", list))
        gc.freeze()  # from now on, gc.get_objects() lists only what is new
        self._before = self._count()

    def watching(self, pages: Iterable[Page]) -> Iterator[Page]:
        for page in pages:
            if (wait := self._wait - 1) < 0:
                wait = 10 + self._look() // 8  # so that looking takes linear time
            self._wait = wait
            yield page
        self._look()

    def _look(self) -> int:
        self.most = max(self.most, (items := self._count()) - self._before)
        return items

    def _count(self) -> int:
        new = gc.get_objects()
        # A dictionary of plain values, a long string and an array are not listed, only referred to.
        found = [*new, *filterfalse(gc.is_tracked, gc.get_referents(*new)), *_variables()]
        found += [x for owner in self._owners for k, x in vars(owner).items() if k[:2] != "__"]
        items, seen = 0, {id(x._steps) for x in new if isinstance(x, MRStep)}
        while found:
            unseen = {id(x): x for x in found if isinstance(x, self._kinds) and id(x) not in seen}
            seen.update(unseen)
            items += sum(map(_items, unseen.values()))
            found = gc.get_referents(*unseen.values())
        return items


def _items(thing: Any) -> int:
    if isinstance(thing, TEXT):
        return len(thing) // CHARACTERS_AN_ITEM * (len(thing) > LONG_TEXT)
    size = len(thing) if isinstance(thing, COLLECTIONS) else thing.size
    if size >= SHORT and isinstance(thing, dict):  # of groups, perhaps, each too short to count
        groups = (len(x) for x in thing.values() if isinstance(x, list | set | dict))
        size += sum(length - 1 for length in groups if 0 < length < SHORT)
    return size * (size >= SHORT)


def _variables() -> list[Any]:
    """Those of the job's own functions that are running."""
    found, frame = list[Any](), sys._getframe()
    while frame.f_back and frame.f_code is not Metered._again.__code__:
        code = frame.f_code
        if code.co_flags & inspect.CO_OPTIMIZED and not code.co_filename.startswith(str(PACKAGE)):
            found += (variables := frame.f_locals).values()
            if isinstance(variables, dict):  # before Python 3.13, a copy that keeps them alive
                variables.clear()
        frame = frame.f_back
    return found
