"""Three questions in turn: is the output right, is it so on any cluster, and what did it cost?"""

import ast
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random

from cooccur.checks.definition import Judgement
from cooccur.checks.outside import budget, rows
from cooccur.checks.outside.cases import Case, cases_of
from cooccur.checks.problem import MEASURED, Costs, Problem, shown
from cooccur.clustercheck.findings import FAULTS, Finding
from cooccur.clustercheck.sample import Line, size_of
from cooccur.clustercheck.search import is_late
from cooccur.clustercheck.shrink import shrunk
from cooccur.clustercheck.trial import Tried
from cooccur.confinement import Custody
from cooccur.errors import CooccurError
from cooccur.mapreduce.loads import Load
from cooccur.mapreduce.plan import PRINTED
from cooccur.mapreduce.trace import Round
from cooccur.mapreduce.way import PLAIN, Way

SMALL_SIZES = [8, 20, 60]
SEVERAL_REDUCERS = Way(reducers=3)
SECONDS_TO_SHRINK = 4
SECONDS_TO_MEASURE = 40.0  # of the processor's time

BORROWS = "Your job imports the package's own answer. Write the job yourself, with mrjob alone."
FAILS = "Your job stops with an error."
TOO_SLOW = (
    "Your job was stopped after {:g} seconds, on {:,} lines. Either it has a loop that never ends,"
    " or it does far more work than the budget allows."
)
ONLY_ON_A_CLUSTER = "The output is right with one task of each kind, but not with several."
# A job that is right only in one of these ways, which no cluster has, has that fault.
LENIENT = {
    Way(lists=True): "A key's values are a stream, which can be read only once. Your job would be"
    " right if they were a list.",
    Way(quiet=True): "Whatever a task prints becomes a record. Without those lines, your job is"
    " right: print to `sys.stderr`, or use a counter.",
}
HIDDEN = [
    "Your job is right on the inputs that you have, but wrong on a hidden one. Read the statement"
    " again for a case that it does not handle.",
    "On a hidden input, your job is right with one task of each kind, but not with several.",
]
IN_THE_DRIVER = (
    "The output is right, but your driver itself reads {:,} bytes of data, and the input has {:,}."
    " A driver runs on one machine, so it may read only counters, or a few rows."
)
AS_TEXT = (
    " `{}` gets an earlier job's records as lines of text. To get their keys and values, set"
    " `INPUT_PROTOCOL = JSONProtocol` in it."
)
TASKS_PRINT = " Your tasks print, and each line that they print becomes a record."
PRINTS = " The answer is what the last job yields, and not what the program prints."


@dataclass(frozen=True)
class Verdict(Judgement):
    rounds: list[Round] = field(default_factory=list)  # of the run on `case`
    finding: Finding | None = None
    options: str = ""  # that the job had when that was found
    loads: list[Load] = field(default_factory=list)  # of the run that was measured

    @property
    def costs(self) -> Costs | None:
        return budget.costs_of(self.loads) if self.loads else None


def judge(problem: Problem, source: str, custody: Custody | None = None) -> Verdict:
    code = _code(source)
    is_untouched = code in ("", "...", _code(problem.starter))
    if is_untouched and (custody or not (problem.is_to_mend and len(code) > 3)):
        return Verdict("not attempted")
    if re.search(r"cooccur(\.| import .*)(exercises|jobs|checks)", code):
        return Verdict("failed", BORROWS, cause=BORROWS)
    inputs = [problem.example, *(problem.inputs(Random(n), n) for n in SMALL_SIZES)]
    with cases_of(problem, [*inputs, problem.measured_input()], source, custody) as cases:
        verdict = _judged(problem, cases)
    if is_untouched:
        return replace(verdict, state="not attempted")
    # Only now, and in other processes, so that the job can smuggle nothing into what is shown.
    met = _met_on_hidden_inputs(problem, source, custody) if verdict.met and problem.hidden else 3
    if met < verdict.met:
        return Verdict("failed", HIDDEN[met], cause=HIDDEN[met], met=met, loads=verdict.loads)
    return verdict


def _met_on_hidden_inputs(problem: Problem, source: str, custody: Custody | None) -> int:
    with suppress(CooccurError), cases_of(problem, problem.hidden, source, custody) as cases:
        for met, way in enumerate([PLAIN, MEASURED]):
            for case in cases:
                case.trials.seconds_a_run = SECONDS_TO_MEASURE
                if case.is_wrong(way):
                    return met
        return 3
    return 0


def _code(source: str) -> str:
    """Without its comments and layout."""
    with suppress(SyntaxError, ValueError, RecursionError):
        return ast.unparse(ast.parse(source))
    return source


