import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from mrjob.job import MRJob
from mrjob.protocol import JSONProtocol

PARTS = 10**12  # a counter holds whole numbers, so rank is counted in these


class Start(MRJob):
    """A node's record is (rank, links). No task knows N yet, so for now the rank is None."""

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--rounds", type=int)

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        node, *links = line.split()
        self.increment_counter("nodes", "all")
        self.increment_counter("nodes", "dead ends", 0 if links else 1)
        yield node, (None, links)


class Round(MRJob):
    INPUT_PROTOCOL = JSONProtocol

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--nodes", type=int)
        self.add_passthru_arg("--lost", type=float)  # the rank that the dead ends have

    def mapper(self, node: str, record: Any) -> Iterator[Any]:
        rank, links = record
        yield node, links
        for link in links:
            yield link, (rank or 1 / self.options.nodes) / len(links)

    def reducer(self, node: str, values: Iterator[Any]) -> Iterator[Any]:
        received = self.options.lost / self.options.nodes
        for value in values:
            if isinstance(value, list):
                links = value
            else:
                received += value
        rank = 0.15 / self.options.nodes + 0.85 * received
        if not links:
            self.increment_counter("rank", "lost", round(rank * PARTS))
        yield node, (rank, links)


class Finish(MRJob):
    INPUT_PROTOCOL = JSONProtocol

    def mapper(self, node: str, record: Any) -> Iterator[Any]:
        yield node, record[0]


def main() -> None:
    with ExitStack() as runners:

        def run(job: MRJob) -> Any:
            runner = runners.enter_context(job.make_runner())
            runner.run()
            return runner

        start = Start(sys.argv[1:])
        runner = run(start)
        nodes = runner.counters()[0]["nodes"]
        lost = nodes.get("dead ends", 0) / nodes["all"]
        for _ in range(start.options.rounds):
            options = [f"--nodes={nodes['all']}", f"--lost={lost}"]
            runner = run(Round([runner.get_output_dir(), *options]))
            lost = runner.counters()[0].get("rank", {}).get("lost", 0) / PARTS
        runner = run(Finish([runner.get_output_dir()]))
        sys.stdout.buffer.writelines(runner.cat_output())


if __name__ == "__main__":
    main()
