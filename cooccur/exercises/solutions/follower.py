from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from mrjob.job import MRJob
from mrjob.step import MRStep


class Follower(MRJob):
    def steps(self) -> list[MRStep]:
        return [
            MRStep(mapper=self.pairs, combiner=self.add, reducer=self.by_first_word),
            MRStep(combiner=self.commonest, reducer=self.commonest),
        ]

    def pairs(self, _: None, line: str) -> Iterator[Any]:
        for pair in pairwise(line.split()):
            yield pair, 1

    def add(self, pair: list[str], counts: Iterator[int]) -> Iterator[Any]:
        yield pair, sum(counts)

    def by_first_word(self, pair: list[str], counts: Iterator[int]) -> Iterator[Any]:
        word, follower = pair
        yield word, (follower, sum(counts))

    def commonest(self, word: str, followers: Iterator[Any]) -> Iterator[Any]:
        yield word, min(followers, key=lambda pair: (-pair[1], pair[0]))


if __name__ == "__main__":
    Follower.run()
