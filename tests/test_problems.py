"""How a whole job is judged. test_problem_bank.py has the answers to each problem."""

import subprocess
import sys
from pathlib import Path
from random import Random

import nbformat
import pytest
from nbclient import NotebookClient

import cooccur
from cooccur import exercises
from cooccur.checks.outside import budget, judging, rows
from cooccur.exercises import check
from cooccur.workbook.problems import job_file, problem_input, tidy

PROBLEMS = [name for name in exercises.everything() if name not in exercises.with_functions()]
ADD = "def reducer(self, key, counts): yield key, sum(counts)"


def job(*methods, before="", mapper="for word in line.split(): yield len(word), 1"):
    body = "".join(f"    {each}\n" for each in methods)
    return (
        f"from mrjob.job import MRJob\n{before}\nclass Mine(MRJob):\n"
        f"    def mapper(self, _, line):\n        {mapper}\n{body}"
        "if __name__ == '__main__': Mine.run()\n"
    )


RIGHT = job(ADD, "combiner = reducer")


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_is_seeded_and_each_mistake_shows_on_its_inputs(name):
    problem = exercises.problem(name)
    assert problem.title and problem.statement and len(problem.hints) >= 2
    assert all(best <= most for best, most in zip(problem.best, problem.budget, strict=True))
    assert problem.inputs(Random(1), 20) == problem.inputs(Random(1), 20)
    inputs = [problem.inputs(Random(size), size) for size in judging.SMALL_SIZES]
    right = [rows.tidied(problem.answer(given)) for given in inputs]
    assert all(right)
    for said, mistaken in problem.mistakes.items():
        wrong = [rows.tidied(mistaken(given)) for given in inputs]
        assert not all(map(rows.agree, right, wrong)), said


@pytest.mark.parametrize(
    ("got", "words"),
    [
        ([], "no rows"),
        ([(1, "a"), ([2, 3], "b")], "wrong way round"),
        ([("a", [1]), ("b", [[2, 3]])], "a list of its own"),
        ([("a", 1), ("b", [3, 2])], 'for `"b"` has the right items'),
        ([("a", 1), ("a", 1), ("b", [2, 3])], "more than once"),
        ([("a", 0), ("a", 1), ("b", [2, 3])], "one row, and has 2"),
        ([("a", 1), ("b", [2, 3]), ("c", 0)], '`"c" → 0` should not be'),
        ([("a", 1)], '`"b" → [2, 3]` is missing'),
        ([("a", 2), ("b", [2, 3])], "should have `1`, and has `2`"),
        ([("c", 1), ("b", [2, 3])], "is missing, and"),
    ],
)
def test_a_difference_is_described(got, words):
    assert words in rows.difference([("a", 1), ("b", [2, 3])], got)


def test_the_protocol_is_the_jobs_own_choice():
    forms = [[("7", (1, 0.1 + 0.2))], [(None, "7\t[1, 0.3]")], [(7.0, ["1", 0.3])]]
    assert all(rows.agree([(7, [1, 0.3])], rows.tidied(form)) for form in forms)
    assert not rows.agree([(7, [1, 0.3])], [(7, [1, 0.3001])])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (RIGHT.replace("if __name__", "# "), "never starts its job"),
        (RIGHT.replace("class Mine(MRJob):", "class Mine(MRJob)"), "line 3"),
        (job(ADD, mapper="yield line[99], 1"), "IndexError"),
        (job(ADD, mapper="for word in line.split(): return len(word), 1"), "and not `return`"),
        (job("def reducer(self, key, ones): yield key, max(ones) * sum(ones)"), "only once"),
        (job(ADD, mapper="for w in line.split(): print(w); yield len(w), 1"), "sys.stderr"),
        (job(ADD, mapper="yield len(line), 1"), "lengths of the lines"),
        ("from cooccur.exercises.solutions.word_lengths import *", "package's own answer"),
        (job(ADD, mapper="while True: pass"), "stopped after 1 seconds"),
    ],
)
def test_a_wrong_job_is_explained(source, words, monkeypatch):
    monkeypatch.setattr("cooccur.checks.outside.cases.SECONDS_A_RUN", 1.0)
    verdict = check("word_lengths", source)
    assert (verdict.state, verdict.met) == ("failed", 0) and words in verdict.text()
    assert verdict.case.count("\n") <= 1


