"""The best three of each kind

Each line of the input is a genre, a film and a whole-number score, between commas. No film appears
twice. Yield each genre, and a list of its three films with the highest scores, best first, or of
all its films if it has fewer. In a tie, the film that is first in the alphabet comes first.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    genres = samples.skewed(chance, samples.names(chance, min(size // 4, 24)), size)
    films = zip(genres, samples.names(chance, size), strict=True)
    scores = [7, 9, 10, 10, 64, 100] if size < samples.SMALL else range(101)
    return {"films.csv": [f"{g},{film.title()},{chance.choice(scores)}" for g, film in films]}


def best(given: Given, score: Callable[[str], Any] = int, ties_reversed: bool = False) -> Rows:
    rows = sorted((line.split(",") for line in given["films.csv"]), reverse=ties_reversed)
    rows.sort(key=lambda row: score(row[2]), reverse=True)
    return [(genre, own[:3]) for genre, own in samples.grouped(row[:2] for row in rows).items()]


PROBLEM = Problem(
    {"films.csv": ["war,Ran,9", "war,Wings,7", "noir,Laura,8", "war,Glory,10", "war,Patton,9"]},
    inputs,
    best,
    size=3000,
    budget=Costs(shuffled=1000, busiest=300, held=1000),
    best=Costs(shuffled=96, busiest=28, held=0),
    hints=[
        "Can a film that is fourth in one map task be among the best three of all?",
        "A combiner can keep the best three `(score, film)` pairs, and yield them one by one, in"
        " the shape that the mapper does. `heapq.nsmallest` takes a `key`.",
    ],
    mistakes={
        "The scores are compared as text, in which 9 beats 10.": lambda given: best(given, str),
        "A tie goes to the film that is last in the alphabet.": lambda given: best(
            given, ties_reversed=True
        ),
        "These are the lowest scores.": lambda given: best(given, lambda score: -int(score)),
    },
)
