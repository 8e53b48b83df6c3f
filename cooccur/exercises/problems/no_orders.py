"""Customers who never ordered

There are two input files. A line of `customers.csv` is an id and a name, and no id has two. A line
of `orders.csv` is an order number, an id and an amount. An order may have an id that is no longer
among the customers. Yield the id and the name of each customer who has no order.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    names = samples.names(chance, size // 3 + 1)
    ids = [f"c{number}" for number in chance.sample(range(size), len(names) + 1)]
    buyers = samples.skewed(chance, ids[len(ids) // 3 :][::-1], size - len(names))
    return {
        "customers.csv": [f"{id_},{name.title()}" for id_, name in zip(ids, names, strict=False)],
        "orders.csv": [f"{n},{id_},{chance.randint(1, 90)}" for n, id_ in enumerate(buyers, 100)],
    }


def customers(given: Given, have_ordered: bool = False) -> Rows:
    buyers = {line.split(",")[1] for line in given["orders.csv"]}
    rows = (line.split(",") for line in given["customers.csv"])
    return [(id_, name) for id_, name in rows if (id_ in buyers) == have_ordered]


PROBLEM = Problem(
    {
        "customers.csv": ["c1,Bakery", "c2,Kiosk", "c3,Cafe"],
        "orders.csv": ["100,c3,12", "101,c9,40", "102,c3,7"],
    },
    inputs,
    customers,
    size=3000,
    budget=Costs(shuffled=3500, busiest=1100, held=600),
    best=Costs(shuffled=1778, busiest=246, held=0),
    hints=[
        "No mapper can see that something is absent. A reducer can, if everything about one id"
        " comes to it.",
        "It is a join that keeps what does not match. The reducer needs the name, if there is one,"
        " and a flag that says whether any order came.",
    ],
    mistakes={
        "These are the customers who have ordered.": lambda given: customers(given, True),
    },
)
