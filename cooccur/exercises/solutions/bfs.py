import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from mrjob.job import MRJob
from mrjob.protocol import JSONProtocol


class Start(MRJob):
    """A node's record is (distance, is it on the frontier, links)."""

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--source")

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        node, *links = line.split()
        is_source = node == self.options.source
        yield node, (0 if is_source else None, is_source, links)


class Round(MRJob):
    INPUT_PROTOCOL = JSONProtocol

    def mapper(self, node: str, record: Any) -> Iterator[Any]:
        distance, is_frontier, links = record
        yield node, (distance, links)  # or the next round would have no graph
        if is_frontier:
            for link in links:
                yield link, distance + 1

    def reducer(self, node: str, values: Iterator[Any]) -> Iterator[Any]:
        offer = None
        for value in values:
            if isinstance(value, int):
                offer = value  # all of one round's offers are equal
            else:
                distance, links = value
        is_new = distance is None and offer is not None
        if is_new:
            self.increment_counter("nodes", "reached")
        yield node, (offer if is_new else distance, is_new, links)


class Finish(MRJob):
    INPUT_PROTOCOL = JSONProtocol

    def mapper(self, node: str, record: Any) -> Iterator[Any]:
        if record[0] is not None:
            yield node, record[0]


def main() -> None:
    with ExitStack() as runners:

        def run(job: MRJob) -> Any:
            runner = runners.enter_context(job.make_runner())
            runner.run()
            return runner

        runner = run(Start(sys.argv[1:]))
        while True:
            runner = run(Round([runner.get_output_dir()]))
            if not runner.counters()[0].get("nodes", {}).get("reached"):
                break
        runner = run(Finish([runner.get_output_dir()]))
        sys.stdout.buffer.writelines(runner.cat_output())


if __name__ == "__main__":
    main()
