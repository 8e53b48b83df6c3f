"""Mutual friends

Each line of the input is a person and then their friends, with spaces between them. Everyone has
one line, and a friendship is on the lines of both friends. For each two friends who have any
friends in common, yield the two names as a list, and the common friends as a list. Both lists are
in alphabetical order.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import graphs, samples


def inputs(chance: Random, size: int) -> Given:
    people = samples.names(chance, size if size > samples.SMALL else 4 + size // 10)
    pairs = [(a, b) for n, a in enumerate(people) for b in people[n + 1 : n + 5]]
    kept = [pair for pair in pairs if chance.random() < 0.6]
    friends = samples.grouped(chance.sample([*kept, *(x[::-1] for x in kept)], 2 * len(kept)))
    return {"graph.txt": graphs.lines_of({name: friends.get(name, []) for name in people})}


def in_common(given: Given, fewest: int = 1) -> Rows:
    friends = graphs.links_in(given)
    pairs = [(a, b) for a in friends for b in friends[a] if a < b]
    common = {(a, b): sorted({*friends[a]} & {*friends[b]}) for a, b in pairs}
    return [(pair, own) for pair, own in common.items() if len(own) >= fewest]


PROBLEM = Problem(
    {"graph.txt": ["ant hen owl bee", "bee ant", "hen owl ant", "owl ant hen"]},
    inputs,
    in_common,
    size=600,
    budget=Costs(shuffled=12_000, busiest=1500, held=400),
    best=Costs(shuffled=2820, busiest=442, held=0),
    hints=[
        "One row of the answer is about one friendship, and it needs the lists of both friends.",
        "For each friend on a line, yield the whole list, under a key that the other friend's line"
        " will make too.",
    ],
    mistakes={
        "Friends who have nobody in common come out too.": lambda given: in_common(given, 0),
    },
)
