"""A breadth-first search, drawn round by round."""

from collections import Counter
from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt

from cooccur.report.style import GREY, ORANGE

PATHS = 7


def show_frontier(links: Mapping[str, Sequence[str]], distance: Mapping[str, int]) -> None:
    """Above, some shortest paths from the source. Below, how many nodes each round reaches."""
    parent = {
        other: node
        for node in sorted(distance, reverse=True)
        for other in links[node]
        if distance.get(other) == distance[node] + 1
    }
    ends = sorted(distance.keys() - parent.values(), key=lambda node: (-distance[node], node))
    paths = []
    for end in ends[:: max(len(ends) // PATHS, 1)][:PATHS]:
        paths.append(path := [end])
        while path[0] in parent:
            path.insert(0, parent[path[0]])
    row: dict[str, int] = {}
    for number, path in enumerate(sorted(paths)):
        row = dict.fromkeys(path, -number) | row

    _, (tree, sizes) = plt.subplots(2, sharex=True, figsize=(10, 4.8), height_ratios=[3, 2])
    box = {"boxstyle": "round,pad=0.2", "facecolor": "white", "edgecolor": ORANGE}
    for node, y in row.items():
        tree.text(distance[node], y, node, ha="center", va="center", size=8, bbox=box)
        before = parent.get(node, node)
        tree.plot([distance[before], distance[node]], [row[before], y], color=GREY, linewidth=0.8)
    tree.margins(y=0.1)
    tree.set_axis_off()
    new = Counter(distance.values())
    sizes.bar_label(sizes.bar(list(new), list(new.values()), color=ORANGE), padding=2)
    sizes.set(xticks=sorted(new), xlabel="round, and links from the source", ylabel="nodes reached")
    sizes.margins(y=0.2)
