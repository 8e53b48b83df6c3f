"""What an assignment asks for: its exercises and problems, and the points for each."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from cooccur import exercises
from cooccur.checks.definition import Exercise, Judgement
from cooccur.checks.problem import STAGES, Problem, load, module_at
from cooccur.classroom.assignment import Assignment, numbers, read
from cooccur.errors import CooccurError
from cooccur.files import PathLike
from cooccur.workbook import folder

RUNS, RANKINGS = "runs", "rankings"  # notebook 08's, which can be given points too
HIDDEN, SOLUTIONS = "hidden", "solutions"  # in a course's folder
LAST_NOTEBOOK = exercises.CHAPTERS[-1].number


class Item(NamedTuple):
    work: Exercise | Problem
    notebook: int | None  # of ours, that it is in
    points: float

    def earned(self, judgement: Judgement) -> float:
        """A problem has part marks. A job to mend has the first of them as it comes."""
        if judgement.state != "failed" or not isinstance(self.work, Problem):
            return self.points * (judgement.state == "passed")
        given = int(self.work.is_to_mend)
        share = max(judgement.met - given, 0) / (len(STAGES) - given)
        return tidy(self.points * share)


@dataclass(frozen=True)
class Coursework:
    given: Assignment
    folder: Path | None  # of its own problems
    notebooks: list[int]  # of ours
    items: dict[str, Item]

    @property
    def points(self) -> dict[str, float]:
        more = {x: tidy(self.given.points[x]) for x in (RUNS, RANKINGS) if x in self.given.points}
        return {name: item.points for name, item in self.items.items()} | more

    @property
    def has_runs(self) -> bool:
        """Whether the six runs, or the rankings that come of them, are a part of it."""
        return bool({6, 8} & {*self.notebooks} or {RUNS, RANKINGS} & self.given.points.keys())

    def own_problems(self) -> list[str]:
        return [name for name in self.items if name not in exercises.everything()]

    def with_hidden(self) -> tuple[str, ...]:
        return tuple(n for n, item in self.items.items() if getattr(item.work, "has_hidden", False))

    def within(self, notebooks: Iterable[int]) -> "Coursework":
        if not (wanted := set(notebooks)):
            return self
        _refuse_beyond_the_last(wanted)
        items = {name: item for name, item in self.items.items() if item.notebook in wanted}
        if not items:
            raise CooccurError("Those notebooks have no exercises: `cooccur status` lists them.")
        return replace(self, items=items)


def tidy(points: float) -> float:
    """So that 3.0 is written as 3."""
    return int(points) if round(points, 2) == int(points) else round(points, 2)


def of_a_course(course: PathLike) -> Coursework:
    """With its hidden inputs."""
    place = Path(course).expanduser().resolve()
    if not (place / folder.SETTINGS).is_file():
        read(place / folder.SETTINGS, place)  # which knows where else it may be
        inner = sorted(each.parent.name for each in place.glob(f"*/{folder.SETTINGS}"))
        advice = f"name one of {', '.join(inner)} in it" if inner else "see docs/teaching.md"
        raise CooccurError(f"There is no {folder.SETTINGS} in {course}: {advice}.")
    given = read(place / folder.SETTINGS, place)
    if (place / folder.ASSIGNMENTS / given.name / folder.SETTINGS).exists() and given.name:
        raise CooccurError(f"{course} is a student's copy: name the folder that it was made from.")
    found = _coursework(replace(given, name=given.name or _as_a_name(place.name)), place)
    items = dict(found.items)
    for path in sorted((place / HIDDEN).glob("[!.]*.py")):
        item, inputs = items.get(path.stem), getattr(module_at(path), "INPUTS", None)
        if not (item and isinstance(item.work, Problem)):
            raise CooccurError(f"{path} is named after none of this assignment's problems.")
        if not (isinstance(inputs, list) and inputs and all(isinstance(x, dict) for x in inputs)):
            raise CooccurError(f"{path} must set INPUTS to a list of inputs, like the example.")
        if any(each.keys() != item.work.example.keys() for each in inputs):
            raise CooccurError(f"Each of {path}'s inputs must have {', '.join(item.work.example)}.")
        items[path.stem] = item._replace(work=replace(item.work, hidden=inputs, has_hidden=True))
    return replace(found, items=items)


def of_this_workbook(name: str = "") -> Coursework:
    """The assignment of that name, or else the one that was added last."""
    if not (root := folder.find_if_any()):
        return _coursework(Assignment(), None)
    handed_out = sorted(path.name for path in root.glob(f"{folder.ASSIGNMENTS}/[!.]*"))
    if name and name not in handed_out:
        has = ", ".join(handed_out) or "none"
        raise CooccurError(f"There is no assignment {name!r} in this workbook, which has {has}.")
    given = read((root / folder.ASSIGNMENTS / name if name else root) / folder.SETTINGS, root)
    own = root / folder.ASSIGNMENTS / given.name
    return _coursework(given, own if given.name in handed_out else root)


def to_mark(course: PathLike | None) -> Coursework:
    """By default the course that we are in, or else the workbook's assignment."""
    if course is None and Path(folder.SETTINGS).exists() and not Path("answers").is_dir():
        course = Path.cwd()
    return of_this_workbook() if course is None else of_a_course(course)


def _coursework(given: Assignment, place: Path | None) -> Coursework:
    is_all = given.notebooks is None and not given.problems
    notebooks = list(range(LAST_NOTEBOOK + 1)) if is_all else numbers(given.notebooks)
    _refuse_beyond_the_last(notebooks)
    works = {
        name: work
        for name, (chapter, work) in exercises.everything().items()
        if chapter.number in notebooks
    }
    for name in (each.removesuffix(".py") for each in given.problems):
        works[name] = _problem(name, place)
    for name in given.points.keys() - {*works, RUNS, RANKINGS}:
        near = difflib.get_close_matches(name, works, n=1)
        advice = f"did you mean {near[0]}?" if near else "add its notebook, or list it in problems."
        raise CooccurError(f"[points] has {name}, which is not in this assignment: {advice}")
    items = {}
    for name, work in works.items():
        chapter, _ = exercises.everything().get(name, (None, None))
        points = given.points.get(name, len(STAGES) if isinstance(work, Problem) else 1)
        is_in_ours = chapter and chapter.number in notebooks
        items[name] = Item(work, chapter.number if chapter and is_in_ours else None, tidy(points))
    return Coursework(given, place, notebooks, items)


def _problem(name: str, place: Path | None) -> Problem:
    path = place / f"{name}.py" if place and re.fullmatch(r"[a-z][a-z0-9_]*", name) else None
    is_ours = name in exercises.everything()
    if path and path.exists():
        if is_ours or name in (RUNS, RANKINGS):
            raise CooccurError(f"{path} has the name of one of the package's own: rename it.")
        return load(path)
    if is_ours:
        return exercises.problem(name)
    raise CooccurError(
        f"problems has {name!r}, which is not one of the package's: put {name}.py beside"
        f" {folder.SETTINGS}, with a name of small letters, digits and _."
    )


def _refuse_beyond_the_last(notebooks: Iterable[int]) -> None:
    if (last := max(notebooks, default=0)) > LAST_NOTEBOOK:
        raise CooccurError(f"There is no notebook {last}: the last is {LAST_NOTEBOOK}.")


def _as_a_name(text: str) -> str:
    return re.sub(r"[^\w-]+", "-", text).strip("-") or "assignment"
