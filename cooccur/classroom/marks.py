"""Marks as others read them: a table, Gradescope's results, and each student's feedback."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cooccur.checks.problem import STAGES, Problem
from cooccur.classroom.coursework import RANKINGS, RUNS, Coursework, tidy
from cooccur.classroom.grading import Marked, feedback
from cooccur.files import csv_line

OWN_CODE = "They are worth the share of the two jobs that is your own passing code."


def out_of(work: Coursework) -> float:
    return tidy(sum(work.points.values()))


def as_csv(marked: Sequence[Marked], work: Coursework) -> str:
    """A row for each submission. One that cannot be read has no marks, which is not a zero."""
    written = list(marked[0].written) if marked else []
    totals = ["points", "points out of"] * bool(work.given.name or work.given.points)
    lines = [csv_line(["submission", "passed", "out of", *totals, *work.points, *written])]
    for each in marked:
        figures = [sum(each.passed()), each.total, *(each.earned[name] for name in work.points)]
        passed, total, *cells = figures if each.readable else [""] * len(figures)
        summed = [passed, len(work.items), *[total, out_of(work)] * bool(totals)]
        lines.append(csv_line([each.path, *summed, *cells, *each.written.values()]))
    return "".join(lines)


def as_gradescope(marked: Marked, work: Coursework) -> dict[str, Any]:
    more = marked.written
    tests = [
        {
            "name": name,
            "score": earned,
            "max_score": work.points[name],
            "status": "passed" if _is_passed(marked, name, work) else "failed",
            "output": _said(marked, name, work),
            "output_format": "text",
        }
        for name, earned in marked.earned.items()
    ]
    return {
        "score": marked.total,
        "output": "\n".join(f"{k}: {v}" for k, v in more.items() if v not in ("", None)),
        "output_format": "text",
        "tests": tests,
        "extra_data": {"submission": marked.path, **more},
    }


def as_feedback(marked: Marked, work: Coursework) -> str:
    if not marked.readable:
        return f"{marked.problem}\n"
    blocks = [f"{work.given.name or 'Your work'}: {marked.total} of {out_of(work)} points"]
    blocks[0] += (
        f"\nFor {marked.written.get('student') or 'no name'}, from {Path(marked.path).name}"
    )
    blocks += [marked.problem] * bool(marked.problem)
    for name, earned in marked.earned.items():
        said = textwrap.indent(_said(marked, name, work), "    ")
        blocks.append(f"{name}: {earned} of {work.points[name]}\n{said}")
    return "\n\n".join(blocks) + "\n"


def in_brief(marked: Marked, work: Coursework) -> str:
    """For a gradebook's comment, which is shown as HTML: so it has none of the student's text."""
    lost = [f"{n} {x}/{work.points[n]}" for n, x in marked.earned.items() if x < work.points[n]]
    return f"Short of full marks: {', '.join(lost)}." if lost else "Full marks."


def _is_passed(marked: Marked, name: str, work: Coursework) -> bool:
    if name in marked.judgements:
        return marked.judgements[name].state == "passed"
    return marked.earned[name] == work.points[name]


def _said(marked: Marked, name: str, work: Coursework) -> str:
    if name in (RUNS, RANKINGS):
        column = "runs of 6" if name == RUNS else "right rankings of 3"
        return f"{column}: {marked.written.get(column) or 0}. {OWN_CODE}"
    judgement, problem = marked.judgements[name], work.items[name].work
    lines = [feedback(judgement, work)]
    if isinstance(problem, Problem) and judgement.state == "failed":
        met = STAGES[: judgement.met]
        lines += [f"met: {', '.join(met)}"] * bool(met)
    if isinstance(problem, Problem) and (costs := getattr(judgement, "costs", None)):
        lines.append("; ".join(costs.against(problem.budget)))
    return "\n".join(lines)
