"""A job that passes a problem is an ordinary job: with a side file, in order, or with a driver."""

from pathlib import Path
from random import Random

import pytest

import cooccur
from cooccur import exercises
from cooccur.checks.outside import rows
from cooccur.checks.problem import input_files, written_options

pytestmark = pytest.mark.cluster


@pytest.mark.parametrize(
    ("name", "runner"), [("total_sort", "hadoop"), ("pagerank", "hadoop"), ("total_sort", "spark")]
)
def test_a_worked_solution(hadoop, name, runner):
    problem = exercises.problem(name)
    given = problem.measured_input() if problem.in_order else problem.inputs(Random(0), 8)
    for file, lines in input_files(given).items():
        Path(file).write_text("\n".join(lines))
    args = written_options(given, Path.cwd())
    result = cooccur.run_job(
        exercises.worked_job(name), [*input_files(given)], args=args, runner=runner
    )
    expected, got = rows.tidied(problem.answer(given)), rows.tidied(result.rows)
    assert got == expected if problem.in_order else rows.agree(expected, got)
