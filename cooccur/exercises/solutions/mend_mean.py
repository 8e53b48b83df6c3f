from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


def add_up(pairs: Iterator[Any]) -> tuple[float, int]:
    total = count = 0
    for degrees, readings in pairs:
        total += degrees
        count += readings
    return total, count


class MeanTemperature(MRJob):
    def mapper(self, _: None, line: str) -> Iterator[Any]:
        city, degrees = line.split(",")
        yield city, (float(degrees), 1)

    def combiner(self, city: str, pairs: Iterator[Any]) -> Iterator[Any]:
        yield city, add_up(pairs)

    def reducer(self, city: str, pairs: Iterator[Any]) -> Iterator[Any]:
        total, count = add_up(pairs)
        yield city, total / count


if __name__ == "__main__":
    MeanTemperature.run()
