"""Rosters and downloads in the shapes that Canvas and Moodle give them."""

import csv
import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from cooccur import exercises

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (11),hw1 (12),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,20.00,(read only)
"Alpha, Zoë",101,0071,alpha,A,4.00,,80
"Beta, Student",102,0072,beta,A,5.00,,100
"Gamma, Student",103,0073,gamma,A,,7.00,
"Student, Test",199,,5f3a9,A,,,
"""
WORKSHEET = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 501","Zoë Alpha",alpha@example.edu,"Submitted for grading",,100.00,-,
"Participant 502","Student Beta",beta@example.edu,"Submitted for grading",,100.00,-,Seen
"Participant 503","Student Gamma",gamma@example.edu,"No submission",,100.00,-,
"""  # noqa: E501
GRADEBOOK = """\
"First name","Last name","ID number",Institution,"Email address","Assignment: hw1 (Real)"
Zoë,Alpha,0071,,alpha@example.edu,-
Student,Beta,0072,,beta@example.edu,-
Student,Gamma,0073,,gamma@example.edu,-
"""


def work(passes, name="", time="", assignment=""):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for each in ["warm_up", "first_job"][:passes]:
            archive.writestr(f"answers/code/{each}.py", exercises.worked_solution(each))
        archive.writestr("answers/student.txt", name)
        archive.writestr(
            "answers/submitted.jsonl", json.dumps({"time": time, "assignment": assignment})
        )
    return out.getvalue()


@pytest.fixture
def marked(cli):
    Path("hw1").mkdir()
    Path("hw1/assignment.toml").write_text("notebooks = 0")

    def run(roster, files, zipped=True, between=","):
        Path("roster.csv").write_bytes(roster if isinstance(roster, bytes) else roster.encode())
        with zipfile.ZipFile("all.zip", "w") as archive:
            for name, data in files.items():
                archive.writestr(name, data)
        shutil.unpack_archive("all.zip", "all")
        given = "all.zip" if zipped else "all"
        _, out, err = cli("grade", given, "--course", "hw1", "--roster", "roster.csv")
        return list(csv.reader(io.StringIO(out), delimiter=between)), err

    return run


@pytest.mark.parametrize("zipped", [True, False])
def test_canvas(marked, zipped):
    files = {
        "alphazoe_101_9001_submission.zip": work(1),
        "alphazoe_LATE_101_10002_submission-1.zip": work(2),
        "betastudent_102_9003_submission.zip": work(1, name="Zoë Alpha"),
        "dropped_777_9004_submission.zip": work(2, name="gamma"),
    }
    rows, said = marked(CANVAS, files, zipped)
    assert rows == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "hw1 (12)"],
        ["    Points Possible", "", "", "", "", "20"],
        ["Alpha, Zoë", "101", "0071", "alpha", "A", "20"],
        ["Beta, Student", "102", "0072", "beta", "A", "10"],
        ["Gamma, Student", "103", "0073", "gamma", "A", "7.00"],
    ]
    assert "Nothing is matched to: Gamma, Student." in said and "scaled from 2" in said
    assert "Unmatched" in said and "dropped_777" in said and "There is a later one" in said


def test_a_stray_upload_never_displaces_work_and_loose_files_count(marked):
    files = {
        "alphazoe_101_1_submission.zip": work(2),
        "alphazoe_101_2_submission-1.zip": work(1, assignment="hw0"),
        "alphazoe_101_3_submission-2.zip": work(2)[:99],
        "betastudent_102_4_warm_up-1.py": exercises.worked_solution("warm_up"),
        "betastudent_102_5_first_job.py": exercises.worked_solution("first_job"),
    }
    rows, said = marked(CANVAS, files)
    assert [row[-1] for row in rows[2:4]] == ["20", "20"]
    assert "packed for the assignment hw0" in said and "cut short" in said


def test_moodles_worksheet(marked):
    files = {
        "Zoë Alpha_501_assignsubmission_file/submission.zip": work(2, time="2027-02-01"),
        "Zoë Alpha_501_assignsubmission_file/submission (1).zip": work(1, time="2027-02-02"),
        "Zoë Alpha_501_assignsubmission_onlinetext/onlinetext.html": "Sorry that it is late",
        "Student Beta_502_assignsubmission_file_submission.zip": work(2),
    }
    rows, _ = marked(WORKSHEET, files)
    assert rows[0][0] == "Identifier" and [row[4] for row in rows[1:]] == ["50", "100", ""]
    assert rows[1][6:] == ["-", "Short of full marks: first_job 0/1."] and rows[2][7] == "Seen"


def test_moodles_gradebook_and_files_that_were_sent_by_hand(marked):
    files = {
        "a.zip": work(1, "alpha, zoe", "2027-02-02T10:00:00"),
        "b.zip": work(2, "ALPHA@example.edu", "2027-02-01T10:00:00"),
        "72.zip": work(2),
        "c.zip": work(2, "Student"),
    }
    rows, said = marked(GRADEBOOK, files, zipped=False)
    assert [row[-1] for row in rows] == ["Assignment: hw1 (Real)", "1", "2", "-"]
    assert "c.zip: nobody on the roster" in said


def test_a_roster_saved_with_semicolons_gets_decimal_commas(marked):
    rows = csv.reader(io.StringIO(CANVAS.replace("20.00", '"5,00"')))
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    found, _ = marked(text.getvalue().encode("utf-16"), {"a_101_1_s.zip": work(1)}, between=";")
    assert found[2][-1] == "2,5"


@pytest.mark.parametrize(
    ("roster", "words"),
    [
        (CANVAS.replace("20.00", "n/a"), "out of 'n/a'"),
        (CANVAS.encode("cp1252"), "not UTF-8"),
        (b"PK\3\4", "as CSV"),
        (b"name\nx", "not a roster"),
    ],
)
def test_a_roster_that_cannot_be_read(marked, roster, words):
    rows, said = marked(roster, {"a_101_1_s.zip": work(1)})
    assert rows == [] and words in said and said.count("\n") == 1
