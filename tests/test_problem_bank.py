"""For each problem, different right designs pass, and wrong ones fail for the right reason."""

import pytest
from answer_banks import jobs

from cooccur import exercises
from cooccur.checks.outside import budget
from cooccur.checks.problem import Costs
from cooccur.confinement import Custody

pytestmark = pytest.mark.bank

PROBLEMS = [name for name in exercises.everything() if name not in exercises.with_functions()]
OVER = {
    budget.ONE_KEY: "busiest",
    budget.CROWDED: "busiest",
    budget.TOO_MUCH_SHUFFLED: "shuffled",
    budget.TOO_MUCH_HELD: "held",
    budget.NOT_SHARED: "not shared",
}


def outcome(verdict):
    return ["output", "cluster", OVER.get(verdict.cause), "right"][verdict.met]


def label(job):
    return "right" if job.is_right else job.why.partition(";")[0]


@pytest.mark.parametrize("name", PROBLEMS)
def test_each_job_is_judged_by_its_label(name):
    bank, worked = jobs(name), [*filter(None, [exercises.worked_solution(name)])]
    verdicts = [
        exercises.check(name, x, None, Custody()) for x in [*(job.source for job in bank), *worked]
    ]
    assert list(map(outcome, verdicts)) == [*map(label, bank), *["right"] * len(worked)]

    [one_reducer] = [job for job in bank if "; one reducer" in job.why]
    assert label(one_reducer) in ("busiest", "held")
    passes = [verdict.costs for verdict in verdicts if verdict.state == "passed"]
    assert len(passes) >= 2 and len(verdicts) - len(passes) >= 3
    assert exercises.problem(name).best == Costs(*map(min, zip(*passes, strict=True)))
