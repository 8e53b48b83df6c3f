"""PageRank: the share of its time that a walk along random links spends at each node.

A line of the graph is a node, then nodes that it links to. One job reads it; each round is another.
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

JUMP = 0.15  # the chance that the walk goes to any node at all, and not along a link
WHOLE = 10**18  # rank is kept in this many parts: counters take only integers, and sums are exact

Records = Iterator[tuple[str, Any]]


class PageRank(MRJob):
    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--rounds", type=int, default=15, help="how many (default: 15)")
        self.add_passthru_arg("--nodes", type=int, help="set by run_job")
        self.add_passthru_arg("--lost", type=int, help="set by run_job")
        self.add_passthru_arg("--last", action="store_true", help="set by run_job")

    def read(self, _: None, line: str) -> Records:
        names = line.removeprefix("\ufeff").split()  # some editors begin a file with that mark
        if names and not names[0].startswith("#"):
            yield names[0], names[1:]
            for link in names[1:]:
                yield link, []  # it may have no line of its own

    def join_links(self, node: str, lists: Iterable[list[str]]) -> Records:
        links: set[str] = set()  # so a repeated link counts once
        for some_links in lists:
            links.update(some_links)
        self.increment_counter("pagerank", "nodes")
        if not links:
            self.increment_counter("pagerank", "dead ends")
        yield node, (None, sorted(links))  # its rank is 1/N, but no task knows N yet

    def share(self, node: str, state: tuple[int | None, list[str]]) -> Records:
        rank, links = state[0] or WHOLE // self.options.nodes, state[1]
        yield node, (rank, links)  # or the next round would have no graph
        for link in links:
            yield link, rank // len(links)

    def collect(self, node: str, values: Iterable[Any]) -> Records:
        arrived = self.options.lost // self.options.nodes  # dead ends give to every node
        for value in values:
            if isinstance(value, int):
                arrived += value
            else:
                before, links = value
        rank = round(JUMP * WHOLE / self.options.nodes + (1 - JUMP) * arrived)
        self.increment_counter("pagerank", "moved", abs(rank - before))
        if not links:
            self.increment_counter("pagerank", "lost", rank)
        yield node, str(rank / WHOLE) if self.options.last else (rank, links)

    def steps(self) -> list[MRStep]:
        if self.options.nodes:
            return [MRStep(mapper=self.share, reducer=self.collect)]
        return [MRStep(mapper=self.read, reducer=self.join_links)]

    def input_protocol(self) -> Any:
        return JSONProtocol() if self.options.nodes else TextValueProtocol()

    def output_protocol(self) -> Any:
        return TextProtocol() if self.options.last else JSONProtocol()

    def run_job(self) -> None:
        """The driver, on your machine: it tells each round the totals of the job before."""
        if self.options.rounds < 1:
            sys.exit(f"--rounds must be 1 or more, not {self.options.rounds}")
        self.set_up_logging(self.options.quiet, self.options.verbose)
        with ExitStack() as runners:  # a job's output lasts until its runner is closed

            def run(inputs: list[str], *args: str) -> tuple[Any, dict[str, int]]:
                job = PageRank([*self._cl_args, *args])
                job.options.args = inputs
                job.options.output_dir = self.options.output_dir if job.options.last else None
                runner = runners.enter_context(job.make_runner())
                runner.run()
                return runner, runner.counters()[0].get("pagerank", {})

            runner, counted = run(self.options.args)
            if not (nodes := counted.get("nodes")):
                sys.exit("the graph has no nodes")
            lost = counted.get("dead ends", 0) * WHOLE // nodes
            for number in range(1, self.options.rounds + 1):
                last = ["--last"] if number == self.options.rounds else []
                inputs = [runner.get_output_dir()]
                runner, counted = run(inputs, f"--nodes={nodes}", f"--lost={lost}", *last)
                lost = counted.get("lost", 0)
            if self._should_cat_output():
                rows = b"".join(runner.cat_output()).decode().splitlines(keepends=True)
                self.stdout.write("".join(sorted(rows, key=numbers_first)).encode())


def numbers_first(row: str) -> tuple[float, str]:
    """Sorted as text, node 10 would come before node 9."""
    node = row.split()[0]
    return float(node) if re.fullmatch(r"-?\d+(\.\d+)?", node) else math.inf, node


if __name__ == "__main__":
    PageRank.run()
