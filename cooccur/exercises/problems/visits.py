"""Visits in a web log

Each line of the input is a time, a visitor and a page, with spaces between them. The time is in
whole seconds since midnight, and the lines are in no order. A visit is a run of requests by one
visitor, with no gap of more than 1,800 seconds in it. Yield each visitor, and their number of
visits. One visitor is a robot, whose requests are too many to hold in memory.
"""

from collections.abc import Callable
from itertools import pairwise
from random import Random
from typing import Any

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    people = samples.skewed(chance, samples.names(chance, size // 6 + 1), size)
    # Times of three, four and five digits, some of them exactly 1,800 apart.
    step, last = (900, 14_000) if size < samples.SMALL else (20, 86_000)
    times = (chance.randrange(0, last, step) for _ in people)
    pages = ["/", "/news", "/shop"]
    return {"log.txt": [f"{next(times)} {name} {chance.choice(pages)}" for name in people]}


def counted(given: Given, gap: int = 1800, order: Callable[[int], Any] = int) -> Rows:
    times = samples.grouped((name, int(time)) for time, name, _ in map(str.split, given["log.txt"]))
    return [
        (name, 1 + sum(b - a > gap for a, b in pairwise(sorted(own, key=order))))
        for name, own in times.items()
    ]


PROBLEM = Problem(
    {"log.txt": ["12000 owl /", "900 owl /", "950 hen /", "2700 owl /news", "4000 owl /shop"]},
    inputs,
    counted,
    size=3000,
    budget=Costs(shuffled=6500, busiest=1400, held=100),
    best=Costs(shuffled=2114, busiest=419, held=0),
    hints=[
        "If a visitor's times arrived in order, the reducer would need to remember only the last.",
        '`SORT_VALUES` sorts text, in which "900" is after "12000". Pad the time: `f"{time:05}"`.',
    ],
    mistakes={
        "A gap of exactly 1,800 seconds starts a new visit, and should not.": lambda given: counted(
            given, gap=1799
        ),
        "The times are taken in the order of their text, in which 12000 is before 900.": (
            lambda given: counted(given, order=str)
        ),
        "These are counts of the gaps between visits, which is one too few.": lambda given: [
            (name, count - 1) for name, count in counted(given)
        ],
    },
)
