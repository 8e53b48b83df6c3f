"""Mean and variance

Each line of the input is a sensor, a comma, and a whole-number reading. Yield each sensor and
`[mean, variance]`. The variance is the mean of the squared distances from the mean.
"""

from collections.abc import Callable
from random import Random
from statistics import fmean, pvariance, variance

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    sensors = samples.skewed(chance, samples.names(chance, min(size // 4, 40)), size)
    return {"readings.csv": [f"{sensor},{chance.randint(-5, 30)}" for sensor in sensors]}


def summed_up(given: Given, spread: Callable[[list[int]], float]) -> Rows:
    readings = samples.grouped(line.split(",") for line in given["readings.csv"])
    numbers = {sensor: list(map(int, own)) for sensor, own in readings.items()}
    return [(sensor, [fmean(own), spread(own)]) for sensor, own in numbers.items()]


PROBLEM = Problem(
    {"readings.csv": ["roof,2", "cellar,11", "roof,4", "roof,9", "roof,5"]},
    inputs,
    lambda given: summed_up(given, pvariance),
    size=3000,
    budget=Costs(shuffled=600, busiest=150, held=1000),
    best=Costs(shuffled=160, busiest=28, held=0),
    hints=[
        "Which ingredients can be added up in any order, and still give both numbers at the end?",
        "The variance is also the mean of the squares, minus the square of the mean.",
    ],
    mistakes={
        "The second number is the standard deviation, which is the root of the variance.": (
            lambda given: summed_up(given, lambda own: pvariance(own) ** 0.5)
        ),
        "The squared distances are divided by one less than their number. Take their mean.": (
            lambda given: summed_up(given, lambda own: variance(own) if own[1:] else 0)
        ),
    },
)
