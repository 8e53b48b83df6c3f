"""From an instructor's folder to the student's copy and the autograder."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import nbformat
import tomli_w
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cooccur import exercises, progress
from cooccur.checks.problem import Problem
from cooccur.classroom import autograder, coursework, wheel
from cooccur.classroom.assignment import Assignment
from cooccur.classroom.coursework import HIDDEN, SOLUTIONS, Coursework
from cooccur.classroom.trying import tried
from cooccur.config import read_toml
from cooccur.errors import CooccurError
from cooccur.files import SHIPPED, PathLike, refuse_existing, whole
from cooccur.workbook import folder
from cooccur.workbook.publish import FOLD, exercise_name
from cooccur.workbook.statement import HEADING, statement

REMOVED = "remove-cell"  # a tag, as in nbconvert
FIRST_CELL = """%load_ext cooccur.workbook
from cooccur.workbook.cost_pictures import show_reducers
from cooccur.workbook.flow import show_flow
from cooccur.workbook.problems import problem_input"""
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
        hidden = [Path(HIDDEN, f"{name}.py") for name in _with_hidden(work)]
        _copy(work, [*datasets, *own, *hidden], marked_by)
        (marked_by / folder.SETTINGS).write_text(_settings(work), "utf-8")
        autograder.build(draft / "autograder.zip", marked_by, package, unconfined)
        shutil.rmtree(marked_by)
    return out


def _with_hidden(work: Coursework) -> tuple[str, ...]:
    return tuple(name for name, x in work.items.items() if getattr(x.work, "has_hidden", False))


def _as_written(work: Coursework) -> Assignment:
    """With its datasets' paths still relative."""
    assert work.folder
    return read_toml(Assignment, work.folder / folder.SETTINGS)


def _settings(work: Coursework) -> str:
    """Written afresh, so that none of the instructor's comments goes out."""
    given = replace(_as_written(work), name=work.given.name, hidden=_with_hidden(work))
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
    for name, notebook in _notebooks(work).items():
        progress.say(f"Handing out {name}.")
        notebook.cells.insert(1, new_markdown_cell(f"> {_about(work, notebook)}"))
        for number, cell in enumerate(notebook.cells):
            cell.id = f"cell-{number}"
        nbformat.write(notebook, place / "notebooks" / name)
    for name, item in work.items.items():
        if work.given.solutions and item.notebook and (worked := exercises.worked_job(name)):
            (place / SOLUTIONS).mkdir(exist_ok=True)
            shutil.copyfile(worked, place / SOLUTIONS / worked.name)


def _notebooks(work: Coursework) -> dict[str, Any]:
    assert work.folder
    found = {}
    ours = {int(path.name[:2]): path for path in SHIPPED.glob("notebooks/[0-9][0-9]-*.ipynb")}
    if not ours:
        raise CooccurError("This copy of cooccur came with a handout: install a whole one.")
    for number in work.notebooks:
        found[ours[number].name] = _set_out(nbformat.read(ours[number], 4), work, is_ours=True)
    for path in sorted(work.folder.glob("[!.]*.ipynb")):
        try:
            notebook = nbformat.v4.upgrade(nbformat.reads(path.read_text("utf-8-sig"), 4))
        except (ValueError, AttributeError, nbformat.ValidationError) as error:
            raise CooccurError(f"{path} is not a notebook: save it again in Jupyter.") from error
        if not any(map(exercise_name, notebook.cells)):
            progress.say(f"{path.name} has no %%exercise cell, so it is not handed out.")
            continue
        found[path.name] = _set_out(notebook, work, is_ours=False)
        _refuse_secrets(path, notebook, work.folder)
    set_out = {exercise_name(cell) for notebook in found.values() for cell in notebook.cells}
    if left := [name for name in work.items if name not in set_out]:
        cells = [new_markdown_cell(f"# {work.given.name}: problems"), new_code_cell(FIRST_CELL)]
        notebook = new_notebook(cells=cells + [new_code_cell(f"%%exercise {x}") for x in left])
        found[f"{work.given.name}-problems.ipynb"] = _set_out(notebook, work, is_ours=False)
    for notebook in found.values():
        notebook.metadata = nbformat.read(ours[0], 4).metadata
    return found


def _refuse_secrets(path: Path, notebook: Any, course: Path) -> None:
    """Most of a private file's lines in one cell. Any job shares a few, such as its imports."""
    for private in [*course.glob(f"{SOLUTIONS}/*.py"), *course.glob(f"{HIDDEN}/*.py")]:
        lines = {x.strip() for x in folder.code(private.read_bytes()).splitlines()}
        lines = {x for x in lines if len(x) > 8 and not x.startswith(("import", "from", "if __"))}
        for cell in notebook.cells:
            if 2 * len(lines & {x.strip() for x in cell.source.splitlines()}) > len(lines):
                raise CooccurError(
                    f"A cell of {path} has much of {private.relative_to(course)} in it: delete it,"
                    f" or give it the tag {REMOVED}."
                )


def _set_out(notebook: Any, work: Coursework, is_ours: bool) -> Any:
    """An instructor's own notebook may hold their answers, in its cells and in their outputs."""
    cells = []
    for cell in notebook.cells:
        name, withheld = exercise_name(cell), not (is_ours and work.given.solutions)
        if REMOVED in cell.metadata.get("tags", []) or cell.source.startswith(
            (HEADING, *[FOLD] * withheld)
        ):
            continue
        if name and (
            name not in work.items or not (is_ours or isinstance(work.items[name].work, Problem))
        ):
            raise CooccurError(f"A notebook of yours has a cell for {name}: list that in problems.")
        if name and isinstance(problem := work.items[name].work, Problem):
            cells.append(new_markdown_cell(statement(problem)))
            cell.source = f"%%exercise {name}\n{problem.starter}"
        is_stale = not is_ours or (name and withheld) or "cooccur.status()" in cell.source
        if cell.cell_type == "code" and is_stale:
            cell.outputs, cell.execution_count = [], None
        cells.append(cell)
    if not is_ours and not any("%load_ext cooccur.workbook" in cell.source for cell in cells):
        cells.insert(bool(cells and cells[0].cell_type == "markdown"), new_code_cell(FIRST_CELL))
    notebook.cells = cells
    return notebook


def _about(work: Coursework, notebook: Any = None) -> str:
    names = (
        [*filter(None, dict.fromkeys(map(exercise_name, notebook.cells)))]
        if notebook
        else list(work.points)
    )
    points = ", ".join(f"`{name}` {work.points[name]}" for name in names)
    said = [f"**Assignment {work.given.name}.**", *[f"Points: {points}."] * bool(points)]
    if any(isinstance(getattr(work.items.get(name), "work", None), Problem) for name in names):
        said.append(
            "A problem's points are in thirds: right output, safe on a cluster, within budget."
        )
    if hidden := [f"`{name}`" for name in _with_hidden(work) if name in names]:
        said.append(f"Marking will also use hidden inputs, for {', '.join(hidden)}.")
    said += ["Worked solutions are withheld, though the text may mention them."] * (
        not work.given.solutions
    )
    return " ".join(said)


def _read_me(work: Coursework, package: Path, student: Path) -> str:
    first = min(path.name for path in student.glob("notebooks/*.ipynb"))
    manual = (SHIPPED / "docs/workbook.md").read_text("utf-8")
    return START.format(
        name=work.given.name,
        about=_about(work),
        wheel=package.name,
        first=f"`notebooks/{first}`",
        manual="## In your workbook\n\n" + manual[manual.index("For a terminal") :],
    )
