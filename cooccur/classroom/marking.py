"""Marking a whole class: from what was handed in to all that goes back."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from cooccur.classroom import class_report, coursework, grading, marks, matching
from cooccur.classroom.coursework import Coursework
from cooccur.classroom.grading import Marked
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
    listed, title = Roster(Path(roster).expanduser()) if roster else None, column or work.given.name
    if listed and listed.column(title := title or "cooccur") is None and column:
        raise CooccurError(f"{roster} has no column for {column!r}: check how it is spelled there.")
    about_the_column = list(_about_the_column(listed, title, marks.out_of(work))) if listed else []
    with scratch() as spare:
        paths = list(matching.one_by_one(given, spare))

        def shown(path: Path) -> str:
            return path.name if path.is_relative_to(spare) else str(path)

        found = matching.matched(paths, listed) if listed else None
        paths = [path for path in paths if not (found and path in found.earlier)]
        by_path = dict(
            zip(
                paths or [Path()],
                grading.mark(paths, work, custody, Columns(work.given)),
                strict=True,
            )
        )
    by_path = {path: x._replace(path=shown(path)) if given else x for path, x in by_path.items()}
    notes = [f"{each.path}: {each.problem}" for each in by_path.values() if each.problem]
    names = {
        path: each.written["student"] or Path(each.path).stem for path, each in by_path.items()
    }
    gradebook, missing = "", []
    if listed and found:
        names |= {path: student.name for student, path in found.latest.items()}
        for path in found.latest.values():
            by_path[path].written["student"] = names[path]
        earned = {
            student.row: (by_path[path].total, marks.in_brief(by_path[path], work))
            for student, path in found.latest.items()
            if by_path[path].readable
        }
        gradebook = listed.with_marks(title, marks.out_of(work), earned)
        missing = [student.name for student in found.missing]
        notes += [
            f"Unmatched, so not in the gradebook: {shown(x)}: {why}."
            for x, why in found.unmatched.items()
        ]
        notes += [f"Passed over for a later submission: {shown(x)}." for x in found.earlier]
        notes += [f"Nothing from: {'; '.join(missing)}."] * bool(missing)
        notes += about_the_column
    result = MarkedClass(work, list(by_path.values()), gradebook, notes)
    if output:
        by_name = dict(zip(_distinct(names.values()), result.marked, strict=True))
        _write(Path(output), result, by_name, missing)
    return result


def _about_the_column(roster: Roster, title: str, out_of: float) -> Iterator[str]:
    if roster.column(title) is None:
        yield f"The roster has no column for {title}, so one is added. --column names another."
    elif (most := roster.most(title)) and most != out_of:
        yield f"The gradebook's marks are scaled from {out_of} points to the roster's {most:g}."


def _distinct(names: Iterable[str]) -> list[str]:
    """Each can be a file's name, on any system."""
    found: dict[str, str] = {}
    for name in names:
        safe = label = re.sub(r"[^\w ,'-]+", "_", name).strip()[:50] or "unnamed"
        while label.casefold() in found:
            label = f"{safe} ({len(found) + 1})" if label == safe else f"{label}_"
        found[label.casefold()] = label
    return list(found.values())


def _write(
    folder: Path, result: MarkedClass, by_name: dict[str, Marked], missing: list[str]
) -> None:
    work = result.work
    files = {f"feedback/{name}.txt": marks.as_feedback(x, work) for name, x in by_name.items()}
    files["marks.csv"] = "\ufeff" + marks.as_csv(result.marked, work)  # or Excel misreads names
    files["report.html"] = class_report.page(work, by_name, missing, result.notes)
    files |= {"gradebook.csv": result.gradebook} if result.gradebook else {}
    with whole(folder) as draft:
        (draft / "feedback").mkdir(parents=True)
        for name, text in files.items():
            (draft / name).write_bytes(text.encode(errors="replace"))
