"""Which nodes matter?

The input is a graph, as for `bfs`. Each of its N nodes starts with the rank 1/N. In a round, each
node shares its rank equally among the nodes that it links to, or among all N if it links to none. A
node's new rank is 0.15/N, plus 0.85 times all that it receives. Yield each node, and its rank after
the number of rounds in the option `--rounds`, which is at least 1. The budget is for three.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import graphs, samples


def inputs(chance: Random, size: int) -> Given:
    nodes = samples.names(chance, size if size > samples.SMALL else min(size, 14))
    links = samples.links(chance, nodes, 5)
    links[nodes[0]] = []
    return {"graph.txt": graphs.lines_of(links), "--rounds": {8: 1, 60: 2}.get(size, 3)}


def ranks(given: Given, more_rounds: int = 0, shares_lost: bool = True) -> Rows:
    links = graphs.links_in(given)
    rank = dict.fromkeys(links, 1 / len(links))
    for _ in range(given["--rounds"] + more_rounds):
        lost = sum(rank[node] for node in links if not links[node]) * shares_lost
        received = dict.fromkeys(links, lost / len(links))
        for node, others in links.items():
            for other in others:
                received[other] += rank[node] / len(others)
        rank = {node: 0.15 / len(links) + 0.85 * received[node] for node in links}
    return rank.items()


PROBLEM = Problem(
    {"graph.txt": ["gold coin ore", "coin gold", "ore coin bank", "bank"], "--rounds": 1},
    inputs,
    ranks,
    size=400,
    budget=Costs(shuffled=9000, busiest=380, held=200),
    best=Costs(shuffled=4038, busiest=239, held=0),
    hints=[
        "A first job counts the nodes, and the driver hands N to the later jobs as an option. In a"
        " round, the mapper yields each node's links again, and a share for each link.",
        "A node with no links must not yield N shares. Add up the rank of all such nodes, under a"
        " key of its own or in a counter, and let the driver hand that total to the next job.",
        "A counter holds whole numbers only, so count in units of a million millionth:"
        " `round(rank * 1e12)`.",
    ],
    mistakes={
        "The rank of the nodes that have no links is lost, so the ranks add up to less than 1.": (
            lambda given: ranks(given, shares_lost=False)
        ),
        "These are the ranks after one round too few.": lambda given: ranks(given, -1),
        "These are the ranks after one round too many.": lambda given: ranks(given, 1),
    },
)
