"""Notebook 16 asks for one join four times. This is what those problems share."""

from random import Random

from cooccur.checks.problem import Given, Rows
from cooccur.exercises import samples

TABLE = ["1862-Lincoln-1,Abraham Lincoln", "1863-Lincoln-1,Abraham Lincoln"]
TABLE += ["1942-Roosevelt-1,Franklin D. Roosevelt"]
MENTIONS = ["1862-Lincoln-1,war,19", "1942-Roosevelt-1,war,31", "1862-Lincoln-1,union,24"]
MENTIONS += ["1933-Nobody-1,peace,2"]


def tables(chance: Random, size: int, busy: int, hot: float = 0) -> tuple[list[str], list[str]]:
    """Addresses and mentions. The mentions are of `busy` addresses, a `hot` share of the first."""
    addresses = chance.sample([*samples.presidents()], 237 if size > samples.SMALL else size // 3)
    mentioned = [*addresses[: min(busy, len(addresses) - 1)], "1933-Nobody-1"]
    words = samples.names(chance, size // 4)
    mentions = [
        f"{addresses[0] if chance.random() < hot else chance.choice(mentioned)},"
        f"{chance.choice(words)},{chance.choice([1, 1, 2, 3, 12])}"
        for _ in range(size)
    ]
    return [f"{each},{samples.presidents()[each]}" for each in addresses], mentions


def joined(given: Given, keep_unknown: bool = False) -> Rows:
    table = given.get("--table") or given["addresses.csv"]
    president = dict(line.split(",") for line in table)
    for line in given["mentions.csv"]:
        address, word, count = line.split(",")
        if address in president or keep_unknown:
            yield president.get(address), [word, int(count)]


MISTAKES = {
    "A mention of an address that is not in the table comes out too, with no president.": (
        lambda given: joined(given, keep_unknown=True)
    ),
    "Rows that are alike come out only once. Every mention needs its own.": lambda given: {
        repr(row): row for row in joined(given)
    }.values(),
}
