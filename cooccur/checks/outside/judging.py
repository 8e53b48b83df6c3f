"""Three questions in turn: is the output right, is it so on any cluster, and what did it cost?"""

import ast
import re
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from random import Random

from cooccur.checks.definition import Judgement
from cooccur.checks.outside import budget, rows
from cooccur.checks.outside.cases import Case
from cooccur.checks.problem import REDUCERS, SPLITS, Costs, Problem, shown
from cooccur.clustercheck.findings import Finding
from cooccur.clustercheck.sample import Line
from cooccur.clustercheck.search import is_late
from cooccur.clustercheck.shrink import shrunk
from cooccur.errors import CooccurError
from cooccur.files import scratch
from cooccur.mapreduce.loads import Load
from cooccur.mapreduce.trace import Round
from cooccur.mapreduce.way import PLAIN, Way
from cooccur.mapreduce.workers import Workers

SMALL_SIZES = [8, 20, 60]
MEASURED = Way(splits=SPLITS, reducers=REDUCERS, order="shuffled", only=("splits", 1))
SEVERAL_REDUCERS = Way(reducers=3)
SECONDS_TO_SHRINK = 4

BORROWS = "Your job imports the package's own answer. Write the job yourself, with mrjob alone."
FAILS = "Your job stops with an error."
ENDLESS = "Your job does not seem to finish. Look for a loop that never moves towards its end."
ONLY_ON_A_CLUSTER = "With several map tasks and reducers, the output is wrong."
PRINTS = " The answer is what the last job yields, and not what the program prints."


@dataclass(frozen=True)
class Verdict(Judgement):
    met: int = 0  # how many of the three
    rounds: list[Round] = field(default_factory=list)  # of the run on `case`
    finding: Finding | None = None
    loads: list[Load] = field(default_factory=list)  # of the run that was measured

    @property
    def costs(self) -> Costs | None:
        return budget.costs_of(self.loads) if self.loads else None


def judge(problem: Problem, source: str) -> Verdict:
    code = _code(source)
    is_untouched = code in ("", "...", _code(problem.starter))
    if is_untouched and not (problem.is_to_mend and len(code) > 3):
        return Verdict("not attempted")
    if re.search(r"cooccur(\.| import .*)(exercises|jobs|checks)", code):
        return Verdict("failed", BORROWS, cause=BORROWS)
    # The same hashes each time, so that a check repeats.
    workers = Workers(PYTHONHASHSEED="0", OPENBLAS_NUM_THREADS="1")
    with scratch() as folder, closing(workers):
        folder = folder.resolve()
        (job := folder / "job" / "job.py").parent.mkdir()
        job.write_bytes(source.encode())
        inputs = [problem.example, *(problem.inputs(Random(n), n) for n in SMALL_SIZES)]
        cases = [
            Case(problem, given, job, folder / str(number), workers)
            for number, given in enumerate([*inputs, problem.measured_input()])
        ]
        verdict = _judged(problem, cases)
    return replace(verdict, state="not attempted") if is_untouched else verdict


