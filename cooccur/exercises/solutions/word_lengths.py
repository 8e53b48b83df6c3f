from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


class WordLengths(MRJob):
    def mapper(self, _: None, line: str) -> Iterator[Any]:
        for word in line.split():
            yield len(word), 1

    def reducer(self, length: int, counts: Iterator[int]) -> Iterator[Any]:
        yield length, sum(counts)

    combiner = reducer


if __name__ == "__main__":
    WordLengths.run()
