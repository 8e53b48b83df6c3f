"""Handing work in."""

import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

import msgspec

from cooccur import exercises, progress
from cooccur.classroom import coursework, reading
from cooccur.classroom.coursework import Coursework
from cooccur.classroom.provenance import AssignedData, ran_saved_code
from cooccur.classroom.reading import OUTDATED, STAMP, STUDENT, Stamp, Submission
from cooccur.classroom.written import Runs
from cooccur.corpus.containers import is_hidden
from cooccur.errors import CooccurError
from cooccur.files import PathLike, whole
from cooccur.report import manifest, verdict
from cooccur.workbook import attempts, folder

HANDED_IN = ["code/*.[pP][yY]", "code/*.py.txt", "*.py", "*.txt", "*.png", "*.jsonl", "*.csv"]
HANDED_IN += [f"{attempts.FOLDER}/*.py"]
MARK = b"Made by cooccur submit"  # the zip's comment


def submit(output: PathLike | None = None, *, name: str = "", assignment: str = "") -> Path:
    """Zip this workbook's solutions, attempts, answer files, charts and runs; say what it lacks.

    name: yours, or your student number, for the instructor's table; it is remembered
    assignment: one that was handed out, if not the latest
    """
    root, work = folder.find(), coursework.of_this_workbook(assignment)
    given = work.given
    destination = Path(output or root / "submission.zip").expanduser()
    if destination.suffix != ".zip":
        raise CooccurError(f"{destination} is not a zip's name: end it with .zip.")
    if destination.exists() and not _is_a_submission(destination):
        raise CooccurError(
            f"{destination} exists, and `cooccur submit` did not make it: remove it, or choose"
            " another name with --output."
        )
    if all(path.name == STUDENT for path in _handed_in()):
        raise CooccurError("There is nothing to hand in yet: try an exercise first.")
    _remember(name.strip(), destination)
    files = [path for path in _handed_in() if path.name not in (OUTDATED, STAMP)]
    stale = ", ".join(sorted(given.rankings().keys() & manifest.outdated(folder.answers())))
    with (
        whole(destination) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.comment = MARK
        for path in files:
            archive.write(path, path.relative_to(root))
        stamp = Stamp(
            datetime.now(UTC).isoformat(timespec="seconds"), given.name, _own_problems(work)
        )
        archive.writestr(f"answers/{STAMP}", msgspec.json.encode(stamp))
        if stale:
            archive.writestr(f"answers/{OUTDATED}", stale)
    progress.say("\n".join(_summary(work, [path.name for path in files], stale)))
    return destination


def own(wanted: reading.Wanted) -> Submission:
    """This workbook, as it would be handed in."""
    return reading.in_workbook(folder.find(), _handed_in(), wanted)


def _own_problems(work: Coursework) -> tuple[str, ...]:
    """Every assignment's passes are packed, so that choosing the wrong one loses nothing."""
    known = (path.stem for path in folder.find().glob(f"{folder.ASSIGNMENTS}/*/*.py"))
    return tuple(sorted({*known, *work.own_problems()}))


def _handed_in() -> list[Path]:
    found = (path for pattern in HANDED_IN for path in sorted(folder.answers().glob(pattern)))
    return [path for path in found if path.is_file() and not is_hidden(path.name)]


def _is_a_submission(path: Path) -> bool:
    """0.2.0 left no mark, so its zips are known by a file that only a workbook has."""
    ours = [verdict.WRITE_UP, *(f"code/{name}.py" for name in exercises.everything())]
    with suppress(*reading.UNREADABLE), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        is_marked = archive.comment == MARK or any(f"answers/{each}" in names for each in ours)
        return is_marked and all(
            name.startswith("answers/")
            and any(PurePosixPath(name.lower()).match(f"answers/{each}") for each in HANDED_IN)
            for name in names
        )
    return False


def _remember(name: str, earlier: Path) -> None:
    path = folder.answers() / STUDENT
    if not name and not path.exists() and earlier.exists():  # 0.2.0 kept it only in the zip
        name = reading.read(earlier).text(STUDENT)
    if name:
        with whole(path) as draft:
            draft.write_bytes(name.encode(errors="replace"))


def _summary(assigned: Coursework, files: list[str], stale: str) -> Iterator[str]:
    work = own(reading.Wanted(problems=_own_problems(assigned)))
    runs, student = Runs(work, AssignedData(assigned.given)), work.text(STUDENT)
    yield (
        f"Packed {len(work.sources.keys() & assigned.items)} of {len(assigned.items)} solutions"
        + f" for {assigned.given.name}" * bool(assigned.given.name)
        + " (`cooccur status` checks them)"
        + f", and {runs.count} of 6 runs" * assigned.has_runs
        + (f", for {student}." if student else ". It has no name on it: add one with --name.")
    )
    if assigned.given.name and (
        left := [name for name in assigned.items if name not in work.sources]
    ):
        yield f"Not passed yet: {', '.join(left)}."
    if failed := sum(len(x) for name, x in work.failures().items() if name in assigned.items):
        yield (
            f"It includes a log of your attempts, {failed} of which failed, and each exercise's"
            " last failing code."
        )
    if assigned.given.hidden:
        yield f"Marking will also use hidden inputs, for {', '.join(assigned.given.hidden)}."
    if assigned.has_runs:
        yield from _about_the_runs(assigned, work, runs, files, stale)
    if work.problem:
        yield work.problem


def _about_the_runs(
    assigned: Coursework, work: Submission, runs: Runs, files: list[str], stale: str
) -> Iterator[str]:
    if runs.experiments:
        yours = runs.name and ran_saved_code(runs.setup(runs.name), runs.saved)
        remedy = "" if yours else " To measure your saved code, run notebook 08 again."
        yield f"Code of the runs: {runs.code()}.{remedy}"
    origin, amiss = runs.write_up()
    if amiss:
        yield f"{verdict.WRITE_UP} is from {origin}, which {amiss}: export again in notebook 08."
    elif origin and runs.count == 6 and runs.name not in origin:
        yield f"{verdict.WRITE_UP} is from {origin}, not {runs.name}: `cooccur answers` renews it."
    if stale:
        yield f"Exported before your saved code changed, so export again: {stale}."
    wanted = [*assigned.given.rankings(), verdict.WRITE_UP, *manifest.CHARTS]
    missing = [name for name in wanted if name not in files]
    if verdict.WRITE_UP in files and not verdict.split(work.text(verdict.WRITE_UP))[1]:
        missing.append(f"your verdict in {verdict.WRITE_UP}")
    if missing:
        yield f"Still to come from notebook 08, if it was set: {', '.join(missing)}."
    if copies := [name for name in files if ".edited-" in name]:
        yield (
            f"Earlier copies are packed too: {', '.join(copies)}. Delete any that you do not want."
        )
