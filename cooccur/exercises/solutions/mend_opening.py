from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


class OpeningPrice(MRJob):
    def mapper(self, _: None, line: str) -> Iterator[Any]:
        time, share, price = line.split(",")
        yield share, (time, int(price))

    def combiner(self, share: str, trades: Iterator[Any]) -> Iterator[Any]:
        yield share, min(trades)

    def reducer(self, share: str, trades: Iterator[Any]) -> Iterator[Any]:
        _, price = min(trades)
        yield share, price


if __name__ == "__main__":
    OpeningPrice.run()
