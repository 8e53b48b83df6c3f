"""Halve some numbers, until all are odd."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from mrjob.job import MRJob
from mrjob.protocol import JSONProtocol


class Start(MRJob):
    """Turns lines of text into records."""

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        yield line, int(line)


class Halve(MRJob):
    """One round."""

    INPUT_PROTOCOL = JSONProtocol

    def mapper(self, name: str, number: int) -> Iterator[Any]:
        if number and number % 2 == 0:
            self.increment_counter("numbers", "halved")
            number //= 2
        yield name, number


def main() -> None:
    with ExitStack() as runners:  # a job's output is deleted when its runner is closed

        def run(job: MRJob) -> Any:
            runner = runners.enter_context(job.make_runner())
            runner.run()
            return runner

        runner = run(Start(sys.argv[1:]))  # the input files, and any options
        while True:
            runner = run(Halve([runner.get_output_dir()]))
            counters = runner.counters()[0]  # those of its first step
            if not counters.get("numbers", {}).get("halved"):
                break
        sys.stdout.buffer.writelines(runner.cat_output())


if __name__ == "__main__":
    main()
