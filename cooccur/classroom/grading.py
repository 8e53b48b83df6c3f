"""Checking submissions against an assignment."""

import hashlib
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from cooccur import confinement, exercises, progress
from cooccur.checks.definition import Exercise, Judgement
from cooccur.checks.problem import Problem
from cooccur.classroom import coursework, reading, submission
from cooccur.classroom.coursework import RANKINGS, RUNS, Coursework, tidy
from cooccur.classroom.reading import MAX_SOURCE_BYTES
from cooccur.classroom.written import JOB_PARTS, Columns
from cooccur.confinement import Custody
from cooccur.errors import CooccurError
from cooccur.exercises import check
from cooccur.files import PathLike
from cooccur.runners.settings import every_core
from cooccur.workbook import folder

if TYPE_CHECKING:
    import pandas as pd

EXAMPLE_BYTES = 4000  # of a failing source, for the class's report
BROKE_OFF = "Your code broke the check itself, so it could not be judged."


class Marked(NamedTuple):
    path: str
    readable: bool
    problem: str
    written: dict[str, Any]  # the columns that follow the marks
    judgements: dict[str, Judgement]  # by exercise
    earned: dict[str, float]
    failures: dict[str, list[str]]  # by exercise: the misconception in each logged attempt
    last_failing: dict[str, str]

    def passed(self) -> list[int]:
        return [int(judgement.state == "passed") for judgement in self.judgements.values()]

    @property
    def total(self) -> float:
        return tidy(sum(self.earned.values()))


def custody_for_others(unconfined: bool = False, memory: int = Custody().memory) -> Custody:
    if not unconfined and (obstacle := confinement.obstacle()):
        raise CooccurError(
            f"Students' code cannot be confined on this machine ({obstacle}), so it could read your"
            " files, and nothing was run. In a container or a spare account, add --unconfined."
        )
    return Custody(not unconfined, memory)


def mark(
    paths: Sequence[Path],
    work: Coursework,
    custody: Custody | None = None,
    columns: Columns | None = None,
) -> list[Marked]:
    """With no paths, this workbook.

    One submission's files are in memory at a time, and a class's equal sources are checked once.
    """
    lacking = [
        x
        for x in work.given.hidden
        if x in work.items and not getattr(work.items[x].work, "hidden", ())
    ]
    if custody and lacking:
        raise CooccurError(
            f"This is a student's copy of {work.given.name}, without the hidden inputs of"
            f" {lacking[0]}: name the folder that it was made from, with --course."
        )
    wanted = reading.Wanted(columns.rankings if columns else (), work.own_problems())
    to_check = {name: item.work for name, item in work.items.items()}
    if {RUNS, RANKINGS} & work.points.keys():  # which are worth what share of their code is sound
        to_check |= {name: exercises.named(name) for name in JOB_PARTS}
    checks: dict[tuple[str, bytes], Future[Judgement]] = {}
    waiting: deque[Future[Judgement]] = deque()

    def start(name: str, source: bytes, saved: Mapping[str, str]) -> Future[Judgement]:
        is_exercise = isinstance(to_check[name], Exercise)
        own = exercises.called_by(name, folder.code(source), saved) if is_exercise else {}
        if (key := (name, hashlib.sha256(source + repr(own).encode()).digest())) not in checks:
            if len(waiting) > 16 * every_core():  # each holds its source until it has run
                waiting.popleft().result()
            checks[key] = pool.submit(_check, to_check[name], source, own, custody)
            waiting.append(checks[key])
        return checks[key]

    marked, started = [], []
    with progress.bar("marking", max(len(paths), 1), "submission") as bar:
        pool = ThreadPoolExecutor(every_core())
        try:
            for path in paths or [folder.find()]:
                found = reading.read(path, wanted) if paths else submission.own(wanted)
                marked.append(each := _unmarked(path, found, work, columns))
                saved = {name: folder.code(versions[0]) for name, versions in found.sources.items()}
                for name, item in to_check.items():
                    versions = [start(name, x, saved) for x in found.sources.get(name, [])]
                    # An attempt may have part marks, and a pass may fail on a hidden input.
                    is_marked = bool(custody) and isinstance(item, Problem)
                    attempts = found.failing.get(name, [])[:1] * is_marked
                    if not versions:
                        versions, attempts = [start(name, x, saved) for x in attempts], []
                    started.append((each, name, versions, attempts))
                bar.update()
            for _, name, versions, attempts in started:
                if all(version.result().state != "passed" for version in versions):
                    versions += [start(name, source, {}) for source in attempts]
            for each, name, versions, _ in started:
                results = [version.result() for version in versions]
                each.judgements[name] = max(results, key=_worth, default=_unsaved(each, name))
        finally:
            pool.shutdown(cancel_futures=True)
    for each in marked:
        _give_points(each, work)
    return marked


