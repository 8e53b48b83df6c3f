"""What comes next?

The input is lines of words, with spaces between them. For each word that is ever followed by
another on its line, yield the word, and `[follower, count]`: the word that follows it most often,
and how often that is. In a tie, take the follower that is first in the alphabet.
"""

from collections import Counter
from itertools import pairwise
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    return {"text.txt": samples.sentences(chance, size)}


def counted(given: Given) -> list[tuple[int, str, str]]:
    pairs = Counter(pair for line in given["text.txt"] for pair in pairwise(line.split()))
    return [(count, follower, word) for (word, follower), count in pairs.items()]


def answer(given: Given) -> Rows:
    best: dict[str, tuple[str, int]] = {}
    for count, follower, word in sorted(counted(given), key=lambda row: (-row[0], row[1])):
        best.setdefault(word, (follower, count))
    return best.items()


PROBLEM = Problem(
    {"text.txt": ["an old owl met an owl", "an owl met a hen"]},
    inputs,
    answer,
    size=700,
    budget=Costs(shuffled=14_000, busiest=2000, held=100),
    best=Costs(shuffled=6300, busiest=695, held=0),
    hints=[
        "Two things must come together, one after the other: all the sightings of one pair, and"
        " then all the counted pairs that start with one word. So there are two steps.",
        "Step 1 has the key `(word, follower)`, and its reducer yields `word, (follower, count)`."
        " Step 2 needs only a reducer.",
        "`min(pairs, key=lambda pair: (-pair[1], pair[0]))` finds the winner, and holds only one"
        " pair at a time.",
    ],
    mistakes={
        "A tie goes to the follower that is last in the alphabet, and should go to the first.": (
            lambda given: {word: (x, n) for n, x, word in sorted(counted(given))}.items()
        ),
        "Each word has its rarest follower, and should have its commonest.": lambda given: {
            word: (x, n) for n, x, word in sorted(counted(given), reverse=True)
        }.items(),
        "Each value is `[count, follower]`, and should be `[follower, count]`.": lambda given: [
            (word, pair[::-1]) for word, pair in answer(given)
        ],
    },
)
