"""One step of k-means

Each line of the input is a point: two numbers, with a space between them. The option `--centres`
gives the path of a small file of points, which are numbered from 0. Each input point belongs to its
nearest centre, or in a tie to the one with the lowest number. For each centre that has any points,
yield its number and `[x, y]`, the mean of those points.
"""

from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import Any

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    far = 20 if size > samples.SMALL else 4  # on a small grid, distances tie

    def points(count: int) -> list[str]:
        return [
            f"{chance.randint(-far, far) / 2} {chance.randint(-far, far) / 2}" for _ in range(count)
        ]

    return {"points.txt": points(size), "--centres": points(min(size // 3, 12))}


def squared(p: Any, q: Any) -> float:
    return (p[0] - q[0]) ** 2 + (p[1] - q[1]) ** 2


def moved(given: Given, distance: Callable[[Any, Any], float], ties: Any = iter) -> Rows:
    points, centres = (
        [tuple(map(float, line.split())) for line in given[name]]
        for name in ("points.txt", "--centres")
    )
    nearest = (
        min(ties(range(len(centres))), key=lambda n: distance(p, centres[n])) for p in points
    )
    members = samples.grouped(zip(nearest, points, strict=True))
    return [(n, [fmean(x) for x in zip(*own, strict=True)]) for n, own in members.items()]


PROBLEM = Problem(
    {"points.txt": ["0 1", "2 0", "9 9", "1 2", "7 8"], "--centres": ["0 0", "8 8", "-9 9"]},
    inputs,
    lambda given: moved(given, squared),
    size=3000,
    budget=Costs(shuffled=300, busiest=100, held=1000),
    best=Costs(shuffled=48, busiest=12, held=0),
    hints=[
        "The centres are few, so every map task can have them all, as in `map_join`.",
        "The key is the centre's number. The value is the ingredients of a mean: `(x, y, 1)`.",
    ],
    mistakes={
        "A point that is as near to two centres goes to the higher number.": lambda given: moved(
            given, squared, ties=reversed
        ),
        "Nearness is measured along the axes, and should be in a straight line.": lambda given: (
            moved(given, lambda p, q: abs(p[0] - q[0]) + abs(p[1] - q[1]))
        ),
    },
)
