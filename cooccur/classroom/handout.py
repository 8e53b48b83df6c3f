"""From an instructor's folder to the student's copy and the autograder."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path

import nbformat
import tomli_w
from nbformat.v4 import new_markdown_cell

from cooccur import exercises, progress
from cooccur.classroom import autograder, coursework, wheel
from cooccur.classroom.assignment import Assignment
from cooccur.classroom.coursework import HIDDEN, SOLUTIONS, Coursework
from cooccur.classroom.notebooks import about, notebooks_of
from cooccur.classroom.trying import tried
from cooccur.config import read_toml
from cooccur.errors import CooccurError
from cooccur.files import SHIPPED, PathLike, refuse_existing, whole
from cooccur.workbook import folder

START = """# {name}

{about}

## If this is your first assignment

You need Python 3.11 or later. In this folder, run:

```sh
python3 -m venv .venv
source .venv/bin/activate        # on Windows: .venv\\Scripts\\activate
pip install {wheel}
jupyter lab
```

Then open {first}. Keep this folder: it is your workbook for the whole course.

## If you have a workbook already

In your workbook, run `cooccur init . --add PATH`, with this folder or its zip.
Your notebooks and your passes are kept.

{manual}"""


def handout(course: PathLike, output: PathLike, *, unconfined: bool = False) -> Path:
    """Try an assignment, and write `output`/student/ and `output`/autograder.zip.

    unconfined: let the autograder run students' code even where it cannot be confined
    """
    work, out = coursework.of_a_course(course), Path(output).expanduser()
    refuse_existing(out)
    datasets = list(_datasets(work))
    for line in tried(work):
        progress.say(line)
    with whole(out) as draft:
        package = wheel.build(student := draft / "student")
        _write_assignment(work, student / folder.ASSIGNMENTS / work.given.name)
        _copy(work, datasets, student / folder.ASSIGNMENTS / work.given.name / "files")
        folder.add_assignment(student, student)
        (student / "README.md").write_text(_read_me(work, package, student), "utf-8")

        marked_by = draft / "course"
        own = [Path(f"{name}.py") for name in work.own_problems()]
        hidden = [Path(HIDDEN, f"{name}.py") for name in work.with_hidden()]
        _copy(work, [*datasets, *own, *hidden], marked_by)
        (marked_by / folder.SETTINGS).write_text(_settings(work), "utf-8")
        autograder.build(draft / "autograder.zip", marked_by, package, unconfined)
        shutil.rmtree(marked_by)
    return out


def _as_written(work: Coursework) -> Assignment:
    """With its datasets' paths still relative."""
    assert work.folder
    return read_toml(Assignment, work.folder / folder.SETTINGS)


def _settings(work: Coursework) -> str:
    """Written afresh, so that none of the instructor's comments goes out."""
    given = replace(_as_written(work), name=work.given.name, hidden=work.with_hidden())
    usual = asdict(Assignment())
    return tomli_w.dumps({k: v for k, v in asdict(given).items() if v != usual[k]})


def _datasets(work: Coursework) -> Iterator[Path]:
    """Those that are files of the instructor's, from the course's folder."""
    assert work.folder
    written = _as_written(work)
    for name, place in {written.small: work.given.small, written.large: work.given.large}.items():
        if name != place or os.path.isabs(name):
            path = Path(os.path.normpath(name))
            if path.is_absolute() or path.parts[:1] in [(), ("..",), (HIDDEN,), (SOLUTIONS,)]:
                raise CooccurError(
                    f"The dataset {name} must go out with the assignment: give it a file or a"
                    f" folder of its own in {work.folder}."
                )
            if not (work.folder / path).exists():
                raise CooccurError(f"There is no dataset {place}: check {folder.SETTINGS}.")
            yield path


def _copy(work: Coursework, paths: list[Path], to: Path) -> None:
    assert work.folder
    to.mkdir(parents=True, exist_ok=True)
    for path in paths:
        (to / path).parent.mkdir(parents=True, exist_ok=True)
        if (work.folder / path).is_dir():
            shutil.copytree(work.folder / path, to / path, dirs_exist_ok=True)
        else:
            shutil.copyfile(work.folder / path, to / path)


def _write_assignment(work: Coursework, place: Path) -> None:
    """All that `cooccur init` may later restore. The instructor's own solutions never go in."""
    _copy(work, [Path(f"{name}.py") for name in work.own_problems()], place)
    (place / folder.SETTINGS).write_text(_settings(work), "utf-8")
    (place / "notebooks").mkdir()
    for name, notebook in notebooks_of(work).items():
        progress.say(f"Handing out {name}.")
        notebook.cells.insert(1, new_markdown_cell(f"> {about(work, notebook)}"))
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
        nbformat.write(notebook, place / "notebooks" / name)
    for name, item in work.items.items():
        if work.given.solutions and item.notebook and (worked := exercises.worked_job(name)):
            (place / SOLUTIONS).mkdir(exist_ok=True)
            shutil.copyfile(worked, place / SOLUTIONS / worked.name)


def _read_me(work: Coursework, package: Path, student: Path) -> str:
    first = min(path.name for path in student.glob("notebooks/*.ipynb"))
    manual = (SHIPPED / "docs/workbook.md").read_text("utf-8")
    return START.format(
        name=work.given.name,
        about=about(work),
        wheel=package.name,
        first=f"`notebooks/{first}`",
        manual="## In your workbook\n\n" + manual[manual.index("For a terminal") :],
    )
