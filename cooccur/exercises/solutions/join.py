from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


class Join(MRJob):
    def mapper(self, _: None, line: str) -> Iterator[Any]:
        address, *rest = line.split(",")
        if len(rest) == 1:
            yield address, ("president", rest[0])
        else:
            yield address, ("mention", (rest[0], int(rest[1])))

    def reducer(self, address: str, values: Iterator[Any]) -> Iterator[Any]:
        president, mentions = None, []
        for tag, value in values:
            if tag == "president":
                president = value
            else:
                mentions.append(value)
        if president:
            for mention in mentions:
                yield president, mention


if __name__ == "__main__":
    Join.run()
