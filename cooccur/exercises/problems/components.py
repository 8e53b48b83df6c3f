"""Connected components

Each line of the input is a road: the names of two different towns, with a space between them. A
road runs both ways. Yield each town, and the name that is first in the alphabet among all the towns
that can be reached from it, itself included. The budget allows for about six rounds, though some
inputs need more.
"""

from itertools import pairwise
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

CHAIN = 20  # the size at which the roads make one long path, to catch a fixed number of rounds


def inputs(chance: Random, size: int) -> Given:
    towns = samples.names(chance, size if size > samples.SMALL else min(size, 12))
    if size == CHAIN:
        return {"roads.txt": [f"{b} {a}" for a, b in pairwise(sorted(towns))]}
    islands = [towns[start : start + 5] for start in range(0, len(towns), 5)]
    roads = [(x, chance.choice(own[:n])) for own in islands for n, x in enumerate(own) if n]
    return {"roads.txt": [" ".join(chance.sample(x, 2)) for x in chance.sample(roads, len(roads))]}


def firsts(given: Given, most_rounds: int = -1, both_ways: bool = True) -> Rows:
    roads = [line.split() for line in given["roads.txt"]]
    first, before = {town: town for road in roads for town in road}, dict[str, str]()
    while first != before and most_rounds:
        before, most_rounds = dict(first), most_rounds - 1
        for a, b in roads + [road[::-1] for road in roads] * both_ways:
            first[b] = min(first[b], before[a])
    return first.items()


PROBLEM = Problem(
    {"roads.txt": ["rye ely", "wem rye", "wem bath", "oban ayr"]},
    inputs,
    firsts,
    size=500,
    budget=Costs(shuffled=12_000, busiest=380, held=200),
    best=Costs(shuffled=3972, busiest=146, held=0),
    hints=[
        "Start each town with its own name as its label. In a round, each town takes the least of"
        " its own label and those of its neighbours.",
        "It is `bfs` from everywhere at once: go on until a round changes nothing. Only a town"
        " whose label has just changed has any news to send.",
    ],
    mistakes={
        "Each town looks no further than its own neighbours.": lambda given: firsts(given, 1),
        "Names travel along each road in only one direction.": lambda given: firsts(
            given, both_ways=False
        ),
    },
)
