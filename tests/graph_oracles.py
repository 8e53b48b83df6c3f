"""Part III's jobs in plain Python, and the figures that Bespin published for them."""

import math
import random
from collections import Counter, deque

import pytest

GNUTELLA = "gnutella/p2p-Gnutella08-adj.txt"
AT_EACH_DISTANCE = [1, 8, 56, 192, 551, 1126, 1545, 1311, 654, 353, 123, 70, 28, 8, 2]  # from 367
LOG_RANKS = {"367": -6.03734, "249": -6.12637, "145": -6.18742, "264": -6.21511, "266": -6.23297}


def random_graph(seed, nodes=12):
    """With dead ends, self-links and nodes that nothing links to."""
    chance, names = random.Random(seed), list(map(str, range(nodes)))
    return {
        node: set(chance.sample(names, chance.choice([0, 1, 2, 3]) if node != "0" else 2))
        for node in names
    }


def as_text(graph):
    return "".join(" ".join([node, *sorted(links)]) + "\n" for node, links in graph.items())


def distances(graph, source):
    found, queue = {source: 0}, deque([source])
    while queue:
        node = queue.popleft()
        for link in graph[node] - found.keys():
            found[link] = found[node] + 1
            queue.append(link)
    return found


def ranks(graph, rounds):
    rank = dict.fromkeys(graph, 1 / len(graph))
    for _ in range(rounds):
        links = {node: own or graph for node, own in graph.items()}
        rank = {
            node: 0.15 / len(graph)
            + 0.85 * sum(rank[other] / len(own) for other, own in links.items() if node in own)
            for node in graph
        }
    return rank


def parsed(text):
    return {node: float(value) for node, value in (x.split("\t") for x in text.splitlines())}


def are_as_published(distance, rank):
    assert Counter(distance.values()) == dict(enumerate(AT_EACH_DISTANCE))
    best = sorted(rank, key=rank.get, reverse=True)[:5]
    assert {node: math.log(rank[node]) for node in best} == pytest.approx(LOG_RANKS, abs=1e-5)
    assert (len(rank), sum(rank.values())) == (6301, pytest.approx(1, abs=1e-12))
