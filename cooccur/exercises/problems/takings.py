"""The shops that took enough

Each line of the input should be a shop's name, a comma, and a whole number of cents in digits
alone. Yield each shop and its total, if that is at least the option `--least`, which is always
given. Any other line is damaged: pass over it, and add 1 to the counter `damaged` in the group
`lines`.
"""

import re
from collections import Counter
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

DAMAGE = ["{}", "{},", "{},n/a", "{},4.50", "{},12,50", "{},-50"]


def inputs(chance: Random, size: int) -> Given:
    shops = samples.skewed(chance, samples.names(chance, min(size // 2, 60)), size)
    forms = [chance.choice(DAMAGE) if chance.random() < 0.15 else "{},{}" for _ in shops]
    lines = [x.format(s, chance.randint(1, 4) * 50) for x, s in zip(forms, shops, strict=True)]
    return {"sales.csv": lines, "--least": 100 + 50 * (size // 20) // (1 + size // 500)}


def sales(given: Given) -> list[tuple[str, int]]:
    found = (re.fullmatch(r"(\w+),(\d+)", line) for line in given["sales.csv"])
    return [(each[1], int(each[2])) for each in found if each]


def totals(some: list[tuple[str, int]], least: int) -> Rows:
    total = Counter[str]()
    for shop, cents in some:
        total[shop] += cents
    return [(shop, cents) for shop, cents in total.items() if cents >= least]


PROBLEM = Problem(
    {
        "sales.csv": ["kiosk,250", "bakery,300", "kiosk,n/a", "cafe,120", "kiosk,50", "cafe"],
        "--least": 300,
    },
    inputs,
    lambda given: totals(sales(given), given["--least"]),
    counters=lambda given: {("lines", "damaged"): len(given["sales.csv"]) - len(sales(given))},
    size=3000,
    budget=Costs(shuffled=3000, busiest=1300, held=200),
    best=Costs(shuffled=233, busiest=48, held=0),
    hints=[
        '`shop, _, cents = line.partition(",")` never fails, and `cents.isdecimal()` then says'
        " whether the line is whole.",
        "Declare the option with `type=int`. Only the reducer knows a shop's whole total, so only"
        " the reducer may compare it with `self.options.least`.",
    ],
    mistakes={
        "A total of exactly `--least` is left out, and should be in.": lambda given: totals(
            sales(given), given["--least"] + 1
        ),
        "Every shop comes out, whatever `--least` is.": lambda given: totals(sales(given), 0),
        "Single sales under `--least` are left out. It is a shop's total that must reach it.": (
            lambda given: totals([x for x in sales(given) if x[1] >= given["--least"]], 0)
        ),
    },
)
