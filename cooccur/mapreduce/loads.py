"""What a traced step asked of its tasks, counted in records."""

import re
from collections import Counter
from typing import Any, NamedTuple

from mrjob.job import MRJob

from cooccur.mapreduce.executor import Finished
from cooccur.mapreduce.holding import CHARACTERS_AN_ITEM, HELD
from cooccur.mapreduce.plan import Step
from cooccur.mapreduce.trace import plain, portable, readers

FIELDS_A_RECORD = 4
FIELD = re.compile(r"[^\s,;|]+")


class Share(NamedTuple):
    """One reduce task's."""

    records: int
    hottest: str  # key
    of_hottest: int


class Load(NamedTuple):
    read: list[int]  # lines, by each map task
    shares: list[Share]
    held: dict[str, int]  # the most by any "map" task, and by any "reduce" task
    has_long_records: bool

    @property
    def shuffled(self) -> int:
        return sum(share.records for share in self.shares)

    @property
    def busiest(self) -> int:
        return max((share.records for share in self.shares), default=0)


def load(job: MRJob, step: Step, finished: Finished) -> Load:
    arrived, shares, lines = readers(job, step, "reducer")[0], [], 0
    for _, outcome in sorted(finished.reduces.items()):
        keys = Counter[str]()
        for key, value in map(portable, map(arrived, outcome.trace.get("sort", []))):
            # Or the whole input could cross as one record, in a list.
            keys[plain(key)] += max(_fields([key, value]) // FIELDS_A_RECORD, 1)
            lines += 1
        shares.append(Share(keys.total(), *(keys.most_common(1) or [("", 0)])[0]))
    held = {
        side: max((outcome.counters[HELD] for outcome in tasks.values()), default=0)
        for side, tasks in zip(("map", "reduce"), finished, strict=True)
    }
    read = [each.counters["map input records"] for each in finished.maps.values()]
    return Load(read, shares, held, sum(share.records for share in shares) > lines)


def _fields(value: Any) -> int:
    if isinstance(value, dict):
        value = [*value.items()]
    if isinstance(value, list | tuple):
        return sum(map(_fields, value))
    if isinstance(value, str):
        return max(len(FIELD.findall(value)), len(value) // CHARACTERS_AN_ITEM, 1)
    return 1
