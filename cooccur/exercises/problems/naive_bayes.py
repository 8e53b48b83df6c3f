"""Training naive Bayes

Each line of the input is a label and then some words, with spaces between them. For each label and
each word that occurs with it, yield `[label, word]` and the chance (c + 1) / (t + V). Here c is how
often that word occurs with that label, t is how many words in all occur with that label, and V is
the option `--vocabulary`.
"""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    labels = [name.upper() for name in samples.names(chance, min(size // 4, 20))]
    lines = [f"{chance.choice(labels)} {line}" for line in samples.sentences(chance, size)]
    return {"examples.txt": lines, "--vocabulary": 12 + 3 * size}


def chances(given: Given, one: int = 1, words: Callable[[list[str]], Any] = list) -> Rows:
    lines = map(str.split, given["examples.txt"])
    pairs = [(label, word) for label, *rest in lines for word in words(rest)]
    totals, more = Counter(label for label, _ in pairs), one * given["--vocabulary"]
    return [(pair, (n + one) / (totals[pair[0]] + more)) for pair, n in Counter(pairs).items()]


PROBLEM = Problem(
    {"examples.txt": ["SPAM win win cash", "HAM lunch", "SPAM cash now"], "--vocabulary": 5},
    inputs,
    chances,
    size=500,
    budget=Costs(shuffled=14_000, busiest=2000, held=1500),
    best=Costs(shuffled=1945, busiest=692, held=0),
    hints=[
        "Every row needs its label's total, which is known only once all its words are counted.",
        "With the label as the key, a reducer can hold that label's counts in a dictionary. Or make"
        " the total arrive first, as the president did in `sorted_join`.",
    ],
    mistakes={
        "These are c / t, with nothing added to either.": lambda given: chances(given, one=0),
        "A word counts only once on each line. Count every time that it occurs.": lambda given: (
            chances(given, words=set)
        ),
    },
)
