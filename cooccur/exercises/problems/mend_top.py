"""Mend the top three

The input is lines of words, with spaces between them. Yield the three commonest words, each with
its count. In a tie, take the words that are first in the alphabet.
"""

from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

STARTER = """from mrjob.job import MRJob


class TopThree(MRJob):
    def mapper(self, _, line):
        for word in line.split():
            yield word, 1

    def combiner(self, word, counts):
        yield word, sum(counts)

    def reducer_init(self):
        self.best = []

    def reducer(self, word, counts):
        self.best = sorted([*self.best, (-sum(counts), word)])[:3]

    def reducer_final(self):
        for count, word in self.best:
            yield word, -count


if __name__ == "__main__":
    TopThree.run()"""


def inputs(chance: Random, size: int) -> Given:
    return {"text.txt": samples.sentences(chance, size)}


def counts(given: Given) -> list[tuple[str, int]]:
    return sorted(Counter(" ".join(given["text.txt"]).split()).items())


def top_three(rows: list[tuple[str, int]]) -> Rows:
    return sorted(rows, key=lambda row: -row[1])[:3]


PROBLEM = Problem(
    {"text.txt": ["an old owl met an owl", "an owl met a hen", "the old hen"]},
    inputs,
    lambda given: top_three(counts(given)),
    size=1000,
    budget=Costs(shuffled=7000, busiest=1000, held=1500),
    best=Costs(shuffled=3594, busiest=487, held=0),
    hints=[
        "Each reduce task yields the top three of its own words. Asking for one reducer cures that,"
        " but then one machine does all the reducing.",
        "Keep this as the first step, but let `reducer_final` yield its three under one key, such"
        " as `None`. A second step picks the best three of those few.",
    ],
    mistakes={
        "A tie goes to the words that are last in the alphabet, and should go to the first.": (
            lambda given: top_three(counts(given)[::-1])
        ),
        "The counts come out negative.": lambda given: [
            (word, -count) for word, count in top_three(counts(given))
        ],
    },
    starter=STARTER,
    is_to_mend=True,
)
