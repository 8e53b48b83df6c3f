"""What a workbook has had from an instructor: a folder in assignments/ for each assignment."""

import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from cooccur import exercises
from cooccur.checks.definition import Exercise
from cooccur.checks.problem import Problem, load
from cooccur.workbook import folder


def work_named(name: str) -> Exercise | Problem:
    """An instructor's own problem, or else one of ours."""
    assignments = _assignments()
    own = [path for place in assignments for path in place.glob("*.py") if path.stem == name]
    work = load(own[-1]) if own else exercises.either(name)
    if isinstance(work, Problem):
        is_told = any(name in settings.get("hidden", []) for settings in assignments.values())
        return replace(work, has_hidden=is_told)
    return work


def withholds_solutions() -> bool:
    return any(settings.get("solutions") is False for settings in _assignments().values())


def worked_job(name: str) -> Path | None:
    if not (places := _assignments()):
        return exercises.worked_job(name)
    return next((x for place in places if (x := place / f"solutions/{name}.py").exists()), None)


def _assignments() -> dict[Path, dict[str, Any]]:
    """Each one's settings. The one that was added last comes last."""
    root, found = folder.find_if_any(), {}
    for path in folder.settings_files(root) if root else ():
        with suppress(ValueError):  # `status` says what is wrong with it
            found[path.parent] = tomllib.loads(path.read_text("utf-8-sig"))
    return found
