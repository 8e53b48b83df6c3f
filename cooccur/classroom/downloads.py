"""What Canvas and Moodle give out as "download all", taken apart into submissions."""

import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cooccur.classroom import reading
from cooccur.corpus.containers import is_hidden
from cooccur.errors import CooccurError

CANVAS = re.compile(
    r"(?P<name>[^_]*)_(?:LATE_)?(?P<student>\d+)_(?P<upload>\d+)_(?P<file>.+)", re.I
)
MOODLE = re.compile(
    r"(?P<name>.+)_(?P<student>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)
MAX_BYTES = 8 * 2**30  # unpacked


class Label(NamedTuple):
    """What the site has put into a file's name."""

    is_canvas: bool
    name: str
    student: str  # the site's number for them
    upload: int  # which grows with time, on Canvas
    file: str


def label(path: Path) -> Label | None:
    for part in path.parts[:-3:-1]:
        if found := MOODLE.fullmatch(part) or CANVAS.fullmatch(part):
            upload = int(found.groupdict().get("upload", 0))
            return Label(found.re is CANVAS, found["name"], found["student"], upload, found["file"])
    return None


def one_by_one(paths: Sequence[Path], spare: Path) -> Iterator[Path]:
    """spare: an empty folder, which some of them will be in"""
    loose: list[tuple[Label, Path]] = []
    for number, path in enumerate(paths):
        for each in _inside(_unzipped(path, spare / str(number))):
            archives = [x for x in _listed(each) if reading.ARCHIVE.search(x.name)]
            if (named := label(each)) and each.is_file() and reading.SCRIPT.fullmatch(named.file):
                loose.append((named, each))
            elif "_assignsubmission_onlinetext" not in each.name:
                yield from archives if named and len(archives) > 1 else [each]
    yield from _gathered(loose, spare)


def _unzipped(path: Path, place: Path) -> Path:
    with suppress(*reading.UNREADABLE), zipfile.ZipFile(path) as archive:
        if not label(path) and any(map(label, map(Path, archive.namelist()))):
            if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
                raise CooccurError(f"{path} unpacks to over 8 GiB: unpack it yourself.")
            archive.extractall(place)
            return only[0] if len(only := _listed(place)) == 1 and not label(only[0]) else place
    return path


def _listed(folder: Path) -> list[Path]:
    return sorted(x for x in folder.iterdir() if not is_hidden(x.name)) if folder.is_dir() else []


def _inside(path: Path) -> list[Path]:
    """The submissions in a class's folder. Any other is itself one."""
    inside = _listed(path)
    are_zips = len(inside) > 1 and all(x.suffix.lower() == ".zip" for x in inside)
    is_a_class = are_zips or any(label(Path(x.name)) for x in inside)
    return inside if is_a_class and not label(path) else [path]


def _gathered(loose: list[tuple[Label, Path]], spare: Path) -> list[Path]:
    """Solutions that were uploaded one by one, in a folder for each student."""
    folders: dict[str, Path] = {}
    for named, path in sorted(loose, key=lambda pair: pair[0].upload, reverse=True):
        title = path.name.removesuffix(named.file) + "files"
        folder = folders.setdefault(named.student, spare / "loose" / title)
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / named.file).exists():
            shutil.copyfile(path, folder / named.file)
    return list(folders.values())