DRIVER = """import sys, json, collections, contextlib
from mrjob.job import MRJob
class Copy(MRJob):
    def mapper(self, _, line): yield None, line
class Echo(MRJob):
    def mapper(self, _, line): yield tuple(json.loads(line))
def run(job, stack=contextlib.ExitStack()):
    (runner := stack.enter_context(job.make_runner())).run()
    return runner
def answer(lines):
    counts = collections.Counter(len(word) for line in lines for word in line.split())
    with open("rows", "w") as out: out.writelines(json.dumps(x) + "\\n" for x in counts.items())
    run(Echo(["rows"]))
if __name__ == "__main__":
    """


@pytest.mark.parametrize(
    ("main", "words"),
    [
        ("answer(open(sys.argv[1]))", "driver itself reads"),
        (
            "answer(x for _, x in Copy([]).parse_output(run(Copy(sys.argv[1:])).cat_output()))",
            "itself",
        ),
        ("while True: run(Copy(sys.argv[1:]))", "has run 60 steps"),
        ("run(Copy([run(Copy(sys.argv[1:])).get_output_dir()]))", "INPUT_PROTOCOL"),
        ("(r := run(Copy(sys.argv[1:]))).cleanup(); run(Copy([r.get_output_dir()]))", "is closed"),
        ("run(Copy(sys.argv[1:])).counters()[0]['mine']", "read it with `.get`"),
    ],
)
def test_a_wrong_driver_is_explained(main, words):
    verdict = check("word_lengths", DRIVER + main)
    assert verdict.state == "failed" and words in verdict.text()


def test_packing_records_into_a_list_gains_nothing():
    verdict = check(
        "word_lengths",
        job(
            "def combiner(self, key, lists): yield key, sum(lists, [])",
            "def reducer(self, _, lists): yield from Counter(sum(lists, [])).items()",
            before="from collections import Counter",
            mapper="yield 0, [len(word) for word in line.split()]",
        ),
    )
    assert verdict.cause == budget.ONE_KEY and verdict.costs.shuffled >= 2500


def test_a_collection_that_lives_only_within_an_expression_is_held():
    reducer = "def reducer(self, key, values): yield key, len(set(values))"
    verdict = check("visitors", job(reducer, mapper="yield tuple(line.split())"))
    problem = exercises.problem("visitors")
    most = max(count for _, count in problem.answer(problem.measured_input()))
    assert verdict.cause == budget.TOO_MUCH_HELD and 0.85 * most <= verdict.costs.held <= most


def test_from_a_cell_to_a_file_that_plain_mrjob_runs(workbook, cli):
    cells = [
        "%load_ext cooccur.workbook",
        f"%%exercise word_lengths\n{job(ADD, mapper='yield chr(60) + chr(98) + chr(62), 1')}",
        "attempt.name",
        f"%%exercise word_lengths\n{RIGHT}",
        "%%exercise word_lengths\n# nothing yet",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(notebook).execute()
    failed, attempt, passed, blank = (cell.outputs[0].data for cell in notebook.cells[1:])
    assert "&lt;b&gt;" in failed["text/html"] and attempt["text/plain"] == "'word_lengths.py'"
    assert "records shuffled: 62 (budget 1,000; best we know 62)" in passed["text/plain"]
    assert "saved pass stands" in blank["text/plain"]

    assert job_file("word_lengths") == Path("answers/code/word_lengths.py").absolute()
    files, _ = problem_input("word_lengths")
    command = [sys.executable, job_file("word_lengths"), *files]
    plain = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    ours = tidy(cooccur.run_job(job_file("word_lengths"), files))
    assert sorted(plain.splitlines()) == sorted(f"{k}\t{v}" for k, v in ours.values)
    assert "1 of 6" in cli("status").out


def test_the_problem_set_has_no_solution_in_the_package(workbook):
    for name in PROBLEMS:
        assert bool(exercises.worked_solution(name)) == (exercises.chapter_of(name).number < 18)
    files, options = problem_input("kmeans_step")
    problem = exercises.problem("kmeans_step")
    stand_in = cooccur.run_job(job_file("kmeans_step"), files, args=options)
    assert rows.agree(rows.tidied(problem.answer(problem.measured_input())), stand_in.rows)
