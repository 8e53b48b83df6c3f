"""A job's costs beside its budget, and where they arose."""

import io
import operator
import random
from collections.abc import Sequence
from contextlib import ExitStack
from html import escape
from typing import Any

from cooccur.checks.outside import budget
from cooccur.checks.problem import MEASURED, REDUCERS, SPLITS, Costs, Problem
from cooccur.corpus.inputs import Inputs, names
from cooccur.corpus.reader import Corpus
from cooccur.errors import CooccurError
from cooccur.mapreduce.arguments import job_arguments
from cooccur.mapreduce.loads import Load, load
from cooccur.report.style import BLUE, GREY, ORANGE
from cooccur.runners.any_job import AnyJob
from cooccur.runners.rehearsal import Rehearsal
from cooccur.runners.session import session
from cooccur.runners.settings import Settings
from cooccur.workbook.flow import MAX_STEPS
from cooccur.workbook.html import Picture, table, tint

MEASURES = ["records shuffled", "records to the busiest reducer", "items held in memory"]
WIDTH = 260  # pixels, of the longest bar
STEPS_SHOWN = 12
MAX_BYTES = 2**22


def show_reducers(job: Any, inputs: Inputs, args: str | Sequence[object] = ()) -> Picture:
    """Run a job with eight reducers, and draw what each is given in its most crowded step."""
    if (size := Corpus(inputs, as_is=True, as_bytes=True).size) > MAX_BYTES:
        raise CooccurError(f"{size:,} bytes are too many to trace: give up to 4 MiB of them.")
    with session(Settings("inline", way=MEASURED)) as opened, ExitStack() as after:
        after.callback(random.setstate, random.getstate())  # each task is seeded
        site, program = opened.site, AnyJob(opened)
        assert isinstance(site, Rehearsal)
        site.careful, site.most_steps = False, MAX_STEPS
        program.run(job, names(inputs), job_arguments(args, {}), io.BytesIO())
        ran = zip(program.job_of_each_step(), site.steps, strict=False)
        loads = [load(each, step, finished) for each, (step, _, finished) in ran]
    if not any(each.shuffled for each in loads):
        return Picture("Nothing is shuffled.", "Nothing is shuffled.")
    return reducers(max(loads, key=lambda each: each.busiest))


def beside_the_budget(problem: Problem, costs: Costs) -> Picture:
    rows = [["", "<b>yours</b>", "<b>budget</b>", "<b>best we know</b>" * bool(problem.best), ""]]
    bests = problem.best or (0, 0, 0)
    lines, passes = [], all(map(operator.le, costs, problem.budget))
    for name, yours, most, best in zip(MEASURES, costs, problem.budget, bests, strict=True):
        remark = "✗ over" if yours > most else "★ a new best" if passes and yours < best else ""
        rows.append(
            [name, f"<b>{yours:,}</b>", f"{most:,}", f"{best:,}" * bool(problem.best), remark]
        )
        known = f"; best we know {best:,}" * bool(problem.best)
        lines.append(f"{name}: {yours:,} (budget {most:,}{known})")
    how = f"<small>Counted with {SPLITS} map tasks for each file, and {REDUCERS} reducers.</small>"
    return Picture(table(rows) + f"<div>{how}</div>", "\n".join(lines))


def why(cause: str, loads: Sequence[Load], most: Costs) -> str:
    if cause in (budget.ONE_KEY, budget.CROWDED):
        return reducers(max(loads, key=lambda each: each.busiest), most.busiest).html
    if cause == budget.TOO_MUCH_SHUFFLED:
        steps = [(f"step {n}", x.shuffled, 0, "") for n, x in enumerate(loads, 1) if x.shares]
        total = [("all steps", budget.costs_of(loads).shuffled, 0, "")] * (len(steps) > 1)
        return _bars("Records shuffled", steps[:STEPS_SHOWN] + total, most.shuffled)
    if cause == budget.TOO_MUCH_HELD:
        tasks = [
            (f"step {number}, {side}", held, 0, "")
            for number, each in enumerate(loads[:STEPS_SHOWN], 1)
            for side, held in each.held.items()
        ]
        worst = max(loads, key=lambda each: max(each.held.values()))
        keys = reducers(worst).html * (worst.held["reduce"] > most.held)
        return _bars("The most items that one task holds", tasks, most.held) + keys
    return ""


def reducers(step: Load, most: int | None = None) -> Picture:
    rows = [
        (f"reducer {number}", each.records, each.of_hottest, each.hottest[:40])
        for number, each in enumerate(step.shares[: 4 * REDUCERS])
    ]
    title = "Records given to each reducer. The orange part is its largest key"
    return Picture(_bars(title, rows, most), " | ".join(f"{row[1]:,}" for row in rows))


def _bars(title: str, rows: list[tuple[str, int, int, str]], most: int | None) -> str:
    """Each row is a label, a total, and a part of that total with its name."""
    scale = WIDTH / max(1, most or 0, *(row[1] for row in rows))

    def bar(size: int, colour: str) -> str:
        style = f"display:inline-block;height:11px;width:{size * scale:.0f}px;{tint(colour, 0.9)}"
        return f'<span style="{style}"></span>'

    cells = [
        [
            label,
            f"{bar(part, ORANGE)}{bar(total - part, BLUE)} {total:,}",
            f"<code>{escape(name)}</code> has {part:,}" if part else "",
        ]
        for label, total, part, name in rows
    ]
    if most is not None:
        cells.append(["<b>budget</b>", f"{bar(most, GREY)} {most:,}", ""])
    return f'<div style="margin-top:8px"><b>{title}</b></div>{table(cells)}'
