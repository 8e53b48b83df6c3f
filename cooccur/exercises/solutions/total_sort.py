from bisect import bisect
from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob

RANGES = 8


class TotalSort(MRJob):
    SORT_VALUES = True
    JOBCONF = {"mapreduce.job.reduces": RANGES}

    def configure_args(self) -> None:
        super().configure_args()
        self.add_file_arg("--sample")

    def mapper_init(self) -> None:
        with open(self.options.sample, encoding="utf-8") as file:
            sample = sorted(file.read().splitlines())
        self.cuts = [sample[n * len(sample) // RANGES] for n in range(1, RANGES)]

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        yield bisect(self.cuts, line), line

    def reducer(self, _: int, lines: Iterator[str]) -> Iterator[Any]:
        for line in lines:
            yield line, None


if __name__ == "__main__":
    TotalSort.run()
