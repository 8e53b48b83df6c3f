"""What is handed in is current, and is the student's."""

import csv
import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import cooccur
from cooccur.report import runlog
from cooccur.workbook import folder

SCORE = "from math import log\ndef score(a, s): return s and s * log(s) ** 3 / a"
EXAMPLE = Path(__file__).parent.parent / "answers/example"
OLD_LOG = Path(__file__).parent / "released/0.1.0/runs.jsonl"
WRITE_UP, LOG = Path("answers/ec2experience.txt"), Path("answers/runs.jsonl")


@pytest.fixture
def measured(assigned):
    cooccur.experiment(mine=True)
    cooccur.answers()


@pytest.fixture
def graded(cli):
    def row():
        said = cli("submit").err
        table = cli("grade", "submission.zip", "--notebooks", 0).out
        return next(csv.DictReader(io.StringIO(table))) | {"submit": said}

    return row


def test_runs_are_made_again_when_the_code_changes(measured, refused, graded):
    assert cooccur.runs().origin[1] == "measured, local runner, reference code"
    folder.save("warm_up", "# no part of the jobs")
    row = graded()
    assert (row["runs of 6"], row["right rankings of 3"]) == ("0", "0")  # the reference's earn none

    folder.save("score", "def score(a, s): return s")
    assert "answers/code/score.py" in refused("experiment", "--mine")
    folder.save("score", SCORE)
    with pytest.raises(cooccur.CooccurError):
        cooccur.runs()
    assert "saved code changed" in refused("answers")
    row = graded()
    assert row["runs of 6"] == "0" and "(the reference), which was made" in row["write-up from"]
    assert "0 of 6 runs" in row["submit"] and "export again: capital-0.txt" in row["submit"]
    assert "code changed: capital-0.txt" in row["problem"]

    assert cooccur.experiment(mine=True).origin[1].endswith("own code in 1 part")
    assert "export again" in graded()["submit"]
    cooccur.answers()
    row = graded()
    assert row["runs of 6"] == "6" and row["code of the runs"].startswith("the student's score;")
    assert "again" not in row["submit"] and "Code: the student's score" in WRITE_UP.read_text()


def test_runs_are_tied_to_the_text(measured, refused, cli, graded):
    corpus = Path("tiny.txt")
    text = corpus.read_text()
    corpus.write_bytes(text.replace("\n", "\r\n").encode())
    assert len(cooccur.runs()) == 6
    corpus.write_text(text.replace("free.", "tree."))
    assert "other words or data" in refused("answers")
    assert graded()["runs of 6"] == "0"
    LOG.write_text("".join(LOG.read_text().splitlines(keepends=True)[:5]))
    assert "Resuming" not in cli("experiment").err
    assert [len(runs) for runs in runlog.read(LOG.parent).values()] == [5, 6]


def test_a_trial_does_not_pass_for_the_assignment(workbook, tiny, cli, refused, graded):
    assert "trial" in cli("experiment", *tiny).err
    [trial] = runlog.read(LOG.parent)
    assert f"--experiment {trial}" in refused("answers")
    assert cli("answers", "--output", "elsewhere").status == 0
    assert graded()["runs of 6"] == "0"

    LOG.write_bytes((EXAMPLE / "runs.jsonl").read_bytes() + LOG.read_bytes())
    cooccur.answers()
    assert Path("answers/capital-0.txt").read_bytes() == (EXAMPLE / "capital-0.txt").read_bytes()
    assert runlog.complete(LOG.parent)[4].seconds == cooccur.runs().seconds[4]  # as in notebook 08
    cooccur.answers(experiment=trial)
    assert "other words or data" in graded()["write-up from"]


def test_an_old_log_of_the_reference_is_exported_only_as_that(workbook, cli):
    shutil.copy(OLD_LOG, LOG)
    folder.save("score", SCORE)
    with pytest.raises(cooccur.CooccurError, match="ran the reference"):
        cooccur.runs()
    assert "not of your saved code" in cli("answers").err
    assert "Code: the reference." in WRITE_UP.read_text()


def test_one_experiment_at_a_time(assigned, refused, cli):
    hold = (
        "import pathlib; from cooccur.report.runlog import alone\n"
        "with alone(pathlib.Path('answers')): print(flush=True); input()"
    )
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", hold], stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        assert "Another experiment" in refused("experiment")
        other.kill()
    assert "two sizes" in refused("experiment", "--workers", "2,1")


@pytest.mark.parametrize("by_0_2_0", [False, True])
def test_the_verdict_that_was_changed_last_is_kept(workbook, by_0_2_0):
    cooccur.answers(published="E", verdict="First.")
    if by_0_2_0:
        entries = json.loads((path := Path("answers/.exported.json")).read_text())
        del entries["verdict given"]
        path.write_text(json.dumps(entries))
    WRITE_UP.write_text(WRITE_UP.read_text().replace("First.", "Better."))
    for in_the_cell, kept in [("", "Better."), ("First.", "Better."), ("Best.", "Best.")]:
        cooccur.answers(published="E", verdict=in_the_cell)
        assert kept in WRITE_UP.read_text()


def test_submit_remembers_the_name_and_says_what_is_amiss(workbook, cli, graded):
    cooccur.answers(published="E")
    Path("answers/q3-rate.png").unlink()
    cli("submit", "--name", "Zoë", "--output", "first.zip")
    row = graded()
    assert row["student"] == "Zoë" and "q3-rate.png" in row["submit"]
    assert "published 2013 set E" in row["submit"] and "set E" in row["write-up from"]
    Path("answers/student.txt").unlink()  # 0.2.0 left it only in the zip
    assert graded()["student"] == "Zoë"


@pytest.mark.parametrize(
    "member", ["book.txt", "answers/essay.docx", "answers/2024/a.txt", "answers/q1.txt", None]
)
def test_submit_replaces_only_a_submission(workbook, refused, member):
    folder.save("score", SCORE)
    Path("corpus.zip").write_text("not even a zip")
    if member:
        with zipfile.ZipFile("corpus.zip", "w") as archive:
            archive.writestr(member, "precious")
    before = Path("corpus.zip").read_bytes()
    assert "did not make it" in refused("submit", "--output", "corpus.zip")
    assert Path("corpus.zip").read_bytes() == before


def test_submit_replaces_its_own_zip_and_one_from_0_2_0(workbook, cli):
    Path("answers/notes.txt").write_text("mine")
    with zipfile.ZipFile("submission.zip", "w") as archive:
        archive.writestr("answers/code/score.py", SCORE)
    assert [cli("submit").status for _ in range(2)] == [0, 0]
