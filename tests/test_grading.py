import csv
import io
import json
import shutil
import tarfile
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from student_answers import RIGHT

import cooccur
from cooccur.classroom import reading
from cooccur.workbook import folder

PLAIN = RIGHT[0][1]
OLD_LOG = Path(__file__).parent / "released/0.1.0/runs.jsonl"


def test_grading_a_class(workbook, cli, monkeypatch):
    monkeypatch.setattr("cooccur.checks.isolation.MAX_SECONDS", 5)
    monkeypatch.setattr("cooccur.checks.isolation.MAX_MEMORY", 2**28)
    folder.save("warm_up", "def positions(ws, t): return [i for i, w in enumerate(ws) if w == t]")
    sources = {
        "=good": PLAIN,
        "loops": "import itertools\nsum(itertools.count())",
        "crashes": "import ctypes\nctypes.string_at(0)",
        "eats": "import itertools\nlist(itertools.count())",
        "huge": "#" * 2**21,
    }
    for name, source in sources.items():
        folder.save("tokenize", source)
        assert cli("submit", "--output", f"{name}.zip").status == 0
    Path("broken.zip").write_text("not a zip")
    shutil.unpack_archive("=good.zip", "unzipped/Week 3")
    with zipfile.ZipFile("rezipped.zip", "w") as archive:
        archive.writestr("mine\\answers\\code\\tokenize.py", PLAIN.encode("utf-8-sig"))
    names = [f"{name}.zip" for name in [*sources, "broken", "rezipped"]]
    rows = list(
        csv.DictReader(io.StringIO(cli("grade", *names, "unzipped", "--notebooks", "0-1").out))
    )
    assert [row["passed"] for row in rows] == [*"21111", "", *"12"]
    assert rows[0]["submission"] == "'=good.zip" and "cannot be read" in rows[5]["problem"]
    results = json.loads(cli("grade", "eats.zip", "--json", "--notebooks", "0,1").out)
    marks = [(test["name"], test["score"]) for test in results["tests"]]
    assert marks == [("first_job", 0), ("warm_up", 1), ("tokenize", 0), ("count_words", 0)]
    assert "memory" in results["tests"][2]["output"]


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()


