"""Trying an assignment before it goes out."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from cooccur import exercises
from cooccur.checks.outside import rows
from cooccur.checks.outside.judging import SMALL_SIZES, Verdict
from cooccur.checks.problem import Given, Problem, blaming, input_files
from cooccur.classroom import coursework
from cooccur.classroom.coursework import HIDDEN, SOLUTIONS, Coursework
from cooccur.classroom.marks import out_of
from cooccur.confinement import Custody, obstacle
from cooccur.errors import CooccurError
from cooccur.files import PathLike
from cooccur.workbook import folder

EMPTY = """from mrjob.job import MRJob
class Empty(MRJob):
    def configure_args(self):
        super().configure_args()
        for flag in {}: self.add_passthru_arg(flag)
    def mapper(self, _, line): pass
if __name__ == "__main__": Empty.run()
"""


def try_course(course: PathLike) -> str:
    """Check an assignment's folder, and say what it sets. The first fault is raised as an error.

    Each problem of its own needs a solution that passes, in solutions/. An empty job must fail.
    """
    return "\n".join(tried(coursework.of_a_course(course)))


def tried(work: Coursework) -> Iterator[str]:
    assert work.folder
    for path in work.folder.glob("*.py"):
        if path.stem not in work.items and b"PROBLEM" in path.read_bytes():
            raise CooccurError(
                f'{path} is not set: add "{path.stem}" to problems, or move it away.'
            )
    if work.has_runs:
        work.given.datasets()  # which must be there
    for name, item in work.items.items():
        if isinstance(problem := item.work, Problem):
            solution = work.folder / SOLUTIONS / f"{name}.py"
            if solution.exists():
                yield _tried(problem, solution, work.folder)
            elif name in work.own_problems():
                raise CooccurError(f"{name} has no solution to try: save yours as {solution}.")
            elif problem.hidden and (worked := exercises.worked_job(name)):
                yield _tried(problem, worked, work.folder)
            elif problem.hidden:
                raise CooccurError(f"{name} has hidden inputs, and no solution: add {solution}.")
    count = len(work.items)
    yield f"{work.given.name}: {count} item{'s' * (count != 1)}, for {out_of(work)} points."


def _tried(problem: Problem, solution: Path, place: Path) -> str:
    _try_the_definition(problem, place)
    custody = None if obstacle() else Custody()  # as it will be marked
    verdict = exercises.check(problem, folder.code(solution.read_bytes()), None, custody)
    assert isinstance(verdict, Verdict)
    if verdict.state != "passed" or not verdict.costs:
        raise CooccurError(f"{solution} does not pass. {verdict.text()}")
    flags = [name for name in problem.example if name not in input_files(problem.example)]
    if exercises.check(problem, EMPTY.format(flags)).met:
        raise CooccurError(
            f"A job that yields nothing earns marks in {problem.name}: give it rows."
        )
    costs = ", ".join(verdict.costs.against(problem.budget))
    hidden = f", on {len(problem.hidden)} hidden inputs too" * bool(problem.hidden)
    loose = ""
    if problem.budget.busiest >= problem.measured_lines():
        loose = " Its busiest reducer may get a record for every line, so one reducer may pass."
    return f"{problem.name}: the solution passes{hidden}; an empty job fails; {costs}.{loose}"


def _try_the_definition(problem: Problem, place: Path) -> None:
    path = place / f"{problem.name}.py"
    if not (problem.title and problem.statement):
        raise CooccurError(f"{path} needs a docstring: a title, a blank line, and the statement.")
    inputs: dict[str, Given] = {"the example": problem.example}
    for size in [*SMALL_SIZES, problem.size]:
        with blaming(path, f", making an input of size {size}"):
            inputs[f"the input of size {size}"] = given = problem.inputs(Random(size), size)
            if given != problem.inputs(Random(size), size):
                raise CooccurError(f"{path}'s inputs vary: draw only from `chance`.")
    inputs |= {f"input {n} of {HIDDEN}/{path.name}": x for n, x in enumerate(problem.hidden, 1)}
    for which, given in inputs.items():
        with blaming(path, f", on {which}"):
            files = input_files(given)
            if not (files and all(map(_is_a_file, files, files.values()))):
                raise CooccurError(
                    f"In {path}, {which} must give each file's plain name a list of one or more"
                    " lines, with no line breaks in them."
                )
            json.dumps(rows.tidied(problem.answer(given)))


def _is_a_file(name: str, lines: object) -> bool:
    is_lines = isinstance(lines, list) and all(isinstance(x, str) and "\n" not in x for x in lines)
    return is_lines and bool(lines) and Path(name).name == name
