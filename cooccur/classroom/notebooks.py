"""An assignment's notebooks as students get them, with nothing in them that is withheld."""

from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from cooccur import progress
from cooccur.checks.problem import Problem
from cooccur.classroom.coursework import HIDDEN, SOLUTIONS, Coursework
from cooccur.errors import CooccurError
from cooccur.files import SHIPPED
from cooccur.workbook import folder
from cooccur.workbook.publish import FOLD, exercise_name
from cooccur.workbook.statement import HEADING, statement

REMOVED = "remove-cell"  # a tag, as in nbconvert
FIRST_CELL = """%load_ext cooccur.workbook
from cooccur.workbook.cost_pictures import show_reducers
from cooccur.workbook.flow import show_flow
from cooccur.workbook.problems import problem_input"""


def notebooks_of(work: Coursework) -> dict[str, Any]:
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


def about(work: Coursework, notebook: Any = None) -> str:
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
    if hidden := [f"`{name}`" for name in work.with_hidden() if name in names]:
        said.append(f"Marking will also use hidden inputs, for {', '.join(hidden)}.")
    said += ["Worked solutions are withheld, though the text may mention them."] * (
        not work.given.solutions
    )
    return " ".join(said)