def _code(source: str) -> str:
    """Without its comments and layout."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return ast.unparse(ast.parse(source))
    return source


def _judged(problem: Problem, cases: list[Case]) -> Verdict:
    *small, large = cases
    for case in small:
        if case.fault(case.lines, case.trials.one(case.lines, PLAIN)):
            return _wrong(case, PLAIN, cases)
    measured = large.trials.one(large.lines, MEASURED, metered=True)
    is_wrong = large.fault(large.lines, measured)
    if is_wrong and (
        is_late(measured) or large.fault(large.lines, large.trials.one(large.lines, PLAIN))
    ):
        return _wrong(large, MEASURED if is_late(measured) else PLAIN, cases)
    if finding := small[-1].cluster_fault() or (is_wrong and large.cluster_fault()):
        return _unsafe(finding)
    for case, way in [(small[-1], SEVERAL_REDUCERS)] * problem.in_order:
        if case.fault(case.lines, case.trials.one(case.lines, way)):
            return _wrong(case, way, cases)
    if is_wrong:
        return _wrong(large, MEASURED, cases)
    if over := budget.broken(measured.loads, problem.budget, len(large.lines)):
        said = f"The output is right, and safe on a cluster, but it would not scale. {over[1]}"
        return Verdict("failed", said, cause=over[0], met=2, loads=measured.loads)
    return Verdict("passed", met=3, loads=measured.loads)


def _unsafe(finding: Finding) -> Verdict:
    usual, wrong = ("\n".join(run.output) or run.error for run in [*finding.runs * 2][:2])
    return Verdict(
        "failed",
        f"The output is right on one machine, but `cooccur check` finds a fault. {finding.message}"
        f" {finding.cure}",
        case="\n".join(line.text for line in finding.input[:12]),
        expected=usual,
        got=wrong,
        cause=f"On a cluster: {finding.kind}",
        met=1,
        finding=finding,
    )


def _wrong(case: Case, way: Way, cases: list[Case]) -> Verdict:
    """On the fewest of this case's lines that show it."""
    first = case.trials.one(case.lines, way, **{"metered": True} if way is MEASURED else {})
    if is_late(first):
        return Verdict("failed", ENDLESS, frames=str(first.error), cause=ENDLESS)
    if first.error and not first.stages:  # it never got as far as the input
        return Verdict("failed", FAILS, frames=str(first.error), cause=FAILS)
    lines = _smallest(case, way, (case.fault(case.lines, first) or [""])[0])
    tried = case.trials.one(lines, way, drawn=len(lines) <= 12)
    kind, seen = case.fault(lines, tried) or ("", "Its output differs from one run to the next.")
    in_order = case.problem.in_order
    verdict = Verdict(
        "failed",
        case=shown(case.given(lines)),
        expected=rows.listed(case.expected(lines), in_order),
        rounds=tried.rounds,
        met=int(way is not PLAIN),
    )
    if tried.error:
        return replace(verdict, explanation=FAILS, frames=seen, cause=FAILS)
    cause = ONLY_ON_A_CLUSTER if way is not PLAIN else ""
    cause = cause or (_mistake(cases, case, lines) if kind == "rows" else "")
    with suppress(UnicodeError):
        printed = [(None, x) for x in tried.printed.decode().splitlines()]
        seen += PRINTS * (kind == "rows" and rows.agree(case.expected(lines), rows.tidied(printed)))
    got = rows.listed(rows.tidied(tried.rows), in_order)
    verdict = replace(verdict, explanation=f"{cause} {seen}".strip(), cause=cause, got=got)
    if cause or kind != "rows":
        return verdict
    with suppress(CooccurError):
        if finding := cases[-2].cluster_fault():
            return replace(verdict, finding=finding, cause=f"On a cluster: {finding.kind}")
    return verdict


def _smallest(case: Case, way: Way, kind: str) -> list[Line]:
    deadline = time.monotonic() + SECONDS_TO_SHRINK

    def first_that_shows(candidates: Iterable[list[Line]]) -> list[Line] | None:
        for lines in filter(case.allows, candidates):
            if time.monotonic() > deadline:
                raise TimeoutError
            if (case.fault(lines, case.trials.one(lines, way)) or [None])[0] == kind:
                return lines
        return None

    return shrunk(case.lines, first_that_shows, [])[0]


def _mistake(cases: list[Case], failing: Case, lines: list[Line]) -> str:
    """One is named only if it accounts for every row, on every input, the large one too."""
    trials = [(failing, lines), *((case, case.lines) for case in cases)]
    for explanation, function in failing.problem.mistakes.items():
        with suppress(Exception):  # a mistaken function may fail where the job does not
            if all(
                rows.agree(
                    rows.tidied(function(case.given(some))),
                    rows.tidied(case.trials.one(some, PLAIN).rows),
                )
                for case, some in trials
            ):
                return explanation
    return ""
