"""How many links away?

Each line of the input is a node, and then the nodes that it links to, with spaces between them.
Every node has exactly one line, on which no name is repeated. The option `--source` names one of
them. Yield each node that can be reached from it, and the fewest links that lead there.
In the graph that is measured, none is more than 7 links away.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import graphs, samples

CHAIN = 20  # the size at which the graph is one long path, to catch a fixed number of rounds


def inputs(chance: Random, size: int) -> Given:
    nodes = samples.names(chance, size if size > samples.SMALL else {CHAIN: 12}.get(size, 8))
    links = samples.links(chance, nodes[:-1], 8 if size > samples.SMALL else 3) | {
        nodes[-1]: nodes[:1]
    }
    links[nodes[0]] = nodes[1:4]
    if size == CHAIN:
        links = {node: nodes[n + 1 : n + 2] for n, node in enumerate(nodes)}
    return {"graph.txt": graphs.lines_of(links), "--source": nodes[0]}


def distances(links: dict[str, list[str]], source: str) -> dict[str, int]:
    found, queue = {source: 0}, [source]
    for node in queue:
        for other in links[node]:
            if other not in found:
                found[other] = found[node] + 1
                queue.append(other)
    return found


def answer(given: Given) -> Rows:
    return distances(graphs.links_in(given), given["--source"]).items()


PROBLEM = Problem(
    {
        "graph.txt": [
            "gold coin ore",
            "coin bank gold",
            "ore mine coin",
            "mine",
            "bank",
            "tin ore",
        ],
        "--source": "gold",
    },
    inputs,
    answer,
    size=300,
    budget=Costs(shuffled=10_000, busiest=380, held=150),
    best=Costs(shuffled=2810, busiest=97, held=0),
    hints=[
        "One round is one job. Its mapper yields each node's own record again, and offers"
        " `distance + 1` to the nodes that it links to. Its reducer keeps the links and the least"
        " distance.",
        "Let the reducer add 1 to a counter when a node is reached for the first time. The driver"
        " stops when a round leaves that counter at 0.",
        "To shuffle less, let only the nodes that were reached in the last round make offers.",
        "The first round reads text, and the others read what a round wrote. It is simplest to have"
        " three small jobs: one that turns text into records, the round, and one that yields just"
        " the answer.",
    ],
    mistakes={
        "The source itself is missing. It is 0 links away.": lambda given: [
            row for row in answer(given) if row[1]
        ],
        "Nodes that cannot be reached come out too, with `None`.": lambda given: (
            dict.fromkeys(graphs.links_in(given)) | dict(answer(given))
        ).items(),
        "The search never gets beyond the source's own links.": lambda given: [
            row for row in answer(given) if row[1] < 2
        ],
    },
)
