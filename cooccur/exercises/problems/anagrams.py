"""Anagrams

Each line of the input is one word, in lower case, and a word may be repeated. For each group of two
or more different words that are made of the same letters, yield those letters in alphabetical
order, as one string, and the words, as a list in alphabetical order.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    roots = samples.names(chance, size // 2)
    words = ["".join(chance.sample(root, 4)) for root in chance.choices(roots, k=size - size // 4)]
    return {"words.txt": words + chance.choices(words, k=size // 4)}


def groups(words: list[str], fewest: int = 2) -> Rows:
    found = samples.grouped(("".join(sorted(word)), word) for word in sorted(words))
    return [(letters, own) for letters, own in found.items() if len(own) >= fewest]


PROBLEM = Problem(
    {"words.txt": ["vote", "lease", "veto", "peace", "easel", "vote", "peace"]},
    inputs,
    lambda given: groups([*{*given["words.txt"]}]),
    size=3000,
    budget=Costs(shuffled=6500, busiest=900, held=1500),
    best=Costs(shuffled=3000, busiest=485, held=0),
    hints=[
        "Find something that is the same for all the words of a group, and for no other word.",
        'The key is `"".join(sorted(word))`. A group is small enough for a set.',
    ],
    mistakes={
        "A word that is repeated in the input is repeated in its list.": lambda given: groups(
            given["words.txt"]
        ),
        "Words that have no anagram come out too.": lambda given: groups(
            [*{*given["words.txt"]}], fewest=1
        ),
    },
)
