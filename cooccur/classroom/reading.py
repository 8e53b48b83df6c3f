"""Finding a student's work in whatever they handed in."""

import io
import re
import tarfile
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

import msgspec

from cooccur import exercises
from cooccur.corpus.containers import DAMAGE, files_under, is_hidden
from cooccur.report import runlog, verdict
from cooccur.workbook import attempts, folder

STUDENT, STAMP = "student.txt", "submitted.jsonl"
OUTDATED = "outdated.txt"  # the rankings that are older than the code beside them
MAX_SOURCE_BYTES = 2**20  # and of any other file that a student might type in
MAX_LOG_BYTES = 16 * 2**20
MAX_ARCHIVE_BYTES = 64 * 2**20  # of one inside the submission
MAX_VERSIONS = 4  # of one solution
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.\w+)$", re.IGNORECASE)
# With what browsers, file managers, Canvas and Notepad add to a name.
SCRIPT = re.compile(
    r"(.+?)(?: ?\(\d+\)|-\d+|(?: -)? copy(?: \d+)?)?(?:\.py)+(?:\.txt)?", re.IGNORECASE
)
MET = re.compile(r"\.met-([12])(?=\.py$)")  # in the name of an attempt that has part marks
UNREADABLE: tuple[type[Exception], ...] = (*DAMAGE, RuntimeError)


class Member(NamedTuple):
    path: PurePosixPath
    open: Callable[[], Any]
    exercise: str = ""  # that it is named after

    def read(self, most: int) -> bytes:
        with self.open() as file:
            return file.read(most)


class Wanted(NamedTuple):
    """What to look for, besides the package's own exercises."""

    rankings: Collection[str] = ()
    problems: Collection[str] = ()

    def labelled(self, members: list[Member]) -> list[Member]:
        """DoublePair.py is double_pair."""
        names = {_plain(name): name for name in [*exercises.everything(), *self.problems]}
        scripts = (SCRIPT.fullmatch(MET.sub("", each.path.name)) for each in members)
        return [
            each._replace(exercise=names.get(_plain(script[1]), "") if script else "")
            for each, script in zip(members, scripts, strict=True)
        ]


OURS = Wanted()


@dataclass(frozen=True)
class Stamp:
    time: str = ""  # in UTC, by the student's clock
    assignment: str = ""
    problems: tuple[str, ...] = ()  # the instructor's own, in all of the workbook's assignments


@dataclass(frozen=True)
class Submission:
    sources: dict[str, list[bytes]] = field(default_factory=dict)  # by exercise, likeliest first
    answers: dict[str, bytes] = field(default_factory=dict)  # the files beside code/, by name
    problem: str = ""
    readable: bool = True
    # By exercise: the attempts that have part marks, best first, and then the last that failed.
    failing: dict[str, list[bytes]] = field(default_factory=dict)

    def stamp(self) -> Stamp:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.text(STAMP), type=Stamp)
        return Stamp()

    def text(self, name: str) -> str:
        return folder.decode(self.answers.get(name, b"")).replace("\r\n", "\n").strip()

    def failures(self) -> dict[str, list[str]]:
        """For each exercise, the misconception in each failed attempt."""
        return attempts.failures(self.answers.get(attempts.LOG, b""))


def read(path: Path, wanted: Wanted = OURS) -> Submission:
    """From a folder, zip or tar, however it was wrapped. Nothing is unpacked to disk."""
    if path.is_dir():
        return _found(lambda _: _on_disk(path, files_under(path)), wanted)
    return _found(lambda opened: _unpacked(opened.enter_context(path.open("rb")), opened), wanted)


def time_of(path: Path) -> str:
    """For a submission with no stamp."""
    return datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(timespec="seconds")


def in_workbook(root: Path, files: Iterable[Path], wanted: Wanted = OURS) -> Submission:
    """Only the solutions that the notebooks and jobs would pick up count here."""
    members, home = wanted.labelled(_on_disk(root, files)), PurePosixPath("answers/code")
    scripts = [x for x in members if SCRIPT.fullmatch(x.path.name) and not _has_failed(x)]
    used = [each for each in scripts if each.path == home / f"{each.exercise}.py"]
    unused = [each.path.name for each in scripts if each not in used]
    sources = {each.path.stem: [each.read(MAX_SOURCE_BYTES + 1)] for each in used}
    problem = f"Not saved as answers/code/EXERCISE.py, so never run: {_listed(unused)}."
    return Submission(sources, _answers(members, {home.parent}, wanted), problem * bool(unused))


