"""Exact distinct counts

Each line of the input is a page and a visitor, with a space between them. Yield each page, and how
many different visitors it has had. The front page has too many to hold in memory.
"""

from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    pages = ["/", *(f"/{name}" for name in samples.names(chance, min(size // 6, 60)))]
    people = samples.names(chance, size // 3)
    return {
        "log.txt": [f"{x} {chance.choice(people)}" for x in samples.skewed(chance, pages, size)]
    }


def lines_of_each_page(lines: list[str]) -> Rows:
    return Counter(line.split()[0] for line in lines).items()


PROBLEM = Problem(
    {"log.txt": ["/ owl", "/news owl", "/ hen", "/ owl", "/news owl"]},
    inputs,
    lambda given: lines_of_each_page([*{*given["log.txt"]}]),
    size=3000,
    budget=Costs(shuffled=6500, busiest=1400, held=100),
    best=Costs(shuffled=3000, busiest=449, held=0),
    hints=[
        "The shuffle already removes repeats, of a kind: equal keys make one call of the reducer.",
        "Use two steps, with `(page, visitor)` as the first key. Or use one, with `SORT_VALUES`,"
        " and count the times that the value changes.",
    ],
    mistakes={
        "These are counts of visits. A visitor who comes back must count only once.": (
            lambda given: lines_of_each_page(given["log.txt"])
        ),
    },
)
