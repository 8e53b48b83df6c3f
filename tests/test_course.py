"""A term's work: set, handed out, done, and marked."""

import csv
import io
import json
import os
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import cooccur
from cooccur import exercises
from cooccur.classroom import autograder
from cooccur.exercises import check
from cooccur.files import SHIPPED
from cooccur.workbook import attempts, folder, handed_out

EXAMPLE = SHIPPED / "examples/course"
SOLUTION = (EXAMPLE / "hw2/solutions/late_loans.py").read_text()
MISSES_A_HIDDEN_CASE = SOLUTION.replace("if fine:", "if True:")
ONE_REDUCER = SOLUTION.replace("    SORT", '    JOBCONF = {"mapreduce.job.reduces": 1}\n    SORT')


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """The example course, with a notebook of the instructor's own, and both its handouts."""
    root = tmp_path_factory.mktemp("term")
    cooccur.init(root / "course", example_course=True)
    answered = new_code_cell(f"# mine\n%%exercise late_loans\n{SOLUTION}")
    answered.outputs = [nbformat.v4.new_output("stream", text="LateLoans passed")]
    private = new_markdown_cell("LateLoans is easy", metadata={"tags": ["remove-cell"]})
    cells = [new_markdown_cell("# The library"), answered, private]
    nbformat.write(new_notebook(cells=cells), root / "course/hw2/library.ipynb")
    nbformat.write(
        new_notebook(cells=[new_code_cell(SOLUTION)]), root / "course/hw2/Untitled.ipynb"
    )
    for name in ("hw1", "hw2"):
        cooccur.handout(root / "course" / name, root / name)
    return root


@pytest.fixture
def student(term, monkeypatch):
    shutil.copytree(term / "hw2/student", "mine")
    monkeypatch.chdir("mine")


def attempt(name, source):
    judgement = check(handed_out.work_named(name), source)
    attempts.keep(name, source, judgement)
    if judgement.state == "passed":
        folder.save(name, source)


def test_nothing_withheld_is_in_the_students_copy(term):
    files = [path for path in (term / "hw2/student").rglob("*") if path.is_file()]
    [wheel] = [path for path in files if path.suffix == ".whl"]
    with zipfile.ZipFile(wheel) as archive:
        everything = b"".join(
            [*map(archive.read, archive.namelist()), *map(Path.read_bytes, files)]
        )
    for secret in ["LateLoans", "bookworm", "class WordLengths", "class Takings", "of our own."]:
        assert secret.encode() not in everything.replace(b'of our own."', b""), secret
    notebooks = sorted(term.glob("hw2/student/notebooks/*"))
    assert [x.stem for x in notebooks] == ["15-your-own-job", "hw2-problems", "library"]
    assert not any("<summary>Worked" in path.read_text("utf-8") for path in notebooks)
    assert "hidden inputs" in notebooks[2].read_text("utf-8")
    assert "<summary>Worked" in (term / "hw1/student/notebooks/01-tokenizer.ipynb").read_text(
        "utf-8"
    )


def test_an_instructors_problem_in_its_notebook(student):
    notebook = nbformat.read("notebooks/library.ipynb", 4)
    notebook.cells[-1].source = f"%%exercise late_loans\n{SOLUTION}"
    notebook.cells.append(new_code_cell("%%exercise score\ndef score(a, s): return a"))
    NotebookClient(notebook).execute(cwd="notebooks")
    passed, failed = (cell.outputs[0].data for cell in notebook.cells[-2:])
    assert passed["text/plain"].startswith("Passed") and "hidden inputs" in passed["text/plain"]
    assert "Show the change" not in failed["text/html"]


def test_a_term_shares_one_workbook(term, cli, refused, monkeypatch):
    shutil.copytree(term / "hw1/student", "mine")
    monkeypatch.chdir("mine")
    folder.save("score", exercises.worked_solution("score"))
    Path("notebooks/00-start-here.ipynb").write_text("my work")
    Path("notebooks/01-tokenizer.ipynb").unlink()
    assert cooccur.init(".") == [Path("notebooks/01-tokenizer.ipynb")]

    zipped = shutil.make_archive("../hw2", "zip", term / "hw2", "student")
    _, out, err = cli("init", ".", "--add", zipped)
    assert "Added 3 notebooks" in out and "hw2 is now the assignment" in err
    assert Path("notebooks/00-start-here.ipynb").read_text() == "my work"
    now, before = cli("status").out, cli("status", "--assignment", "hw1").out
    assert "late_loans" in now and "0 of 30" in now and "tokenize" not in now
    assert "1 of 10" in before and "late_loans" not in before
    said = cli("submit").err
    assert "0 of 8 solutions for hw2" in said and "hidden" in said and "runs" not in said
    assert "1 of 9 solutions for hw1" in cli("submit", "--assignment", "hw1").err
    assert "which has hw1, hw2" in refused("status", "--assignment", "hw3")
    assert "student's copy" in refused("grade", "submission.zip", "--course", ".")
    assert "without the hidden inputs" in refused("grade", "submission.zip")
    folder.save("late_loans", SOLUTION)
    packed = cooccur.submit(assignment="hw1")
    assert "answers/code/late_loans.py" in zipfile.ZipFile(packed).namelist()
    assert cooccur.mark_class([packed], course=term / "course/hw1").notes == []