def _found(
    unpack: Callable[[ExitStack], list[Member]], wanted: Wanted, depth: int = 0
) -> Submission:
    try:
        with ExitStack() as opened:
            members = wanted.labelled(unpack(opened))
            homes = _homes(members)
            inner = []
            # It may be zipped again by the student, and again by the course's site.
            if depth < 2 and any(home.name.lower() == "code" for home in homes):
                return _with_archived(_gathered(members, homes, wanted, ""), members, wanted, depth)
            if depth < 2:
                inner = _in_archives(members, wanted, depth)
            if inner and (inner[0].sources or inner[0].failing):
                return inner[0]
            if homes or _answers_folders(members) or not inner:
                return _gathered(members, homes, wanted, inner[0].problem if inner else "")
            return inner[0]
    except UNREADABLE as error:
        return Submission(problem=f"The submission cannot be read: {error}.", readable=False)


def _with_archived(
    work: Submission, members: list[Member], wanted: Wanted, depth: int
) -> Submission:
    """Solutions in a zip beside a workbook count too: either may be the later."""
    sources, added = dict(work.sources), []
    for member in members:
        for inner in _in_archives([member], wanted, depth):
            new = {
                name: versions
                for name, found in inner.sources.items()
                if (versions := [each for each in found if each not in sources.get(name, [])])
            }
            for name, versions in new.items():
                sources[name] = [*sources.get(name, []), *versions][:MAX_VERSIONS]
            added += [f"Also marked, from {member.path.name}: {_listed(new)}."] * bool(new)
    return replace(work, sources=sources, problem=" ".join([work.problem, *added[:5]]).strip())


def _in_archives(members: list[Member], wanted: Wanted, depth: int) -> list[Submission]:
    """What the most promising archive holds, if there is one. Others may be a corpus, say."""

    def unpack(member: Member, opened: ExitStack) -> list[Member]:
        if len(data := member.read(MAX_ARCHIVE_BYTES + 1)) > MAX_ARCHIVE_BYTES:
            raise ValueError(f"{member.path.name} is over 64 MiB, so unpack it first")
        return _unpacked(io.BytesIO(data), opened)

    archives = [each for each in members if ARCHIVE.search(each.path.name)]
    best: list[Submission] = []
    for member in archives:
        work = _found(partial(unpack, member), wanted, depth + 1)
        if best and work.sources and best[0].sources and work != best[0]:
            raise ValueError(f"it holds {len(archives)} zips; name each, as in FOLDER/*.zip")
        best = [max([*best, work], key=lambda each: (bool(each.sources), each.readable))]
    return best


def _on_disk(root: Path, files: Iterable[Path]) -> list[Member]:
    return [
        Member(PurePosixPath(file.relative_to(root).as_posix()), partial(file.open, "rb"))
        for file in files
    ]


def _unpacked(file: IO[bytes], opened: ExitStack) -> list[Member]:
    start = file.read(4)
    file.seek(0)
    found: list[tuple[str, Callable[[], Any]]]
    if start.startswith(b"PK"):
        if not zipfile.is_zipfile(file):
            raise ValueError("the zip is cut short, so it must be sent again")
        zipped = opened.enter_context(zipfile.ZipFile(file))
        found = [(each.filename, partial(zipped.open, each)) for each in zipped.infolist()]
    elif start and tarfile.is_tarfile(file):
        file.seek(0)
        tarred = opened.enter_context(tarfile.TarFile.open(fileobj=file))
        found = [(each.name, partial(tarred.extractfile, each)) for each in tarred if each.isfile()]
    else:
        what = "empty" if not start else "a notebook" if start.startswith(b"{") else "not a zip"
        raise ValueError(f"it is {what}; `cooccur submit` makes the zip to hand in")
    members = [Member(PurePosixPath(name.replace("\\", "/")), opener) for name, opener in found]
    return [each for each in members if not any(map(is_hidden, each.path.parts))]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _solutions(members: list[Member]) -> list[Member]:
    """A package's score.py is ours, or a library's."""
    packages = {each.path.parent for each in members if each.path.name == "__init__.py"}
    packages = {each for each in packages if each.name.lower() not in ("code", "answers")}
    named = (each for each in members if each.exercise and not _has_failed(each))
    return [each for each in named if packages.isdisjoint(each.path.parents)]


def _has_failed(member: Member) -> bool:
    return member.path.parent.name.lower() == attempts.FOLDER


def _homes(members: list[Member]) -> set[PurePosixPath]:
    """The likeliest folders of saved solutions: by their names, or else by holding little else."""
    solutions = Counter(each.path.parent for each in _solutions(members))
    for ending in ("answers/code", "code", "answers"):
        if likely := {home for home in solutions if PurePosixPath(str(home).lower()).match(ending)}:
            return likely
    scripts = Counter(each.path.parent for each in members if SCRIPT.fullmatch(each.path.name))
    return {home for home, count in solutions.items() if 2 * count > scripts[home]} or {*solutions}


