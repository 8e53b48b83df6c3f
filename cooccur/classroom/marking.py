"""Marking a whole class: from what was handed in to all that goes back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cooccur.classroom import class_report, coursework, downloads, grading, marks, matching
from cooccur.classroom.coursework import Coursework
from cooccur.classroom.grading import Marked
from cooccur.classroom.matching import Matched
from cooccur.classroom.roster import Roster
from cooccur.classroom.written import Columns
from cooccur.errors import CooccurError
from cooccur.files import PathLike, refuse_existing, scratch, whole


class MarkedClass(NamedTuple):
    work: Coursework
    marked: list[Marked]
    gradebook: str  # the roster with marks in it, if there is one
    notes: list[str]  # what the instructor should look into


def mark_class(
    submissions: Sequence[PathLike] = (),
    notebooks: Iterable[int] = (),
    *,
    course: PathLike | None = None,
    roster: PathLike | None = None,
    column: str = "",
    output: PathLike | None = None,
    unconfined: bool = False,
) -> MarkedClass:
    """Mark a class, as `grade` does.

    roster: exported from Canvas or Moodle. Only each student's latest submission is then marked
    column: the assignment's name there, if that is not its name here
    output: a new folder for marks.csv, gradebook.csv, report.html and feedback/
    """
    work, given = coursework.to_mark(course).within(notebooks), grading.existing(submissions)
    custody = grading.custody_for_others(unconfined) if given else None
    if output:
        refuse_existing(output)
    if roster and not given:
        raise CooccurError("A roster needs submissions: name the folder or zip that holds them.")
    listed = Roster(Path(roster).expanduser()) if roster else None
    title = column or work.given.name or "cooccur"
    if listed and column and listed.column(column) is None:
        raise CooccurError(f"{roster} has no column for {column!r}: check how it is spelled there.")
    about_the_column = list(_about_the_column(listed, title, marks.out_of(work))) if listed else []
    with scratch() as spare:

        def shown(path: Path) -> str:
            is_unpacked = path.is_relative_to(spare)
            return str(Path(*path.relative_to(spare).parts[1:]) if is_unpacked else path)

        paths = list(downloads.one_by_one(given, spare))
        if given and not paths:
            raise CooccurError(f"There are no files to mark in {given[0]}.")
        found = matching.matched(paths, listed, work) if listed else Matched({}, {}, {}, [])
        paths = [path for path in paths if path not in found.passed_over]
        results = grading.mark(paths, work, custody, Columns(work.given))
    marked = {Path(each.path): each._replace(path=shown(Path(each.path))) for each in results}
    for student, path in found.chosen.items():
        marked[path].written["student"] = student.name
    earned = {
        student.row: (marked[path].total, marks.in_brief(marked[path], work))
        for student, path in found.chosen.items()
        if marked[path].readable
    }
    gradebook = listed.with_marks(title, marks.out_of(work), earned) if listed else ""
    missing = [student.name for student in found.missing]
    notes = [f"{each.path}: {each.problem}" for each in marked.values() if each.problem]
    notes += [
        f"Unmatched, so not in the gradebook: {shown(x)}: {why}."
        for x, why in found.unmatched.items()
    ]
    notes += [
        f"Passed over for another of theirs: {shown(x)}: {why}"
        for x, why in found.passed_over.items()
    ]
    notes += [f"Nothing is matched to: {'; '.join(missing)}."] * bool(missing) + about_the_column
    result = MarkedClass(work, list(marked.values()), gradebook, notes)
    if output:
        _write(Path(output), result, missing)
    return result


def _about_the_column(roster: Roster, title: str, out_of: float) -> Iterator[str]:
    if roster.column(title) is None:
        yield f"The roster has no column for {title}, so one is added. --column names another."
    elif not (most := roster.most(title)):
        yield f"The roster does not say what {title} is out of: make sure that it is {out_of}."
    elif most != out_of:
        yield f"The gradebook's marks are scaled from {out_of} points to the roster's {most:g}."


def _distinct(names: Iterable[str]) -> list[str]:
    """Each can be a file's name, on any system."""
    found: dict[str, str] = {}
    for name in names:
        safe = label = re.sub(r"[^\w ,'()@.-]+|^\.", "_", name).strip()[:80] or "unnamed"
        while label.casefold() in found:
            label = f"{safe} ({len(found) + 1})" if label == safe else f"{label}_"
        found[label.casefold()] = label
    return list(found.values())


def _write(folder: Path, result: MarkedClass, missing: list[str]) -> None:
    work = result.work
    named = [(each.written["student"][:80] or Path(each.path).name, each) for each in result.marked]
    files = {
        f"feedback/{file}.txt": marks.as_feedback(each, work)
        for file, (_, each) in zip(_distinct(name for name, _ in named), named, strict=True)
    }
    files["marks.csv"] = "\ufeff" + marks.as_csv(result.marked, work)  # or Excel misreads names
    files["report.html"] = class_report.page(work, named, missing, result.notes)
    files |= {"gradebook.csv": result.gradebook} if result.gradebook else {}
    with whole(folder) as draft:
        (draft / "feedback").mkdir(parents=True)
        for name, text in files.items():
            (draft / name).write_bytes(text.encode(errors="replace"))
