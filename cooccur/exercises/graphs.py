"""A graph as its problems write it: a line for each node, with the nodes that it links to."""

from cooccur.checks.problem import Given


def lines_of(links: dict[str, list[str]]) -> list[str]:
    return [" ".join([node, *others]) for node, others in sorted(links.items())]


def links_in(given: Given) -> dict[str, list[str]]:
    links = {node: others for node, *others in map(str.split, given["graph.txt"])}
    if not all(other in links for others in links.values() for other in others):
        raise ValueError("every node has a line")
    return links
