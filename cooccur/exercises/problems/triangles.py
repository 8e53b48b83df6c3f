"""Triangles

Each line of the input is a friendship: two different names, with a space between them. None is
listed twice, either way round. A triangle is three people who are all friends. Yield each person
who is in any triangle, and how many they are in. Two celebrities are friends with half of everyone.
"""

from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    people = samples.names(chance, size // 3 if size > samples.SMALL else 4 + size // 10)
    pairs = [(a, b) for n, a in enumerate(people) for b in people[n + 1 : n + 5]]
    pairs += [(celebrity, fan) for celebrity in ("abe", "zzz") for fan in people]
    kept = [chance.sample(pair, 2) for pair in pairs if chance.random() < 0.5]
    return {"friends.txt": [" ".join(pair) for pair in chance.sample(kept, len(kept))]}


def counted(given: Given, times: int = 1) -> Rows:
    pairs = [line.split() for line in given["friends.txt"]]
    friends = samples.grouped([*pairs, *(pair[::-1] for pair in pairs)])
    # Each corner of a triangle is found once, from the side that is opposite to it.
    return Counter([c for a, b in pairs for c in {*friends[a]} & {*friends[b]}] * times).items()


PROBLEM = Problem(
    {"friends.txt": ["ant bee", "hen ant", "bee hen", "hen owl", "owl bee", "owl yak"]},
    inputs,
    counted,
    size=1200,
    budget=Costs(shuffled=14_000, busiest=2000, held=900),
    best=Costs(shuffled=6897, busiest=489, held=195),
    hints=[
        "Let each person ask, for each two of their friends, whether those are friends too. That is"
        " a join with the friendships. But a person with n friends asks n²/2 questions.",
        "A triangle needs to be found from only one corner. Choose the corner with the fewest"
        " friends, and by name in a tie: then a celebrity asks almost nothing.",
        "So first attach to each friendship the number of friends of both its people. That takes"
        " two steps, one for each end.",
    ],
    mistakes={
        "Each triangle is counted twice.": lambda given: counted(given, 2),
        "Each triangle is counted three times, as if once from each corner.": lambda given: counted(
            given, 3
        ),
    },
)
