"""What stands in for a job with no pass and no worked solution: the problem's plain function."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mrjob.job import MRJob

PROGRAM = """from cooccur.workbook.one_machine import main

if __name__ == "__main__":
    main({!r})
"""


class Rows(MRJob):
    """It only passes on what has been worked out."""

    def mapper(self, _: None, line: str) -> Iterator[Any]:
        kind, *fields = json.loads(line)
        if kind == "row":
            yield tuple(fields)
        else:
            self.increment_counter(*fields)


def main(name: str) -> None:
    from cooccur.checks.problem import input_files
    from cooccur.files import scratch
    from cooccur.workbook.problems import problem_named

    def lines(path: str) -> list[str]:
        return Path(path).read_text("utf-8").splitlines()

    problem, parser = problem_named(name), argparse.ArgumentParser()
    files = list(input_files(problem.example))
    for key, value in problem.example.items():
        kind: Any = lines if isinstance(value, list) else type(value)
        named: Any = {} if key in files else {"dest": key}
        parser.add_argument(key, type=kind, **named)
    given = vars(parser.parse_args(sys.argv[1:]))
    found = [["row", *row] for row in problem.answer(given)]
    counters = problem.counters(given) if problem.counters else {}
    found += [["counter", *names, count] for names, count in counters.items()]
    with scratch() as folder:
        (path := folder / "rows").write_text("".join(f"{json.dumps(x)}\n" for x in found), "utf-8")
        Rows([str(path)]).run_job()
