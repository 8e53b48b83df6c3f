"""A picture of a whole job: the records that it really emits on the executor, stage by stage."""

import io
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from cooccur.clustercheck.compare import Habits, unmatched
from cooccur.corpus.inputs import names
from cooccur.corpus.reader import Corpus
from cooccur.errors import CooccurError
from cooccur.mapreduce.arguments import job_arguments
from cooccur.mapreduce.plan import Plan, steps
from cooccur.mapreduce.program import Program
from cooccur.mapreduce.trace import Record, Round, Row, described, label
from cooccur.mapreduce.way import Way
from cooccur.report.style import GREY, ORANGE, PALETTE
from cooccur.runners.any_job import AnyJob
from cooccur.runners.rehearsal import Rehearsal
from cooccur.runners.session import Session, session
from cooccur.runners.settings import Settings
from cooccur.workbook.function_job import Function, job_of
from cooccur.workbook.html import Picture, card, chip, table, tint

MAX_BYTES, MAX_STEPS = 2**16, 100
RECORDS_SHOWN, CHARACTERS_SHOWN, ROUNDS_SHOWN = 40, 200, 12
LONG_KEY = 10  # characters
COMBINERS_LAW = "A combiner may never run, so it must make no difference."

Place = tuple[str, int, int]  # a stage, a task, and a record of that task


def show_flow(
    splits: Any,
    mapper: Any,
    reducer: Function | None = None,
    combiner: Function | bool | None = None,
    reducers: int = 2,
    ordered: bool = False,
    *,
    mappers: int = 2,
    args: str | Sequence[object] = (),
    way: str | None = None,
) -> Picture:
    """Run a tiny job, and draw each step. A record has its reducer's colour.

    show_flow(JOB, INPUT) draws an mrjob class or file. INPUT is a list of splits, each a list of
    lines; or files, which are cut among `mappers`. `args` is the job's own command line, and
    combiner=False leaves its combiner out. `way` replays a run that `cooccur.check` found.

    show_flow(splits, mapper, reducer, combiner) draws plain functions. With `ordered`, keys are
    pairs, partitioned by their first half, and the reducer gets a whole task.
    """
    if _is_a_job(splits):
        splits, mapper = mapper, splits
    if _is_a_job(mapper) and reducer is not None:
        raise CooccurError("A job's options go by name: write `args=` before them.")
    is_cut = isinstance(splits, list | tuple) and all(isinstance(s, list | tuple) for s in splits)
    settings = Settings("inline", None, 1 if is_cut else mappers, reducers, combiner is not False)
    if way:
        settings = Settings("inline", way=Way.named(way))

    def rounds(settings: Settings) -> list[Round]:
        with session(settings, Rehearsal) as opened:
            site = opened.site
            assert isinstance(site, Rehearsal)
            site.most_steps = MAX_STEPS
            jobs: list[Any] = []
            try:
                if _is_a_job(mapper):
                    words = job_arguments(args, {})
                    _run_job(opened, mapper, _files(opened, splits, is_cut), words, jobs)
                else:
                    functions = mapper, reducer, combiner if callable(combiner) else None
                    _run_functions(opened, job_of(*functions, ordered), splits, jobs)
            except CooccurError as error:
                if not (site.steps and site.steps[-1][2].error() is error):
                    raise
            return [described(job, *step) for job, step in zip(jobs, site.steps, strict=False)]

    found = rounds(settings)
    if way or not any("combine" in each.map_side for each in found):
        return picture(found)
    with suppress(CooccurError):
        without = partial(rounds, replace(settings, combiner=False))
        return picture(found, *_blame_the_combiner(found, without))
    return picture(found)


def _blame_the_combiner(
    found: list[Round], without: Callable[[], list[Round]]
) -> tuple[str, list[Any]]:
    """What to say if the job ends otherwise without it, and the rows that then do not come out."""

    def rows(rounds: list[Round]) -> list[Any]:
        tasks = [*rounds[-1].stages().values()][-1]
        return [(record.key, record.value) for task in tasks for record in task or []]

    plain = without()
    if bool(found[-1].error) != bool(plain[-1].error):
        ending = "runs to its end" if found[-1].error else "fails"
        return f"Without the combiner, this job {ending}. {COMBINERS_LAW}", []
    habits = Habits(rounds=True, joins=True, fixed=(False, False))
    wrong, right = unmatched(rows(found), rows(plain), habits)
    if found[-1].error or not (wrong or right) or rows(plain) != rows(without()):  # or random
        return "", []
    instead = "; ".join(label(key, value, False) for key, value in right[:5]) or "no such row"
    return f"The combiner changes the answer. Without it: {instead}. {COMBINERS_LAW}", wrong


def _is_a_job(thing: Any) -> bool:
    is_path = isinstance(thing, str | os.PathLike) and str(thing).endswith(".py")
    return is_path or hasattr(thing, "make_runner")


