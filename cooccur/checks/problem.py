"""What a problem is made of. It has no solution in it: a job is judged only from outside."""

import inspect
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from cooccur.errors import CooccurError
from cooccur.mapreduce.failures import frames_of
from cooccur.mapreduce.way import Way

# One input: each file's lines by its name, and each option's value by its flag. An option whose
# value is a list of lines is given the path of a file that holds them.
Given = dict[str, Any]
Rows = Iterable[tuple[Any, Any]]

BLANK = "# Your whole job goes here, from its imports to its last line.\n..."
STAGES = ["right output", "safe on a cluster", "within budget"]
SPLITS, REDUCERS = 4, 8
MEASURED = Way(splits=SPLITS, reducers=REDUCERS, order="shuffled", only=("splits", 1))


class Costs(NamedTuple):
    shuffled: int  # records, over all steps
    busiest: int  # records given to one reduce task, in any step
    held: int  # items in one task's memory at once

    def against(self, budget: "Costs") -> list[str]:
        each = zip(self._fields, self, budget, strict=True)
        return [f"{what} {ours:,} of {most:,}" for what, ours, most in each]


@dataclass(frozen=True)
class Problem:
    example: Given
    inputs: Callable[[Random, int], Given]  # of about that many lines
    # The right output. It raises an error on an input that the statement rules out.
    answer: Callable[[Given], Rows]
    size: int  # of the input on which costs are counted
    budget: Costs
    best: Costs | None = None  # the least of each, among the passing jobs that we know
    hints: Sequence[str] = ()
    # What to say of a job that gives just what this function gives. So speak only of the output.
    mistakes: Mapping[str, Callable[[Given], Rows]] = field(default_factory=dict)
    counters: Callable[[Given], Mapping[tuple[str, str], int]] | None = None  # by group and name
    in_order: bool = False  # the part files, one after another
    starter: str = BLANK
    is_to_mend: bool = False  # the starter is a whole job, with a fault
    name: str = ""
    title: str = ""
    statement: str = ""  # in Markdown
    hidden: Sequence[Given] = ()  # more inputs, of which nothing may be shown
    has_hidden: bool = False  # even if they are not here

    def measured_input(self) -> Given:
        return self.inputs(Random(0), self.size)

    def measured_lines(self) -> int:
        return sum(map(len, input_files(self.measured_input()).values()))


def load(path: Path) -> Problem:
    """The file's PROBLEM, named after it. Its docstring is a title, and then the statement."""
    module = module_at(path)
    if not isinstance(problem := getattr(module, "PROBLEM", None), Problem):
        raise CooccurError(f"{path} is not a problem: it must set `PROBLEM = Problem(...)`.")
    title, _, statement = (inspect.getdoc(module) or "").partition("\n")
    return replace(problem, name=path.stem, title=title.rstrip("."), statement=statement.strip())


def module_at(path: Path) -> ModuleType:
    module = ModuleType(path.stem)
    with blaming(path):
        exec(compile(path.read_bytes(), str(path), "exec"), vars(module))
    return module


@contextmanager
def blaming(path: Path, what: str = "") -> Iterator[None]:
    """An error in an instructor's file is told in one line."""
    try:
        yield
    except CooccurError:
        raise
    except Exception as error:
        own = [line for file, line, _ in frames_of(error) if Path(file).name == path.name]
        where = f", line {own[-1]}" if own else ""
        raise CooccurError(f"{path}{where}{what}: {type(error).__name__}: {error}") from error


def input_files(given: Given) -> dict[str, list[str]]:
    return {name: lines for name, lines in given.items() if not name.startswith("--")}


def written_options(given: Given, folder: Path) -> list[str]:
    """The job's command line, but for its input files. The files that it names go in `folder`."""
    words = []
    for flag, value in given.items():
        if flag.startswith("--"):
            if isinstance(value, list):
                text = "".join(f"{line}\n" for line in value).encode()
                value = (
                    folder / f"{flag[2:]}-{zlib.crc32(text):x}.txt"
                )  # so no job relies on a name
                value.write_bytes(text)
            words += [flag, str(value)]
    return words


def shown(given: Given, most: int = 12) -> str:
    blocks = []
    for name, value in given.items():
        if isinstance(value, list):
            more = [f"… and {len(value) - most:,} more"] * (len(value) > most)
            title = f"the file of {name}:" if name.startswith("--") else f"{name}:"
            blocks.append("\n  ".join([title, *value[:most], *more]))
        else:
            blocks.append(f"{name} {value}")
    return "\n".join(blocks)