def _unmarked(
    path: Path, found: reading.Submission, work: Coursework, columns: Columns | None
) -> Marked:
    failures = {name: x for name, x in found.failures().items() if name in work.items}
    examples = {
        name: folder.code(found.failing[name][-1][:EXAMPLE_BYTES])
        for name in failures.keys() & found.failing.keys()
    }
    problem, packed_for = found.problem, found.stamp().assignment
    if packed_for and work.given.name and packed_for != work.given.name:
        problem = f"{problem} It was packed for the assignment {packed_for[:80]}.".strip()
    written = columns.of(found) | {"problem": problem[:5000]} if columns else {}
    if written:
        written["failed attempts"] = ", ".join(f"{n} ×{len(x)}" for n, x in failures.items())
    return Marked(str(path), found.readable, problem, written, {}, {}, failures, examples)


def _unsaved(marked: Marked, name: str) -> Judgement:
    if not marked.readable:
        return Judgement("failed", marked.problem)
    if not (misconceptions := marked.failures.get(name, [])):
        return Judgement("not attempted")
    count, last = len(misconceptions), misconceptions[-1][:500]
    said = (
        f"Tried {count} time{'s' * (count > 1)}, with no pass.{f' The last: {last}' * bool(last)}"
    )
    return Judgement("failed", said, tries=count)


def _check(
    work: Exercise | Problem, source: bytes, own: Mapping[str, str], custody: Custody | None
) -> Judgement:
    """It passes with the student's own earlier parts or with ours: one mistake costs one mark."""
    if len(source) > MAX_SOURCE_BYTES:
        return Judgement("failed", "The file is over 1 MiB.")
    try:
        judgement = check(work, folder.code(source), own, custody)
    except Exception as error:  # a job's process can answer with anything at all
        if not custody or isinstance(work, Exercise) or isinstance(error, OSError):
            raise
        _can_run_jobs(work, custody)
        return Judgement("failed", BROKE_OFF, cause=BROKE_OFF)
    return replace(judgement, state="passed") if judgement.is_right_alone else judgement


def _can_run_jobs(problem: Problem, custody: Custody) -> None:
    """If even a harmless program breaks the check, that is no student's fault: let it raise."""
    check(problem, "import mrjob", None, custody)


def _worth(judgement: Judgement) -> tuple[int, int]:
    return ["not attempted", "failed", "passed"].index(judgement.state), judgement.met


def _give_points(marked: Marked, work: Coursework) -> None:
    sound = [name for name in JOB_PARTS if name in marked.judgements]
    share = sum(marked.judgements[name].state == "passed" for name in sound) / len(JOB_PARTS)
    for name in marked.judgements.keys() - work.items.keys():
        del marked.judgements[name]
    marked.earned.update({n: work.items[n].earned(x) for n, x in marked.judgements.items()})
    for name, column, most in [(RUNS, "runs of 6", 6), (RANKINGS, "right rankings of 3", 3)]:
        if name in work.points:
            done = (marked.written.get(column) or 0) / most
            marked.earned[name] = tidy(work.points[name] * share * done)


def existing(submissions: Sequence[PathLike]) -> list[Path]:
    given = [submissions] if isinstance(submissions, str | Path) else submissions
    paths = list(dict.fromkeys(Path(each).expanduser() for each in given))
    for path in paths:
        if not path.exists():
            raise CooccurError(f"There is no submission {path}: check the path.")
    return paths


def grade(
    submissions: Sequence[PathLike] = (),
    notebooks: Iterable[int] = (),
    *,
    course: PathLike | None = None,
    unconfined: bool = False,
) -> "pd.DataFrame":
    """Check every exercise of each workbook or zip (by default, this workbook).

    Returns the columns submission, notebook, exercise, state, feedback and points.

    notebooks: limits it to those
    course: an assignment's folder; by default this one, or the workbook's assignment
    unconfined: run the students' code with your permissions, where it cannot be confined
    """
    import pandas as pd

    work, paths = coursework.to_mark(course).within(notebooks), existing(submissions)
    rows = [
        (
            each.path,
            work.items[name].notebook,
            name,
            found.state,
            feedback(found, work),
            each.earned[name],
        )
        for each in mark(paths, work, custody_for_others(unconfined) if paths else None)
        for name, found in each.judgements.items()
    ]
    columns = ["submission", "notebook", "exercise", "state", "feedback", "points"]
    return pd.DataFrame(rows, columns=columns)


def feedback(judgement: Judgement, work: Coursework) -> str:
    """A suggested change is made with the worked solution's help, so it is withheld with that."""
    return replace(judgement, change=judgement.change * work.given.solutions).text()[:5000]
