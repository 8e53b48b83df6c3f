"""A sparse matrix product

Each line of the input is one entry of a matrix: `A` or `B`, a row, a column and a positive whole
number, with spaces between them. No entry is listed twice, and those that are not listed are 0. For
each entry of the product AB that is not 0, yield `[row, column]` and its value.
"""

from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    side = size // 5 if size > samples.SMALL else 2 + size // 10
    cells = chance.sample(range(2 * side * side), min(size, 2 * side * side - 2))
    return {
        "entries.txt": [
            f"{'AB'[n % 2]} {n // 2 // side} {n // 2 % side} {chance.randint(1, 9)}" for n in cells
        ]
    }


def product(given: Given, left: str = "A") -> Rows:
    entries = [(m, i, j, int(x)) for m, i, j, x in map(str.split, given["entries.txt"])]
    right_rows = samples.grouped((j, (k, value)) for m, j, k, value in entries if m != left)
    result = Counter[tuple[int, int]]()
    for matrix, i, j, value in entries:
        for k, other in right_rows.get(j, []) if matrix == left else ():
            result[int(i), int(k)] += value * other
    return result.items()


PROBLEM = Problem(
    {"entries.txt": ["A 0 0 2", "A 0 1 3", "A 1 1 4", "B 0 1 5", "B 1 1 1", "B 2 0 7"]},
    inputs,
    product,
    size=2000,
    budget=Costs(shuffled=6000, busiest=800, held=300),
    best=Costs(shuffled=3175, busiest=270, held=0),
    hints=[
        "Entry (i, k) of the product is the sum, over j, of A(i, j) times B(j, k). Which entries"
        " must meet to make one of those terms?",
        "It is a join on j, which is the column in A and the row in B, and then a sum by `(i, k)`.",
    ],
    mistakes={"This is BA, and not AB.": lambda given: product(given, left="B")},
)
