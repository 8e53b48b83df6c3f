"""What the problems make their seeded inputs and their answers from."""

import csv
import re
from collections.abc import Iterable
from functools import cache
from itertools import product
from random import Random
from typing import Any

from cooccur.corpus.reader import Corpus
from cooccur.corpus.shipped import DATA
from cooccur.exercises import inputs

SMALL = 100  # lines. Fewer than this are made from few words, so that keys repeat and counts tie


def names(chance: Random, count: int) -> list[str]:
    """Made-up words of four letters, all different. There are 4,900."""
    syllables = ["".join(each) for each in product("bdfgklmnprstvz", "aeiou")]
    return [a + b for a, b in chance.sample(list(product(syllables, repeat=2)), count)]


def skewed(chance: Random, items: list[str], count: int) -> list[str]:
    """By Zipf's law: the nth item is drawn 1/n as often as the first."""
    return chance.choices(items, [1 / n for n in range(1, len(items) + 1)], k=count)


def sentences(chance: Random, count: int) -> list[str]:
    """Words of the letters a to z, with single spaces between them."""
    if count < SMALL:
        return [" ".join(inputs.words(chance, 6)) for _ in range(count)]
    return chance.sample(_spoken(), count)


def links(chance: Random, nodes: list[str], most: int) -> dict[str, list[str]]:
    """Each node links to up to `most` others, or to none."""
    chosen = {
        node: chance.sample(nodes, min(chance.randint(0, most), len(nodes))) for node in nodes
    }
    return {node: [x for x in others if x != node] for node, others in chosen.items()}


def grouped(pairs: Iterable[Any]) -> dict[Any, list[Any]]:
    """The second of each pair, by its first."""
    groups: dict[Any, list[Any]] = {}
    for key, value in pairs:
        groups.setdefault(key, []).append(value)
    return groups


@cache
def presidents() -> dict[str, str]:
    """Who gave each address."""
    rows = csv.DictReader((DATA / "addresses.csv").read_text("utf-8").splitlines())
    return {row["file"].removesuffix(".txt"): row["president"] for row in rows}


@cache
def _spoken() -> list[str]:
    """The first ten words of each paragraph."""
    starts = (each[:200].lower() for each in Corpus("addresses-modern").documents())
    return [" ".join(words[:10]) for x in starts if len(words := re.findall("[a-z]+", x)) > 10]
