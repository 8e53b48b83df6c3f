"""A student's workbook on disk: where it is, and the solutions saved in it."""

import os
import re
import shutil
import zipfile
from contextlib import suppress
from pathlib import Path

import webencodings

from cooccur import progress
from cooccur.errors import CooccurError
from cooccur.files import SHIPPED, PathLike, refuse_existing, scratch, whole, writing

SETTINGS, ASSIGNMENTS = "assignment.toml", "assignments"


def find() -> Path:
    """COOCCUR_WORKBOOK, or else the nearest folder from here up with notebooks/ and answers/."""
    if named := os.environ.get("COOCCUR_WORKBOOK"):
        if not Path(named).is_dir():
            raise CooccurError(f"COOCCUR_WORKBOOK is {named}, which is not a folder: correct it.")
        return Path(named)
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "notebooks").is_dir() and (folder / "answers").is_dir():
            return folder
    raise CooccurError(
        "This folder is not in a workbook: go to yours, or make one with `cooccur init DIR`."
    )


def find_if_any() -> Path | None:
    with suppress(CooccurError):
        return find()
    return None


def answers() -> Path:
    return find() / "answers"


def answers_if_any() -> Path | None:
    return root / "answers" if (root := find_if_any()) else None


def init(
    folder: PathLike, *, add: PathLike | None = None, example_course: bool = False
) -> list[Path]:
    """Make a workbook, or add what one lacks. Never overwrites your work. Returns the new files.

    A workbook that was handed out gets only what was handed out.

    add: the folder or zip of another assignment that was handed out
    example_course: write two assignments for an instructor to start from, and no workbook
    """
    root = Path(folder).expanduser()
    if example_course:
        refuse_existing(root)
        if not (example := SHIPPED / "examples/course").is_dir():
            raise CooccurError("This copy of cooccur came with an assignment: install a whole one.")
        return [Path(shutil.copytree(example, root, ignore=shutil.ignore_patterns("__pycache__")))]
    if add and zipfile.is_zipfile(Path(add).expanduser()):
        with scratch() as unzipped:
            shutil.unpack_archive(Path(add).expanduser(), unzipped, "zip")
            return add_assignment(root, unzipped)
    if add:
        return add_assignment(root, Path(add).expanduser())
    if (root / ASSIGNMENTS).is_dir():
        return _restored(root, _handed_out(root))
    names = [f"notebooks/{each.name}" for each in sorted(SHIPPED.glob("notebooks/*.ipynb"))]
    if not names:
        raise CooccurError("This copy of cooccur came with an assignment: add `--add ITS-FOLDER`.")
    return _restored(root, {name: SHIPPED / name for name in names})


def add_assignment(root: Path, handed_out: Path) -> list[Path]:
    """It becomes the current one. Its originals replace any of the same name, as a correction."""
    found = [
        x.parent for at in ("", "*/") for x in handed_out.glob(f"{at}{ASSIGNMENTS}/*/{SETTINGS}")
    ]
    if len(found) != 1:
        raise CooccurError(
            f"That is not one assignment as it was handed out: name its zip, or the folder that has"
            f" {ASSIGNMENTS}/ in it."
        )
    place, current = root / ASSIGNMENTS / found[0].name, root / SETTINGS
    known = [path.read_bytes() for path in settings_files(root)]
    if current.exists() and current.read_bytes() not in known:
        raise CooccurError(f"{current} is not as it was handed out, and would be lost: rename it.")
    if place.resolve() != found[0].resolve():
        progress.say(f"{place.name} is now the assignment that `status` and `submit` speak of.")
        originals = _handed_out(root)
        for new in sorted(found[0].glob("notebooks/*.ipynb")):
            before = originals.get(name := f"notebooks/{new.name}")
            if before and before.read_bytes() != new.read_bytes() and (root / name).exists():
                progress.say(
                    f"{name} has changed. For the new one, rename yours, and run this again."
                )
        with writing(place):
            shutil.copytree(found[0], place, dirs_exist_ok=True, copy_function=shutil.copyfile)
    with whole(current) as draft:
        shutil.copyfile(place / SETTINGS, draft)
    return _restored(root, _handed_out(root))


def settings_files(root: Path) -> list[Path]:
    """Each handed-out assignment's. The one that was added last comes last."""
    return sorted(root.glob(f"{ASSIGNMENTS}/*/{SETTINGS}"), key=os.path.getmtime)


def _handed_out(root: Path) -> dict[str, Path]:
    """The original of each notebook and dataset, by its place in the workbook."""
    found: dict[str, Path] = {}
    for place in settings_files(root):
        own, files = place.parent, place.parent / "files"
        found |= {f"notebooks/{x.name}": x for x in sorted(own.glob("notebooks/*.ipynb"))}
        found |= {x.relative_to(files).as_posix(): x for x in files.rglob("*") if x.is_file()}
        found[SETTINGS] = place
    return found


def _restored(root: Path, originals: dict[str, Path]) -> list[Path]:
    for name in ("answers", "notebooks"):
        (root / name).mkdir(parents=True, exist_ok=True)
    if ASSIGNMENTS in os.listdir(root):  # an empty folder may not survive being zipped and sent
        (root / "answers/.keep").touch()
    docs = {"docs/clusters.md": "docs/clusters.md", "README.md": "docs/workbook.md"}
    added = []
    for name, original in (originals | {k: SHIPPED / v for k, v in docs.items()}).items():
        if not os.path.lexists(root / name):
            with whole(root / name) as draft:
                shutil.copyfile(original, draft)
            added.append(root / name)
    return added


def save(name: str, source: str) -> None:
    with whole(answers() / "code" / f"{name}.py") as draft:
        draft.write_bytes(source.encode())


def saved() -> dict[str, str]:
    """The source of each saved solution, by exercise."""
    paths = sorted((answers() / "code").glob("[!.]*.py"))
    return {path.stem: code(path.read_bytes()) for path in paths}


def code(source: bytes) -> str:
    """A solution that was pasted from its cell may still have the workbook's magics in it."""
    return re.sub(r"(?m)^[ \t]*%%exercise\b.*|^%(?:use|load_ext) +\w.*", "", decode(source))


def decode(source: bytes) -> str:
    """UTF-8, unless a byte order mark says otherwise."""
    return webencodings.decode(source, "utf-8")[0]
