"""Whose each submission is, and which of a student's is to be marked."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cooccur.classroom import downloads, reading
from cooccur.classroom.coursework import Coursework
from cooccur.classroom.roster import Roster, Student, plain


class Matched(NamedTuple):
    chosen: dict[Student, Path]
    passed_over: dict[Path, str]  # and why
    unmatched: dict[Path, str]
    missing: list[Student]


class _Upload(NamedTuple):
    """The greatest is marked, so a stray or broken file never takes the place of real work."""

    is_readable: bool
    is_for_this: bool
    when: tuple[int, str]
    path: Path


def matched(paths: Sequence[Path], roster: Roster, work: Coursework) -> Matched:
    found: dict[Student, list[_Upload]] = {}
    unmatched, objections = {}, {}
    for path in paths:
        read = reading.read(path, reading.Wanted(problems=work.own_problems()))
        if len(owners := _owners(path, read.text(reading.STUDENT), roster)) != 1:
            several = f"it could be {' or '.join(each.name for each in owners[:3])}"
            unmatched[path] = several if owners else "nobody on the roster has its number or name"
            continue
        named, stamp = downloads.label(path), read.stamp()
        when = named.upload if named else 0, stamp.time or reading.time_of(path)
        is_for_this = stamp.assignment in ("", work.given.name)
        found.setdefault(owners[0], []).append(_Upload(read.readable, is_for_this, when, path))
        if not (read.readable and is_for_this):
            other = f"It was packed for the assignment {stamp.assignment[:80]}."
            objections[path] = other if read.readable else read.problem
    chosen = {student: max(own).path for student, own in found.items()}
    passed_over = {
        each.path: objections.get(each.path, "There is a later one.")
        for own in found.values()
        for each in sorted(own)[:-1]
    }
    return Matched(chosen, passed_over, unmatched, [x for x in roster.students if x not in chosen])


def _owners(path: Path, typed: str, roster: Roster) -> list[Student]:
    """What the site says comes first: a student can type anyone's name."""
    named, claims = downloads.label(path), [path.stem, typed, path.parent.name]
    if named and (known := [each for each in roster.students if each.number == named.student]):
        return known
    if named and not named.is_canvas:  # Moodle's gradebook lacks these numbers
        claims = [named.name, typed]
    elif named and roster.is_canvas:
        return []
    candidates = list(roster.students)
    for claim in claims:
        fitting = [each for each in candidates if plain(claim) in each.keys]
        if len(fitting) == 1:
            return fitting
        candidates = fitting or candidates
    return candidates if len(candidates) < len(roster.students) else []
