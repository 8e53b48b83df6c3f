"""What users stored with an earlier release still opens whole. Never edit released/."""

import json
import shutil
from pathlib import Path

import pytest

import cooccur
from cooccur.workbook import folder

each_release = pytest.mark.parametrize(
    "stored", sorted((Path(__file__).parent / "released").iterdir()), ids=lambda path: path.name
)


@each_release
def test_an_index(stored):
    assert cooccur.Index(stored / "index").rows("white wine OR") == [
        (9, "é white rose"),
        (24, "Red, red wine"),
    ]


@each_release
def test_a_run_log(stored, workbook, cli):
    shutil.copy(stored / "runs.jsonl", "answers")
    assert cli("answers").err == ""
    assert list(cooccur.runs().target[2:]) == ["capital", "capital", "landmark", "monument"]


@each_release
def test_saved_solutions(stored, workbook):
    solutions = json.loads((stored / "solutions.json").read_bytes())
    for name, source in solutions.items():
        folder.save(name, source)
    assert set(cooccur.grade().query("state == 'passed'").exercise) == set(solutions)
