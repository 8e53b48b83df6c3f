"""Mend the opening price

Each line of the input is a trade: its time, a share's name and a whole-number price, between
commas. No two trades have the same time. Yield each share and the price of its earliest trade.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

STARTER = """from mrjob.job import MRJob


class OpeningPrice(MRJob):
    def mapper(self, _, line):
        time, share, price = line.split(",")
        yield share, int(price)

    def reducer(self, share, prices):
        yield share, next(prices)  # the file is in order of time


if __name__ == "__main__":
    OpeningPrice.run()"""


def inputs(chance: Random, size: int) -> Given:
    shares = samples.names(chance, min(size // 4, 60))
    seconds = sorted(chance.sample(range(9 * 3600, 17 * 3600), size))
    times = [f"{s // 3600:02}:{s // 60 % 60:02}:{s % 60:02}" for s in seconds]
    trades = [f"{time},{chance.choice(shares).upper()},{chance.randint(80, 120)}" for time in times]
    return {"trades.csv": trades}


def trades_in(given: Given) -> list[tuple[str, str, int]]:
    rows = (line.split(",") for line in given["trades.csv"])
    return sorted((time, share, int(price)) for time, share, price in rows)


def last_of_each(trades: list[tuple[str, str, int]]) -> Rows:
    return {share: price for _, share, price in trades}.items()


PROBLEM = Problem(
    {"trades.csv": ["09:00:04,OWL,103", "09:00:09,HEN,88", "09:01:30,OWL,97"]},
    inputs,
    lambda given: last_of_each(trades_in(given)[::-1]),
    size=3000,
    budget=Costs(shuffled=3500, busiest=1000, held=300),
    best=Costs(shuffled=240, busiest=48, held=0),
    hints=[
        "The shuffle keeps no order within a key, so the reducer needs each trade's time.",
        "Yield `share, (time, price)`, and take the `min` of those pairs. That would do for a"
        " combiner too.",
    ],
    mistakes={
        "These are the prices of the latest trades.": lambda given: last_of_each(trades_in(given)),
        "These are the lowest prices, and not the earliest.": lambda given: last_of_each(
            sorted(trades_in(given), key=lambda trade: -trade[2])
        ),
    },
    starter=STARTER,
    is_to_mend=True,
)
