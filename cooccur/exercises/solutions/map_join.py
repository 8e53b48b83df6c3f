from collections.abc import Iterator
from typing import Any

from mrjob.job import MRJob


class MapJoin(MRJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_file_arg("--table")

    def mapper_init(self) -> None:
        with open(self.options.table, encoding="utf-8") as table:
            self.president = dict(line.rstrip("\n").split(",") for line in table)

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        address, word, count = line.split(",")
        if address in self.president:
            yield self.president[address], (word, int(count))


if __name__ == "__main__":
    MapJoin.run()
