"""Whose each submission is, and which is their latest."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cooccur.classroom import reading
from cooccur.classroom.roster import Roster, Student, plain
from cooccur.corpus.containers import is_hidden
from cooccur.errors import CooccurError

# How the sites name what they give out. Each has the student's number; Canvas, the upload's too.
CANVAS = re.compile(r"[^_]*_(?:late_)?(\d+)_(\d+)_.+", re.IGNORECASE)
MOODLE = re.compile(r".+_(\d+)_assignsubmission_.*")
MAX_DOWNLOAD = 8 * 2**30  # bytes, unpacked


class Matched(NamedTuple):
    latest: dict[Student, Path]
    earlier: list[Path]
    unmatched: dict[Path, str]  # and why
    missing: list[Student]


def one_by_one(paths: Sequence[Path], spare: Path) -> Iterator[Path]:
    """A site's "download all", zipped or not, stands for the submissions in it."""
    for number, path in enumerate(paths):
        with suppress(*reading.UNREADABLE), zipfile.ZipFile(path) as archive:
            if not _site_name(path) and any(map(_site_name, map(Path, archive.namelist()))):
                if sum(each.file_size for each in archive.infolist()) > MAX_DOWNLOAD:
                    raise CooccurError(f"{path} unpacks to over 8 GiB: unpack it yourself.")
                archive.extractall(place := spare / str(number))
                path = place
        inside = sorted(x for x in path.iterdir() if not is_hidden(x.name)) if path.is_dir() else []
        is_a_class = any(_site_name(Path(x.name)) for x in inside) or (
            len(inside) > 1 and all(x.suffix.lower() == ".zip" for x in inside)
        )
        yield from inside if is_a_class and not _site_name(path) else [path]


def matched(paths: Sequence[Path], roster: Roster) -> Matched:
    found: dict[Student, list[tuple[tuple[int, str], Path]]] = {}
    unmatched = {}
    for path in paths:
        work, named = reading.read(path), _site_name(path)
        if len(owners := _owners(path, work.text(reading.STUDENT), roster)) != 1:
            several = f"it could be {' or '.join(each.name for each in owners[:3])}"
            unmatched[path] = several if owners else "nobody on the roster has its number or name"
            continue
        upload = int(named[2]) if named and named.re is CANVAS else 0
        when = upload, work.stamp().time or reading.time_of(path)
        # A stray file beside a student's zip is not their work.
        found.setdefault(owners[0], []).append((when if work.readable else (-1, ""), path))
    latest = {student: max(own)[1] for student, own in found.items()}
    earlier = [path for own in found.values() for _, path in sorted(own)[:-1]]
    return Matched(latest, earlier, unmatched, [x for x in roster.students if x not in latest])


def _site_name(path: Path) -> re.Match[str] | None:
    names = (MOODLE.fullmatch(part) or CANVAS.fullmatch(part) for part in path.parts[:-3:-1])
    return next(filter(None, names), None)


def _owners(path: Path, typed: str, roster: Roster) -> list[Student]:
    """What the site says comes first: a student can type anyone's name."""
    named, claims = _site_name(path), [path.stem, typed, path.parent.name]
    if named and (known := [each for each in roster.students if each.number == named[1]]):
        return known
    if named and named.re is MOODLE:  # its gradebook lacks these numbers
        claims = [named[0].rpartition(f"_{named[1]}_")[0], typed]
    elif named and roster.is_canvas:
        return []
    candidates = list(roster.students)
    for claim in claims:
        fitting = [each for each in candidates if plain(claim) in each.keys]
        if len(fitting) == 1:
            return fitting
        candidates = fitting or candidates
    return candidates if len(candidates) < len(roster.students) else []
