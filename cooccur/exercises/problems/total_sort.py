"""Sort everything

Each line of the input is a phrase of two words, in the letters a to z. Yield each line as a key,
with the value `None`, so that the part files, read one after another, are in alphabetical order. A
line that is repeated comes out as often as it went in. The option `--sample` gives the path of a
file with a random few of the lines, at least eight. Let your job fix its own number of reducers.
"""

from itertools import pairwise
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

EXAMPLE = ["the union", "of war", "a year", "the people", "to act", "of war", "we must", "in peace"]


def inputs(chance: Random, size: int) -> Given:
    pairs = [pair for line in samples.sentences(chance, size) for pair in pairwise(line.split())]
    # Most start alike, so that no fixed cuts of the alphabet will do.
    pairs = [(chance.choice([first, "the"]), second) for first, second in pairs]
    lines = [" ".join(pair) for pair in chance.sample(pairs, size)]
    return {"phrases.txt": lines, "--sample": chance.sample(lines, max(size // 20, 8))}


def answer(given: Given) -> Rows:
    return [(line, None) for line in sorted(given["phrases.txt"])]


PROBLEM = Problem(
    {"phrases.txt": EXAMPLE, "--sample": EXAMPLE},
    inputs,
    answer,
    in_order=True,
    size=2400,
    budget=Costs(shuffled=2500, busiest=700, held=750),
    best=Costs(shuffled=1871, busiest=365, held=0),
    hints=[
        "In `mapper_init`, sort the sample, and take seven evenly spaced lines of it as cuts. Then"
        " `bisect.bisect(cuts, line)` is a line's range, from 0 to 7.",
        "The key is the range, as a number, and the value is the line. With `SORT_VALUES` and"
        ' `JOBCONF = {"mapreduce.job.reduces": 8}`, range n goes to reducer n, already sorted.',
    ],
    mistakes={
        "A repeated line comes out only once.": lambda given: dict(answer(given)).items(),
    },
)
