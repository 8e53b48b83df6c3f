"""Who said it?

There are two input files. A line of `addresses.csv` is an address and its president, and no address
has two. A line of `mentions.csv` is an address, a word, and a count. Commas stand only between
fields. For each mention, yield the president and `[word, count]`. Leave out a mention whose address
is not in the table.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem
from cooccur.exercises import joins


def inputs(chance: Random, size: int) -> Given:
    addresses, mentions = joins.tables(chance, size, busy=100)
    return {"addresses.csv": addresses, "mentions.csv": mentions}


PROBLEM = Problem(
    {"addresses.csv": joins.TABLE, "mentions.csv": joins.MENTIONS},
    inputs,
    joins.joined,
    size=2000,
    budget=Costs(shuffled=2500, busiest=700, held=300),
    best=Costs(shuffled=2237, busiest=369, held=0),
    hints=[
        "The key is the address. A line with two fields is from the table, and one with three is a"
        " mention: put a tag in the value, so that the reducer can tell them apart.",
        "The president may arrive anywhere among the values, or not at all. Collect the mentions in"
        " a list, and yield them after the loop.",
    ],
    mistakes=joins.MISTAKES,
)
