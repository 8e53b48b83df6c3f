import heapq
from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob
from mrjob.step import MRStep


class TopThree(MRJob):
    def steps(self) -> list[MRStep]:
        return [
            MRStep(
                mapper=self.words,
                combiner=self.add,
                reducer_init=self.start,
                reducer=self.keep_best,
                reducer_final=self.send_best,
            ),
            MRStep(reducer=self.best_of_all),
        ]

    def words(self, _: None, line: str) -> Iterator[Any]:
        for word in line.split():
            yield word, 1

    def add(self, word: str, counts: Iterator[int]) -> Iterator[Any]:
        yield word, sum(counts)

    def start(self) -> None:
        self.best: list[tuple[int, str]] = []

    def keep_best(self, word: str, counts: Iterator[int]) -> None:
        self.best = sorted([*self.best, (-sum(counts), word)])[:3]

    def send_best(self) -> Iterator[Any]:
        for pair in self.best:
            yield None, pair  # one key, but only three records from each task

    def best_of_all(self, _: None, pairs: Iterator[Any]) -> Iterator[Any]:
        for count, word in heapq.nsmallest(3, pairs):
            yield word, -count


if __name__ == "__main__":
    TopThree.run()