def _judged(problem: Problem, cases: list[Case]) -> Verdict:
    *small, large = cases
    for case in small:
        if case.is_wrong(PLAIN):
            return _wrong(case, PLAIN, cases)
    large.trials.seconds_a_run = SECONDS_TO_MEASURE
    measured = large.trials.one(large.lines, MEASURED, metered=True)
    is_wrong = large.fault(large.lines, measured)
    if is_wrong and (is_late(measured) or large.is_wrong(PLAIN)):
        return _wrong(large, MEASURED if is_late(measured) else PLAIN, cases)
    for case in [small[-1], large] if is_wrong else small[-1:]:
        if finding := case.cluster_fault():
            return _unsafe(case, finding)
    if problem.in_order and small[-1].is_wrong(SEVERAL_REDUCERS):
        return _wrong(small[-1], SEVERAL_REDUCERS, cases)
    if is_wrong:
        return _wrong(large, MEASURED, cases)
    over = budget.broken(measured.loads, problem.budget, len(large.lines))
    if 4 * measured.driver_read > size_of(large.lines) and (
        not over or over[0] == budget.NOT_SHARED
    ):
        said = IN_THE_DRIVER.format(measured.driver_read, size_of(large.lines))
        return Verdict("failed", said, cause="The driver does the work", met=1)
    if over:
        said = f"The output is right, and safe on a cluster, but it would not scale. {over[1]}"
        return Verdict("failed", said, cause=over[0], met=2, loads=measured.loads)
    return Verdict("passed", met=3, loads=measured.loads)


def _unsafe(case: Case, finding: Finding) -> Verdict:
    outputs = [run.error or "\n".join(run.output) or "no rows" for run in finding.runs]
    return Verdict(
        "failed",
        f"The output is right on one machine, but `cooccur check` finds a fault. {finding.message}"
        f" {finding.cure}",
        case=shown(case.given(finding.input)),
        expected="".join(outputs[:-1]),
        got="".join(outputs[-1:]),
        cause=f"On a cluster: {finding.kind}",
        met=1,
        finding=finding,
        options=case.options,
    )


def _wrong(case: Case, way: Way, cases: list[Case]) -> Verdict:
    """On the fewest of this case's lines that show it."""
    first = case.trials.one(case.lines, way, **{"metered": True} if way is MEASURED else {})
    if is_late(first):
        where = "\n".join(str(first.error).splitlines()[1:])
        said = TOO_SLOW.format(case.trials.seconds_a_run, len(case.lines))
        return Verdict("failed", said, frames=where, cause="It was stopped, unfinished")
    if first.error and (not first.stages or "may never end" in str(first.error)):  # on any input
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
    cause = _leniency(cases, case, lines) if way is PLAIN else ""
    as_text = "".join(map(AS_TEXT.format, tried.read_as_text[:1]))
    if tried.error:
        return replace(
            verdict,
            explanation=f"{FAILS} {cause}".strip() + as_text,
            frames=seen,
            cause=cause or FAILS,
        )
    if way is PLAIN:
        cause = cause or (_mistake(cases, case, lines) if kind == "rows" else "")
        seen += TASKS_PRINT * bool(tried.counters[PRINTED] and not cause)
    else:
        cause, seen = ONLY_ON_A_CLUSTER, f"{seen} {_circumstances(case, lines, way, tried)}"
    with suppress(UnicodeError):
        printed = [(None, "\t".join(x.split(None, 1))) for x in tried.printed.decode().splitlines()]
        seen += PRINTS * (kind == "rows" and rows.agree(case.expected(lines), rows.tidied(printed)))
    got = rows.listed(rows.tidied(tried.rows), in_order)
    verdict = replace(verdict, explanation=f"{cause} {seen}{as_text}".strip(), cause=cause, got=got)
    if cause or kind != "rows":
        return verdict
    with suppress(CooccurError):
        if finding := cases[-2].cluster_fault():
            return replace(
                verdict,
                finding=finding,
                options=cases[-2].options,
                cause=f"On a cluster: {finding.kind}",
            )
    return verdict


def _circumstances(case: Case, lines: list[Line], way: Way, tried: Tried) -> str:
    said = f"That run had {tried.counters['reduce tasks']} reduce tasks."
    if not case.fault(lines, case.trials.one(lines, replace(way, combiner="never"))):
        is_sorted = "SORT_VALUES" in case.trials.subject.source
        why = FAULTS["sorted values and a combiner"] * is_sorted
        said = " ".join(["Without the combiner, it is right.", *why])
    return said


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


def _leniency(cases: list[Case], failing: Case, lines: list[Line]) -> str:
    trials = [(failing, lines), *((case, case.lines) for case in cases[:-1])]
    for way, explanation in LENIENT.items():
        if not any(case.fault(some, case.trials.one(some, way)) for case, some in trials):
            return explanation
    return ""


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
                return f"Your job's mistake: {explanation[0].lower()}{explanation[1:]}"
    return ""
