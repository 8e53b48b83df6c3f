"""The same join, holding nothing

The input and the output are those of `join`. But now a few addresses have all the mentions, and one
address's mentions are more than the budget lets you keep in a list.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem
from cooccur.exercises import joins


def inputs(chance: Random, size: int) -> Given:
    addresses, mentions = joins.tables(chance, size, busy=15)
    return {"addresses.csv": addresses, "mentions.csv": mentions}


PROBLEM = Problem(
    {"addresses.csv": joins.TABLE, "mentions.csv": joins.MENTIONS},
    inputs,
    joins.joined,
    size=2000,
    budget=Costs(shuffled=2500, busiest=900, held=40),
    best=Costs(shuffled=2237, busiest=532, held=0),
    hints=[
        "Set `SORT_VALUES = True`, and choose tags that put the president first, such as 0 and 1.",
        "Loop over the values once. Remember the president when you meet one, and yield each"
        " mention at once, unless there was none.",
    ],
    mistakes=joins.MISTAKES,
)
