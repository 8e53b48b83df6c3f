"""The same join, with a hot key

The two input files and the output are those of `join`. But now one address has most of the
mentions, and the option `--hot` names it. The table is too large to hold in memory.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem
from cooccur.exercises import joins


def inputs(chance: Random, size: int) -> Given:
    addresses, mentions = joins.tables(chance, size, busy=100, hot=0.6)
    hot = addresses[0].partition(",")[0]
    return {"addresses.csv": addresses, "mentions.csv": mentions, "--hot": hot}


PROBLEM = Problem(
    {"addresses.csv": joins.TABLE, "mentions.csv": joins.MENTIONS, "--hot": "1862-Lincoln-1"},
    inputs,
    joins.joined,
    size=2000,
    budget=Costs(shuffled=2600, busiest=900, held=200),
    best=Costs(shuffled=2252, busiest=328, held=0),
    hints=[
        "Start from your `sorted_join`, and make the key `(address, salt)`. The salt is 0 for every"
        " address but the hot one.",
        "A mention of the hot address gets one salt, such as `random.randrange(16)`. Its line of"
        " the table is yielded 16 times, once with each.",
    ],
    mistakes=joins.MISTAKES,
)
