from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


class Takings(MRJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--least", type=int, default=0)

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        shop, _comma, cents = line.partition(",")
        if cents.isdecimal():
            yield shop, int(cents)
        else:
            self.increment_counter("lines", "damaged")

    def combiner(self, shop: str, amounts: Iterator[int]) -> Iterator[Any]:
        yield shop, sum(amounts)  # only part of the total, so nothing may be dropped here

    def reducer(self, shop: str, amounts: Iterator[int]) -> Iterator[Any]:
        total = sum(amounts)
        if total >= self.options.least:
            yield shop, total


if __name__ == "__main__":
    Takings.run()
