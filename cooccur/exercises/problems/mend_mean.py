"""Mend the mean

Each line of the input is a city, a comma, and a temperature. Yield each city and its mean
temperature.
"""

from collections import defaultdict
from random import Random
from statistics import fmean

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

STARTER = """from mrjob.job import MRJob


class MeanTemperature(MRJob):
    def mapper(self, _, line):
        city, degrees = line.split(",")
        yield city, float(degrees)

    def reducer(self, city, readings):
        readings = list(readings)
        yield city, sum(readings) / len(readings)

    combiner = reducer


if __name__ == "__main__":
    MeanTemperature.run()"""


def inputs(chance: Random, size: int) -> Given:
    cities = samples.skewed(chance, samples.names(chance, min(size // 4, 40)), size)
    return {"weather.csv": [f"{city},{chance.randint(-10, 70) / 2:g}" for city in cities]}


def answer(given: Given) -> Rows:
    readings = defaultdict(list)
    for line in given["weather.csv"]:
        city, degrees = line.split(",")
        readings[city].append(float(degrees))
    return [(city, fmean(own)) for city, own in readings.items()]


PROBLEM = Problem(
    {"weather.csv": ["Oslo,2", "Lima,19", "Oslo,4", "Oslo,9"]},
    inputs,
    answer,
    size=3000,
    budget=Costs(shuffled=600, busiest=150, held=1000),
    best=Costs(shuffled=160, busiest=28, held=0),
    hints=[
        "A mean of means is not the mean. Taking the combiner out makes the job right, but then"
        " every reading is shuffled.",
        "Send the ingredients: `(degrees, 1)`. The combiner adds up both halves, and only the"
        " reducer divides.",
    ],
    starter=STARTER,
    is_to_mend=True,
)