def _answers_folders(members: list[Member]) -> set[PurePosixPath]:
    return {up for each in members for up in each.path.parents if up.name.lower() == "answers"}


def _gathered(
    members: list[Member], homes: set[PurePosixPath], wanted: Wanted, inside: str
) -> Submission:
    """`inside` is what was wrong with an archive among the members."""
    if len(homes) > 1:
        named = ", ".join(sorted(map(str, homes))[:3])
        raise ValueError(f"it holds {len(homes)} workbooks ({named}), to be graded one by one")
    beside = {place for home in homes for place in (home, home.parent)} or _answers_folders(members)
    work = Submission(answers=_answers(members, beside, wanted), failing=_failing(members, beside))
    if homes:
        [home], known = homes, work.stamp().problems
        members = [each for each in members if each.exercise or each.path.stem not in known]
        sources, problems = _sources(members, home)
    else:
        paths = [each.path for each in members]
        seen = _listed(path.name for path in sorted(paths, key=lambda p: ".py" not in p.name))
        if not beside and not any(path.parent.name == "notebooks" for path in paths):
            raise ValueError(f"it has no saved solutions, but {seen}; `cooccur submit` packs them")
        sources, problems = {}, [f"It has no saved solutions, but {seen}."]
        problems = ["It has attempts, but no passes."] if work.failing else problems
        if inside:
            problems.append(inside.replace("The submission", "An archive in it"))
    if "\ufffd" in work.text(verdict.WRITE_UP):
        problems.append(f"{verdict.WRITE_UP} is not UTF-8, so read its verdict there.")
    if stale := work.text(OUTDATED)[:200]:
        problems.append(f"Exported before the saved code changed: {stale}.")
    return replace(work, sources=sources, problem=" ".join(problems))


def _failing(members: list[Member], beside: set[PurePosixPath]) -> dict[str, list[bytes]]:
    found: dict[str, dict[int, Member]] = {}
    for each in members:
        if each.exercise and _has_failed(each) and each.path.parent.parent in beside:
            met = MET.search(each.path.name)
            found.setdefault(each.exercise, {})[int(met[1]) if met else 0] = each
    return {
        name: [own[met].read(MAX_SOURCE_BYTES + 1) for met in sorted(own, reverse=True)]
        for name, own in found.items()
    }


def _sources(
    members: list[Member], home: PurePosixPath
) -> tuple[dict[str, list[bytes]], list[str]]:
    """Each exercise's versions, and whatever the instructor should know about how they were found.

    Files outside the workbook's answers may be backups, so they count only where it has none.
    """
    answers = home.parent if home.parent.name.lower() == "answers" else home
    by_exercise: dict[str, list[Member]] = {}
    for each in reversed(_solutions(members)):  # unpacking leaves the last entry of a name
        by_exercise.setdefault(each.exercise, []).append(each)
    sources, guessed, several, large = {}, [], [], []
    for name, found in sorted(by_exercise.items()):
        usual = home / f"{name}.py"
        found = [each for each in found if answers in each.path.parents] or found
        found = sorted(found, key=lambda each: each.path != usual)[:MAX_VERSIONS]
        sources[name] = list(dict.fromkeys(each.read(MAX_SOURCE_BYTES + 1) for each in found))
        if found[0].path != usual:
            guessed.append(f"{found[0].path} as {name}")
        if len(sources[name]) > 1:
            several.append(name)
        if len(sources[name][0]) > MAX_SOURCE_BYTES:
            large.append(name)
    paths = [each.path for each in members if each.path.parent == home and not each.exercise]
    notes = {
        "Marked": guessed,
        "In more than one version, of which the best is marked": several,
        "Over 1 MiB": large,
        "Not the name of any exercise": [path.name for path in paths if ".py" in path.name.lower()],
    }
    return sources, [f"{note}: {_listed(names)}." for note, names in notes.items() if names]


def _answers(members: list[Member], beside: set[PurePosixPath], wanted: Wanted) -> dict[str, bytes]:
    """Only the files that the table of marks needs, whatever else is there."""
    files = [
        *wanted.rankings,
        STUDENT,
        STAMP,
        OUTDATED,
        verdict.WRITE_UP,
        runlog.NAME,
        attempts.LOG,
    ]
    names = {name.lower(): name for name in files}
    found = {
        names[name]: each
        for each in members
        if each.path.parent in beside
        and (name := unicodedata.normalize("NFC", each.path.name).lower()) in names
    }
    return {
        name: each.read(MAX_LOG_BYTES if name.endswith(".jsonl") else MAX_SOURCE_BYTES)
        for name, each in found.items()
    }


def _listed(names: Iterable[str]) -> str:
    every = list(names)
    return (", ".join(every[:5]) or "nothing") + f" and {len(every) - 5:,} more" * (len(every) > 5)
