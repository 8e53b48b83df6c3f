"""A problem as a notebook sets it: the statement, an example and the budget, in Markdown."""

from itertools import zip_longest

from cooccur.checks.outside import rows
from cooccur.checks.problem import Problem, shown

HEADING = "### Problem: "
TOLD = "When it is marked, your job will also be run on hidden inputs that fit the statement."


def statement(problem: Problem) -> str:
    given = shown(problem.example, most=30).splitlines()
    output = rows.listed(rows.tidied(problem.answer(problem.example)), problem.in_order)
    sides = zip_longest(given, ["output:", *(f"  {x}" for x in output.splitlines())], fillvalue="")
    width = max(map(len, given)) + 6
    example = "\n".join(f"{left:{width}}{right}".rstrip() for left, right in sides)
    lines = problem.measured_lines()
    shuffled, busiest, held = problem.budget
    return (
        f"{HEADING}{problem.title}\n\n{problem.statement}\n\n```text\n{example}\n```\n\n"
        f"**Budget,** on {lines:,} lines: {shuffled:,} records shuffled, {busiest:,} to the busiest"
        f" reducer, and {held:,} items held."
    ) + f"\n\n{TOLD}" * problem.has_hidden
