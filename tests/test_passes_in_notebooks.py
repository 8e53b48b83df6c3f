"""Whichever right answers a student gives, every later cell runs, and shows the same results."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from answer_banks import answers, jobs
from nbclient import NotebookClient

import cooccur
from cooccur import exercises
from cooccur.workbook.publish import exercise_name

pytestmark = pytest.mark.bank

STUDENTS = 3
# Cells that show what a student is free to choose: a weight, a key, a wire form, a design.
FREE = re.compile(r"\bf3\b|to_wire|keyed_mapper|top_mapper|\.counters\(\)|show_reducers|part-\*")
QUICK = 'small = "bill-of-rights"\nlarge = "bill-of-rights"\n'  # only times come of the six runs


def results(cell):
    """Without times, with 1 and 1.0 alike, and of a picture only what comes out."""
    text = "".join(each.get("text") or each.data.get("text/plain", "") for each in cell.outputs)
    text = re.sub(r"Note, step 1: library.*", "", text)  # which the student is free to import
    is_drawn = re.search(r"show_flow|cooccur\.check\(", cell.source)
    rows = "".join(re.findall(r"(?m)^ *reduce: .*", text)) if is_drawn else ""
    words = re.findall(r"-?\d+\.?\d*(?:e-?\d+)?|[^\W\d]+", re.sub(r"[\d.]+ s\b", "", rows or text))
    words = [f"{float(x) + 0:.7g}" if x[-1] in "0123456789." else x for x in words]
    return sorted(words) if rows else words


def pass_of(student, name):
    if name in exercises.with_functions():
        right = [each.source for each in answers(exercise=name) if each.is_right]
        return right[3 * student % len(right)]
    return [exercises.worked_solution(name), *(x.source for x in jobs(name) if x.is_right)][student]


def worked_through(student):
    cooccur.init(root := Path(f"student-{student}"))
    shown = {}
    for path in sorted(root.glob("notebooks/*.ipynb"))[:-1]:  # no cell uses the problem set's
        notebook = nbformat.read(path, 4)
        for cell in filter(exercise_name, notebook.cells):
            cell.source = (
                f"%%exercise {exercise_name(cell)}\n{pass_of(student, exercise_name(cell))}"
            )
        (root / "assignment.toml").write_text(QUICK * path.name.startswith("08"))
        NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute()
        for cell in (each for each in notebook.cells if each.cell_type == "code"):
            if exercise_name(cell):
                assert len(cell.outputs) == 1 and results(cell)[0] == "Passed", cell
            elif not (cell.metadata.get("tags") or FREE.search(cell.source)):
                shown[path.name, cell.source] = results(cell)
    return shown


def test_every_notebook_with_several_students_passes(tmp_path, monkeypatch):
    monkeypatch.setenv("COOCCUR_HADOOP_DIR", str(tmp_path))
    with ThreadPoolExecutor(STUDENTS) as pool:
        first, *others = pool.map(worked_through, range(STUDENTS))
    for other in others:
        assert {cell: (first[cell], x) for cell, x in other.items() if x != first[cell]} == {}
    [safe] = [x for (_, source), x in first.items() if source == "cooccur.check(Scores, splits)"]
    assert safe[:2] == ["No", "fault"]
