"""How long are words?

The input is lines of words, with spaces between them. For each length that occurs, yield the
length, and how many words have it. A word counts every time that it appears.
"""

from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    return {"text.txt": samples.sentences(chance, size)}


def answer(given: Given) -> Rows:
    return Counter(len(word) for line in given["text.txt"] for word in line.split()).items()


PROBLEM = Problem(
    {"text.txt": ["an old owl", "an owl met a hen"]},
    inputs,
    answer,
    size=1000,
    budget=Costs(shuffled=1000, busiest=300, held=200),
    best=Costs(shuffled=62, busiest=12, held=0),
    hints=[
        "Start from the word count above. What must come together now is all words of one length.",
        "The mapper yields `len(word), 1`. There are only a dozen or so keys, so a combiner shrinks"
        " the shuffle to almost nothing.",
    ],
    mistakes={
        "Each different word counts only once. Count it every time that it appears.": (
            lambda given: Counter(map(len, {*" ".join(given["text.txt"]).split()})).items()
        ),
        "These are the lengths of the lines, and not of their words.": lambda given: Counter(
            map(len, given["text.txt"])
        ).items(),
        "The keys are the words themselves, and should be their lengths.": lambda given: Counter(
            " ".join(given["text.txt"]).split()
        ).items(),
    },
)
