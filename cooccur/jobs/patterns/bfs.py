"""Breadth-first search: the fewest links from --source to each node that it can reach.

A line of the graph is a node, then nodes that it links to. Job d finds the nodes at distance d.
"""

import math
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

from mrjob.job import MRJob
from mrjob.protocol import JSONProtocol, TextProtocol, TextValueProtocol
from mrjob.step import MRStep

State = tuple[int | None, list[str]]  # a node's distance, or None until it is reached; its links


class Bfs(MRJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--source", required=True, help="the node to start from")
        self.add_passthru_arg("--distance", type=int, default=0, help="set by run_job")
        self.add_passthru_arg("--last", action="store_true", help="set by run_job")

    def read(self, _: None, line: str) -> Iterator[tuple[str, State]]:
        names = line.removeprefix("\ufeff").split()  # some editors begin a file with that mark
        if names and not names[0].startswith("#"):
            yield names[0], (None, names[1:])
            if self.options.source in names:
                yield self.options.source, (0, [])

    def spread(self, node: str, state: State) -> Iterator[tuple[str, State]]:
        yield node, state  # or the next round would have no graph
        distance, links = state
        if distance == self.options.distance - 1:  # only the frontier has news
            for link in links:
                yield link, (self.options.distance, [])

    def keep_nearest(self, node: str, states: Iterable[State]) -> Iterator[tuple[str, State]]:
        nearest, links = None, []
        for distance, some_links in states:
            links += some_links
            if distance is not None and (nearest is None or distance < nearest):
                nearest = distance
        if nearest == self.options.distance:
            self.increment_counter("bfs", "reached")
        yield node, (nearest, links)

    def answer(self, node: str, state: State) -> Iterator[tuple[str, str]]:
        if state[0] is not None:
            yield node, str(state[0])

    def steps(self) -> list[MRStep]:
        if self.options.last:
            return [MRStep(mapper=self.answer)]
        mapper = self.spread if self.options.distance else self.read
        return [MRStep(mapper=mapper, reducer=self.keep_nearest)]

    def input_protocol(self) -> Any:
        return JSONProtocol() if self.options.distance else TextValueProtocol()

    def output_protocol(self) -> Any:
        return TextProtocol() if self.options.last else JSONProtocol()

    def run_job(self) -> None:
        """The driver, on your machine: one job after another, until one reaches nothing new."""
        self.set_up_logging(self.options.quiet, self.options.verbose)
        with ExitStack() as runners:  # a job's output lasts until its runner is closed

            def run(inputs: list[str], *args: str) -> Any:
                job = Bfs([*self._cl_args, *args])
                job.options.args = inputs
                job.options.output_dir = self.options.output_dir if job.options.last else None
                runner = runners.enter_context(job.make_runner())
                runner.run()
                return runner

            runner, distance = run(self.options.args), 0
            if "bfs" not in runner.counters()[0]:
                sys.exit(f"the source, {self.options.source!r}, is not a node of the graph")
            while "bfs" in runner.counters()[0]:  # a counter that stays at 0 is not listed
                distance += 1
                runner = run([runner.get_output_dir()], f"--distance={distance}")
            runner = run([runner.get_output_dir()], f"--distance={distance}", "--last")
            if self._should_cat_output():
                rows = b"".join(runner.cat_output()).decode().splitlines(keepends=True)
                self.stdout.write("".join(sorted(rows, key=numbers_first)).encode())


def numbers_first(row: str) -> tuple[float, str]:
    """Sorted as text, node 10 would come before node 9."""
    node = row.split()[0]
    return float(node) if re.fullmatch(r"-?\d+(\.\d+)?", node) else math.inf, node


if __name__ == "__main__":
    Bfs.run()
