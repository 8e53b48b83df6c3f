"""Refresh notebooks for shipping: put in the problems and worked solutions, then run every cell.

python -m cooccur.workbook.publish notebooks/01-tokenizer.ipynb ...
"""

import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat.v4 import new_markdown_cell

from cooccur import exercises
from cooccur.checks.problem import Problem
from cooccur.direct.engine import prepare
from cooccur.files import whole
from cooccur.workbook.statement import HEADING, statement

FOLD = "<details>\n<summary>Worked solution</summary>"


def exercise_name(cell: Any) -> str:
    found = cell.cell_type == "code" and re.search(r"(?m)^\s*%%exercise +(\w+)", cell.source)
    return found[1] if found else ""


def folded(name: str) -> str:
    return f"{FOLD}\n\n```python\n{exercises.worked_solution(name)}```\n\n</details>"


def set_out(cell: Any) -> list[Any]:
    """An exercise's cell, with a problem's statement before it and any solution after it."""
    if not (name := exercise_name(cell)):
        return [] if cell.source.startswith((FOLD, HEADING)) else [cell]
    before, after = [], [folded(name)] * bool(exercises.worked_solution(name))
    if isinstance(problem := exercises.either(name), Problem):
        before, cell.source = [statement(problem)], f"%%exercise {name}\n{problem.starter}"
    return [*map(new_markdown_cell, before), cell, *map(new_markdown_cell, after)]


def publish(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    notebook.cells = [each for cell in notebook.cells for each in set_out(cell)]
    with tempfile.TemporaryDirectory() as workbook:  # an empty one, as a new student has
        env = os.environ | {"COOCCUR_WORKBOOK": workbook, "TQDM_DISABLE": "1"}
        client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
        client.coalesce_streams = True
        client.execute(cwd=str(path.parent), env=env)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        for output in cell.get("outputs", []):  # without its kernel a widget shows an error
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    with whole(path) as draft:
        nbformat.write(notebook, draft)


if __name__ == "__main__":
    prepare()  # or the first notebook would record that it is compiling
    for argument in sys.argv[1:]:
        print(argument, file=sys.stderr)
        publish(Path(argument))