def tarred(name, data):
    member = tarfile.TarInfo(name)
    member.size = len(data)
    with tarfile.open(fileobj=(out := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(data))
    return out.getvalue()


CLEAN = {"answers/code/top.py": "mine"}
WRAPPED = {
    "twice": zipped({"submission.zip": zipped(CLEAN), "__MACOSX/._submission.zip": "x"}),
    "beside": zipped({"SUBMISSION.ZIP": zipped(CLEAN), "corpus.txt.gz": "x"}),
    "inner tar": zipped({"a.tar.gz": tarred("code/top.py", b"mine")}),
    "tar": tarred("./answers/code/top.py", b"mine"),
    "flat": zipped({"top.py": "mine"}),
    "backup": zipped({"answers copy/code/top.py": "old", **CLEAN}),
    "beside a README": zipped({"answers/README.md": "", "submission.zip": zipped(CLEAN)}),
    "beside a corpus": zipped(
        {"a.zip": zipped({"a.txt": ""}), "b.zip": zipped(CLEAN), "c.zip": ""}
    ),
    "beside a draft": zipped({"top.py": "draft", "submission.zip": zipped(CLEAN)}),
    "capitals": zipped({"Answers/Code/top.py": "mine", "old/code/top.py": "old"}),
    "clone": zipped({"cooccur/score.py": "ours", "cooccur/__init__.py": "", **CLEAN}),
}
UNREADABLE = {
    "empty": b"",
    "cut short": zipped(CLEAN)[:-9],
    "a notebook": b'{"cells": []}',
    "2 workbooks": zipped({"a/code/top.py": "", "b/code/top.py": ""}),
    "2 zips": zipped({"a.zip": zipped(CLEAN), "b.zip": zipped({"top.py": "another"})}),
    "no saved solutions, but 04.ipynb": zipped({"04.ipynb": "{}"}),
}


@pytest.mark.parametrize("form", WRAPPED)
def test_work_is_found_however_it_was_wrapped(form):
    Path("in").mkdir()
    Path("in/work.zip").write_bytes(WRAPPED[form])
    for path in ("in/work.zip", "in"):
        assert reading.read(Path(path)) == reading.Submission({"top": [b"mine"]})


@pytest.mark.parametrize("cause", UNREADABLE)
def test_no_zero_is_silent(cause):
    Path("work").write_bytes(UNREADABLE[cause])
    work = reading.read(Path("work"))
    assert not work.readable and cause in work.problem


def test_a_misnamed_solution_is_pointed_out():
    Path("work").write_bytes(zipped({"answers/code/mapper.py.txt": "", **CLEAN}))
    assert "mapper.py.txt" in reading.read(Path("work")).problem


SCORE = "from math import log\ndef score(a, s): return s and s * log(s) ** 3 / a"
MISPLACED = {
    "scratch.py": [("answers/score.py", SCORE), ("answers/scratch.py", "")],
    "notes.py": [("score.py", SCORE), ("notes.py", ""), ("more.py", "")],
    "Score.py": [("answers/code/Score.py", SCORE)],
    "score (1).py": [("answers/code/score (1).py", SCORE)],
    "score.py.txt": [("answers/code/score.py.txt", SCORE.encode("utf-16"))],
    "answers/score.py": [("answers/code/top.py", ""), ("answers/score.py", SCORE)],
    "more than one version": [("code/score.py", SCORE), ("code/score.py", "")],
    "from submission.zip: score": [
        ("answers/code/top.py", ""),
        ("corpus.zip", "PK"),
        ("submission.zip", zipped({"answers/code/score.py": SCORE})),
    ],
    "from a.zip": [("code/score.py", ""), ("a.zip", zipped({"code/score.py": SCORE}))],
    "best is marked": [("code/score.py", "1 / 0"), ("code/score.py", SCORE)],
}


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("said", MISPLACED)
def test_misplaced_work_is_marked_and_pointed_out(said, cli):
    with zipfile.ZipFile("work.zip", "w") as archive:
        for name, data in MISPLACED[said]:
            archive.writestr(name, data)
    [row] = csv.DictReader(io.StringIO(cli("grade", "work.zip", "--notebooks", 2).out))
    assert row["score"] == "1" and said in row["problem"]


def test_a_workbook_without_solutions_says_so():
    Path("work").write_bytes(zipped({"answers/README.md": "", "submission.zip": "PK"}))
    problem = reading.read(Path("work")).problem
    assert "no saved solutions" in problem and "cut short" in problem


def test_status_counts_only_what_would_run(workbook, cli):
    folder.save("Score", SCORE)
    assert set(cooccur.grade(notebooks=[2]).state) == {"not attempted"}
    assert "never run: Score.py" in cli("submit").err


def test_a_class_is_not_held_in_memory(cli):
    names = [f"{n}.zip" for n in range(20)]
    for name in names:
        with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member in ["code/top.py", "notes.txt", "student.txt", "runs.jsonl"]:
                archive.writestr(f"answers/{member}", "x\n" * 2**20)
    assert cli("grade", names[0], "--notebooks", 0).status == 0  # for its imports
    tracemalloc.start()
    status = cli("grade", *names, "--notebooks", 0).status
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert status == 0 and peak < 20 * 2**20


def test_the_written_work_is_in_the_table(workbook, cli, refused):
    folder.save("tokenize", PLAIN)
    assert "1 of 75 solutions" in (said := cli("submit").err) and "capital-0.txt" in said
    shutil.copy(OLD_LOG, "answers")
    cooccur.answers()
    assert "your verdict" in cli("submit").err
    cooccur.answers(verdict="=Près de l'idéal.\nMostly.")
    Path("answers/landmark-1.txt").write_text("99\tbanana\n")
    assert "Still to come" not in cli("submit", "--name", "48213").err
    for source in (["submission.zip"], []):
        [row] = csv.DictReader(io.StringIO(cli("grade", *source, "--notebooks", 1).out))
        assert (row["runs of 6"], row["right rankings of 3"]) == ("0", "2")
        assert row["verdict"] == "'=Près de l'idéal.\nMostly."
        assert row["student"] == "48213"
        assert row["code of the runs"] == "the reference"
    assert "no notebook 99" in refused("grade", "--notebooks", "0,99")


def test_a_solution_pasted_with_its_magic_is_marked(workbook):
    folder.save("score", f"# mine\r\n%%exercise score\r\n{SCORE}")
    assert cooccur.grade(notebooks=[2]).set_index("exercise").state["score"] == "passed"
    assert "%" not in folder.saved()["score"]
