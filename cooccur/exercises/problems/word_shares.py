"""A share of the whole

The input is lines of words, with spaces between them. Yield each word, and its count divided by the
count of all the words. Every row needs that one total, and yet no reducer may get every word.
"""

from collections import Counter
from collections.abc import Callable
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    return {"text.txt": samples.sentences(chance, size)}


def shares(given: Given, total: Callable[[Counter[str]], int] = Counter.total) -> Rows:
    counts = Counter(" ".join(given["text.txt"]).split())
    whole = total(counts)
    return [(word, count / whole) for word, count in counts.items()]


PROBLEM = Problem(
    {"text.txt": ["an old owl", "an owl met a hen"]},
    inputs,
    shares,
    size=1000,
    budget=Costs(shuffled=9000, busiest=1000, held=1200),
    best=Costs(shuffled=3570, busiest=487, held=0),
    hints=[
        "A number can reach every reducer in two ways: as an option that a driver gives to a later"
        " job, or as a record that is sent to each of them.",
        "Let a first job count the words, and add up their total in a counter, as `pagerank` did"
        " with N. A second job needs only a mapper.",
    ],
    mistakes={
        "Each count is divided by the number of different words, and not of all the words.": (
            lambda given: shares(given, len)
        ),
        "Each count is divided by the number of lines.": lambda given: shares(
            given, lambda _: len(given["text.txt"])
        ),
    },
)