def test_part_marks_hidden_inputs_and_the_report(term, student, cli):
    attempt("late_loans", ONE_REDUCER)
    attempt("late_loans", SOLUTION.replace("14", "0") + "# </pre><script>alert(1)</script>")
    cli("submit", "--name", "<b>Partly</b>", "--output", "../partly.zip")
    folder.save("late_loans", MISSES_A_HIDDEN_CASE)
    cli("submit", "--name", "Either", "--output", "../either.zip")
    shutil.rmtree("answers/attempts")
    cli("submit", "--name", "Nearly", "--output", "../nearly.zip")
    folder.save("late_loans", SOLUTION)
    folder.save("mend_mean", exercises.problem("mend_mean").starter.replace("city", "town"))
    cli("submit", "--name", "Wholly", "--output", "../wholly.zip")

    zips = [f"../{name}.zip" for name in ("partly", "either", "nearly", "wholly")]
    assert cli("grade", *zips, "--course", term / "course/hw2", "--output", "out").status == 0
    rows = list(csv.DictReader(io.StringIO(Path("out/marks.csv").read_text("utf-8-sig"))))
    assert [(x["late_loans"], x["points"]) for x in rows] == [(n, n) for n in "6609"]
    feedback = Path("out/feedback/Nearly.txt").read_text()
    assert "wrong on a hidden one" in feedback and "gift" not in feedback
    report = Path("out/report.html").read_text("utf-8")
    assert "free days are charged" in report and "&lt;/pre&gt;&lt;script&gt;" in report
    assert "<script" not in report and "<b>Partly" not in report and "<svg" in report


def test_the_autograder_keeps_its_marks_if_time_runs_out(term, student, monkeypatch):
    folder.save("word_lengths", exercises.worked_solution("word_lengths"))
    folder.save("late_loans", SOLUTION)
    shutil.unpack_archive(cooccur.submit(), "../submission")
    shutil.unpack_archive(term / "hw2/autograder.zip", "../source")
    os.chdir("..")

    def until_the_last(work, *more):
        if work.name == "late_loans":
            raise KeyboardInterrupt
        return check(work, *more)

    monkeypatch.setattr("cooccur.classroom.grading.check", until_the_last)
    with pytest.raises(KeyboardInterrupt):
        autograder.run(Path("source/course"), Path("submission"), Path("results.json"), False)
    results = json.loads(Path("results.json").read_text())
    assert results["score"] == 3 and "ran out" in results["tests"][-1]["output"]
    assert not list(Path("source").rglob("solutions"))


def test_runs_are_worth_the_share_that_is_the_students_own_code(assigned, cli):
    with open("assignment.toml", "a") as settings:
        settings.write("\nnotebooks = 0\n[points]\nruns = 13\nrankings = 26")
    for source, share in [(None, 0), (exercises.worked_solution("score"), 1)]:
        if source:
            folder.save("score", source)
        cooccur.experiment(mine=True, repeats=1)
        cooccur.answers()
        [marked] = cooccur.mark_class([cooccur.submit()]).marked
        assert (marked.earned["runs"], marked.earned["rankings"]) == (share, 2 * share)


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("assignment.toml", '"15"', '"15 to 16"', "numbers and ranges"),
        ("assignment.toml", '"15"', '"15-40"', "no notebook 40"),
        ("assignment.toml", "late_loans = 9", "late_loan = 9", "did you mean late_loans"),
        ("assignment.toml", '"no_orders"', '"nothing"', "put nothing.py beside"),
        ("assignment.toml", "solutions =", 'large = "hidden"\nsolutions =', "of its own"),
        ("late_loans.py", "2 + size // 5", "2 + sise", "line 15, making an input of size 8"),
        ("late_loans.py", "busiest=500", "busiest=50", "would not scale"),
        ("late_loans.py", "PROBLEM = ", "", "must set `PROBLEM"),
        ("hidden/late_loans.py", "gift,90", "lost,90", "on input 1 of hidden/late_loans.py"),
        ("solutions/late_loans.py", "if fine:", "if True:", "wrong on a hidden one"),
    ],
)
def test_a_fault_in_a_course_stops_its_handout(refused, file, old, new, words):
    shutil.copytree(EXAMPLE / "hw2", "hw2")
    (path := Path("hw2", file)).write_text(path.read_text().replace(old, new))
    assert words in refused("handout", "hw2", "out") and not Path("out").exists()


def test_a_solution_in_a_notebook_stops_the_handout(cli):
    shutil.copytree(EXAMPLE / "hw2", "hw2")
    cells = ["%%exercise late_loans", f"%%writefile solutions/late_loans.py\n{SOLUTION}"]
    nbformat.write(new_notebook(cells=list(map(new_code_cell, cells))), "hw2/mine.ipynb")
    assert "much of solutions" in cli("handout", "hw2", "out").err and not Path("out").exists()
