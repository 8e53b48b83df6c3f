import random
from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob

PRESIDENT, MENTION = 0, 1
SALTS = 16  # more than there are reducers, since some will land on the same one


class SaltedJoin(MRJob):
    SORT_VALUES = True

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--hot")

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        address, *rest = line.split(",")
        salts = range(SALTS if address == self.options.hot else 1)
        if len(rest) == 1:
            for salt in salts:
                yield (address, salt), (PRESIDENT, rest[0])
        else:
            yield (address, random.choice(salts)), (MENTION, (rest[0], int(rest[1])))

    def reducer(self, key: Any, values: Iterator[Any]) -> Iterator[Any]:
        tag, president = next(values)
        if tag == PRESIDENT:
            for _, mention in values:
                yield president, mention


if __name__ == "__main__":
    SaltedJoin.run()
