from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob

PRESIDENT, MENTION = 0, 1  # in the order in which they must arrive


class SortedJoin(MRJob):
    SORT_VALUES = True

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        address, *rest = line.split(",")
        if len(rest) == 1:
            yield address, (PRESIDENT, rest[0])
        else:
            yield address, (MENTION, (rest[0], int(rest[1])))

    def reducer(self, address: str, values: Iterator[Any]) -> Iterator[Any]:
        tag, president = next(values)
        if tag == PRESIDENT:
            for _, mention in values:
                yield president, mention


if __name__ == "__main__":
    SortedJoin.run()