def _files(opened: Session, given: Any, is_cut: bool) -> list[str]:
    if is_cut:
        given = opened.write(("", ["".join(f"{x}\n" for x in s).encode()]) for s in given).place
    if (size := Corpus(given, as_is=True, as_bytes=True).size) > MAX_BYTES:
        raise CooccurError(f"{size:,} bytes are too many to draw: give a few lines of them.")
    return names(given)


def _run_job(opened: Session, job: Any, files: list[str], args: list[str], jobs: list[Any]) -> None:
    program = AnyJob(opened)
    try:
        program.run(job, files, args, io.BytesIO())
    finally:
        jobs += program.job_of_each_step()


def _run_functions(opened: Session, kind: Any, splits: Any, jobs: list[Any]) -> None:
    jobs.append(job := kind([]))
    splits = [[split] if isinstance(split, str) else split for split in splits]  # one document
    write = job.input_protocol().write
    data = opened.write(("", [write(None, item) + b"\n" for item in split]) for split in splits)
    opened.run(Plan(Program("", kind.__name__, [], ready=kind), steps(job)), [data])


def picture(rounds: Sequence[Round], warning: str = "", wrong: Sequence[Any] = ()) -> Picture:
    """wrong: rows of the last step to ring"""
    if not rounds:
        return Picture("", "")
    shown, (stage, tasks) = rounds[:ROUNDS_SHOWN], [*rounds[-1].stages().items()][-1]
    places = [
        (stage, number, place)
        for number, task in enumerate(tasks)
        for place, record in enumerate(task or [])
        if (record.key, record.value) in wrong
    ]
    more = [f"… and {len(rounds) - len(shown)} more steps"] * (len(rounds) > len(shown))
    html = "".join([*(drawn(x, places * (x is rounds[-1])) for x in shown), *more])
    lines = [line for each in shown for line in each.lines(places * (each is rounds[-1]))] + more
    if warning:
        return Picture(html + card(ORANGE, escape(warning)), "\n".join([*lines, warning]))
    return Picture(html, "\n".join(lines))


def drawn(step: Round, marked: Sequence[Place] = ()) -> str:
    heading = f"margin-top:14px;font-size:1.2em;font-weight:bold;border-bottom:2px solid {GREY}"
    html = f'<div style="{heading}">{escape(step.title)}</div>' if step.title else ""
    telling = _telling_parts(step.map_side["map"])
    html += _side("map task", step.map_side, marked, telling)
    if step.reduce_side:
        shuffle = f"↓ <b>the shuffle:</b> {step.crosses()}"
        html += f'<div style="padding:4px 10px;{tint(GREY, 0.18)}">{shuffle}</div>'
        html += _side("reduce task", step.reduce_side, marked, telling)
    if step.error:
        code = "font-family:monospace;font-size:13px;white-space:pre-wrap"
        html += card(ORANGE, f'<span style="{code}">{escape(step.error)}</span>')
    return html


def _telling_parts(mapped: Row) -> dict[str, slice]:
    """Long keys of one width, such as padded numbers, differ in only a few characters."""
    texts = [record.text for task in mapped for record in task or []]
    keys = sorted({text.partition(" → ")[0] for text in texts if " → " in text})
    if len(keys) < 3 or len(set(map(len, keys))) > 1 or len(keys[0]) < LONG_KEY:
        return {}
    differing = [n for n, column in enumerate(zip(*keys, strict=True)) if len(set(column)) > 1]
    return dict.fromkeys(keys, slice(differing[0], differing[-1] + 1))


def _side(
    kind: str, stages: dict[str, Row], marked: Sequence[Place], telling: dict[str, slice]
) -> str:
    def cell(stage: str, number: int, records: list[Record] | None) -> str:
        if records is None:
            return "not run"
        chips = [
            _chip(record, (stage, number, place) in marked, telling)
            for place, record in enumerate(records[:RECORDS_SHOWN])
        ]
        if len(records) > RECORDS_SHOWN:
            chips.append(f" and {len(records) - RECORDS_SHOWN:,} more")
        return "".join(chips) or "nothing"

    header = ["", *(f"<b>{kind} {n}</b>" for n in range(len(next(iter(stages.values())))))]
    rows = [
        [f"<b>{stage}</b>", *(cell(stage, *task) for task in enumerate(row))]
        for stage, row in stages.items()
    ]
    return table([header, *rows], equal_columns=True)


def _chip(record: Record, is_marked: bool, telling: dict[str, slice]) -> str:
    text = record.text[:CHARACTERS_SHOWN] + "…" * (len(record.text) > CHARACTERS_SHOWN)
    colour = GREY if record.reducer is None else PALETTE[record.reducer % 7]
    html = chip(text, colour, telling=telling.get(text.partition(" → ")[0]))
    ring = "display:inline-block;border:2px solid currentColor;border-radius:6px;font-weight:bold"
    return f'<span style="{ring}">{html}</span>' if is_marked else html
