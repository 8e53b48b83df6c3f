"""The same join, with no shuffle

The output is that of `join`. The input is now `mentions.csv` alone, and the option `--table` gives
the path of the table of addresses.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem
from cooccur.exercises import joins


def inputs(chance: Random, size: int) -> Given:
    addresses, mentions = joins.tables(chance, size, busy=100)
    return {"mentions.csv": mentions, "--table": addresses}


PROBLEM = Problem(
    {"mentions.csv": joins.MENTIONS, "--table": joins.TABLE},
    inputs,
    joins.joined,
    size=3000,
    budget=Costs(shuffled=0, busiest=0, held=750),
    best=Costs(shuffled=0, busiest=0, held=237),
    hints=[
        'Declare the option with `self.add_file_arg("--table")`, and open `self.options.table` in'
        " `mapper_init`.",
        "Read the table into a dictionary, and take the line break off each line. The job needs no"
        " reducer.",
    ],
    mistakes={
        **joins.MISTAKES,
        "Each president's name ends in a line break, as a line read from a file does.": (
            lambda given: [(f"{name}\n", value) for name, value in joins.joined(given)]
        ),
    },
)
