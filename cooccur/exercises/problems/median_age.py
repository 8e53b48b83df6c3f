"""An exact median

Each line of the input is a town, a comma, and the age of one of its people, from 0 to 99. Yield
each town and its median age. If it has an even number of people, that is the lower of the middle
two. One town has half of all the people.
"""

from collections.abc import Callable
from random import Random
from statistics import median, median_high, median_low

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    towns = samples.names(chance, min(size // 4, 12))
    homes = [chance.choice([towns[0], chance.choice(towns)]) for _ in range(size)]
    ages = [3, 7, 7, 19, 25, 40, 82] if size < samples.SMALL else range(100)
    return {"people.csv": [f"{town},{chance.choice(ages)}" for town in homes]}


def middle(given: Given, of: Callable[[list[int]], float]) -> Rows:
    ages = samples.grouped(line.split(",") for line in given["people.csv"])
    return [(town, of(list(map(int, own)))) for town, own in ages.items()]


PROBLEM = Problem(
    {"people.csv": ["Ely,40", "Rye,9", "Ely,7", "Rye,61", "Ely,25", "Ely,7", "Ely,82"]},
    inputs,
    lambda given: middle(given, median_low),
    size=6000,
    budget=Costs(shuffled=7500, busiest=1500, held=1400),
    best=Costs(shuffled=1209, busiest=471, held=94),
    hints=[
        "A median of medians is not the median. But there are only a hundred different ages.",
        "Send `(age, how many)`, which a combiner can add up. The reducer then goes through the"
        " ages in order, until it has passed half of the people.",
    ],
    mistakes={
        "Of the middle two, this is the higher.": lambda given: middle(given, median_high),
        "Of the middle two, this is the mean, and should be the lower.": lambda given: middle(
            given, median
        ),
        "Each age counts once, however many people have it.": lambda given: middle(
            given, lambda ages: median_low({*ages})
        ),
        "The ages are sorted as text, in which 10 is before 9.": lambda given: middle(
            given, lambda ages: int(median_low(map(str, ages)))
        ),
    },
)
