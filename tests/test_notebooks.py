"""What nbval cannot see for itself."""

import ast
import shutil
import subprocess
import sys
from copy import copy
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import cooccur
from cooccur import exercises
from cooccur.checks import solution
from cooccur.exercises import check
from cooccur.workbook.publish import FOLD, exercise_name, set_out

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each_notebook
def test_every_cell_was_run_and_can_fail(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert "NBVAL" not in cell.source
        assert not any(line.lstrip().startswith("!") for line in cell.source.splitlines())
        assert set(cell.metadata.get("tags", [])) <= {"nbval-ignore-output"}
        assert all(o.output_type != "error" and o.get("name") != "stderr" for o in cell.outputs)
        assert not any(place in str(cell.outputs) for place in (str(ROOT), "/tmp/", "/home/"))


@each_notebook
def test_each_exercise_has_a_stub_that_does_not_pass_and_a_current_solution(path):
    cells = nbformat.read(path, 4).cells
    found = {exercise_name(cell): n for n, cell in enumerate(cells) if exercise_name(cell)}
    number = int(path.name[:2])
    assert list(found) == [n for n, (c, _) in exercises.everything().items() if c.number == number]
    for name, n in found.items():
        assert check(name, cells[n].source.partition("\n")[2]).state == "not attempted"
        published = [each.source for each in set_out(copy(cells[n]))]
        start = n - published.index(cells[n].source)
        stored = [each.source for each in cells[start : start + len(published)]]
        assert stored == published, "run make notebooks"
        assert (FOLD in published[-1]) == (number < 18)


def test_a_changed_number_fails_nbval():
    for name in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / name, ".")
    Path("tests").mkdir()
    shutil.copy(ROOT / "tests/nbval.cfg", "tests")
    text = (ROOT / "notebooks/03-doublepair.ipynb").read_text("utf-8")
    Path("changed.ipynb").write_text(text.replace("f1: 91 of", "f1: 92 of"), "utf-8")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "changed.ipynb"], capture_output=True, text=True
    )
    assert run.returncode == 1
    assert " 1 failed" in run.stdout and "f1: 92 of" in run.stdout


@pytest.mark.bank
def test_a_student_who_types_every_solution(workbook, cli):
    for path in sorted(Path("notebooks").glob("0[0-5]*")):
        notebook = nbformat.read(path, 4)
        solved = [cell for cell in notebook.cells if exercise_name(cell)]
        for cell in solved:
            name = exercise_name(cell)
            cell.source = f"%%exercise {name}\n{solution.source(exercises.named(name))}"
        NotebookClient(notebook).execute(cwd="notebooks")
        assert all(cell.outputs[0].data["text/plain"].startswith("Passed") for cell in solved)
    assert set(cooccur.grade(notebooks=range(6)).state) == {"passed"}
    query = ["rank", "war", "addresses-modern", "--func", 1]
    mine = cli(*query, "--runner", "local", "--mine")
    assert mine.out == cli(*query).out
    assert "Your code: tokenize, distances, weights" in mine.err and "Reference" not in mine.err


@each_notebook
def test_each_exercise_names_the_earlier_pieces_that_its_solution_uses(path):
    cells = nbformat.read(path, 4).cells
    for before, cell in pairwise(cells):
        if (name := exercise_name(cell)) in exercises.with_functions():
            exercise = exercises.named(name)
            earlier = {each.__name__ for part in exercise.earlier.values() for each in part}
            code = ast.walk(ast.parse(solution.source(exercise)))
            called = {getattr(node.func, "id", "") for node in code if isinstance(node, ast.Call)}
            assert {each for each in called & earlier if each not in before.source} == set(), name
