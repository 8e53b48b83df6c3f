"""From a fault's two runs to its name. Only what the runs show is asserted."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from cooccur.clustercheck import compare
from cooccur.clustercheck.findings import FAULTS, Finding, Shown, freedom_of
from cooccur.clustercheck.trial import Tried
from cooccur.errors import CooccurError
from cooccur.mapreduce.plan import PRINTED
from cooccur.mapreduce.trace import Record, Round
from cooccur.mapreduce.way import Way

Mark = tuple[int, str, int, int]

KINDS = {
    "order": "value order",
    "combiner": "combiner",
    "reducers": "reducer state",
    "splits": "mapper state",
    "retry": "side effect",
    "hashes": "string hashes",
    "files": "files",
    "main": "print",
    "quiet": "print",
    "shared": "shared state",
    "alike": "random in each task",
}
# What an error's own explanation says, for a job that fails in every way.
FAILURES = {
    "missing run": r"never starts its job",
    "endless": r"still running after",
    "memory": r"MemoryError|lack of memory",
    "files": r"only the files that its job declares|the file's name on the cluster",
}
OURS = ("cloudpickle", "psutil", "regex")  # which a run imports, whatever its job
CHOOSES = re.compile(r"\b(max|min|sorted|sort|nlargest|nsmallest|most_common)\(|\bif .*[<>]")


def fault(
    freedom: str,
    ways: Sequence[Way],
    runs: Sequence[Tried],
    habits: compare.Habits,
    source: str,
    step: int,
) -> Finding:
    usual, wrong = runs[0], runs[-1]
    marks = first_difference(usual.rounds, wrong.rounds)
    if not freedom:
        named = (kind for kind, text in FAILURES.items() if re.search(text, str(wrong.error)))
        kind, what = next(named, "crash"), "It fails even with one mapper and one reducer."
    else:
        kind = _refined(KINDS[freedom], ways[-1], usual, wrong, source)
        happens = "It fails" if wrong.error else "The answer changes"
        what = f"{happens} when {freedom_of(ways[-1], freedom)}."
        if names := sorted({name for *_, own in usual.changed for name in own}):
            what += f" Its tasks leave something in {', '.join(f'`{name}`' for name in names)}."
    places = [mark[0] % max(wrong.steps, 1) + 1 for mark in marks if mark]
    step = step or wrong.failed_step or min(places, default=max(wrong.steps, 1))
    rows = ([], []) if wrong.error else compare.unmatched(usual.rows, wrong.rows, habits)
    shown = [
        Shown(
            way,
            tried.rounds,
            _output(tried, differing, usual.rows == wrong.rows),
            str(tried.error or ""),
            mark,
        )
        for way, tried, differing, mark in zip(ways, runs, rows, marks, strict=False)
    ]
    rule, cure = FAULTS[kind]
    return Finding(kind, step, False, f"{what} {rule}", freedom, cure, runs=shown)


def _output(tried: Tried, differing: list[Any], only_printing_differs: bool) -> list[str]:
    if only_printing_differs and not tried.error:
        return tried.printed.decode(errors="replace").splitlines()
    rows = differing + [row for row in tried.rows if row not in differing]
    return [repr(value) if key is None else f"{key!r} → {value!r}" for key, value in rows]


def _refined(kind: str, way: Way, usual: Tried, wrong: Tried, source: str) -> str:
    if kind == "print" and wrong.error and not wrong.counters[PRINTED]:
        return "crash"
    if kind == "shared state" and not any(names for *_, names in usual.changed):
        return "files"
    if way.combiner == "anyway":
        return "combiner without a reducer"
    is_combined = any("combine" in each.map_side for each in wrong.rounds)
    if "SORT_VALUES" in source and any(map(_is_unsorted, wrong.rounds)):
        return "sorted values and a combiner"
    if kind in ("combiner", "reducer state") and any(
        map(_changes_keys, usual.rounds + wrong.rounds)
    ):
        return "combiner keys"
    if kind == "mapper state" and is_combined and not _maps_differ(usual, wrong):
        return "combiner"
    if (
        kind == "value order"
        and not wrong.error
        and CHOOSES.search(source)
        and _has_a_tie(usual, wrong, source)
    ):
        return "tie"
    return kind


def _records(step: Round, stage: str) -> Iterator[Record]:
    return (record for task in step.stages().get(stage, []) for record in task or [])


def _changes_keys(step: Round) -> bool:
    mapped, combined = (Counter(repr(r.key) for r in _records(step, s)) for s in ("map", "combine"))
    return bool(combined.keys() - mapped.keys())


def _is_unsorted(step: Round) -> bool:
    groups = (list(map(str, record.value)) for record in _records(step, "sort"))
    return "combine" in step.map_side and any(values != sorted(values) for values in groups)


def _maps_differ(usual: Tried, wrong: Tried) -> bool:
    mark = first_difference(usual.rounds, wrong.rounds)
    return any(each and each[1] == "map" for each in mark)


def _has_a_tie(usual: Tried, wrong: Tried, source: str) -> bool:
    """The answers' numbers are alike, and are counts, or are shared by two values that differ."""

    def numbers(value: object) -> list[float]:
        if isinstance(value, dict | list | tuple):
            items = value.values() if isinstance(value, dict) else value
            return [x for item in items for x in numbers(item)]
        return [value] if isinstance(value, int | float) else []

    groups = [record.value for step in usual.rounds for record in _records(step, "sort")]
    pairs = (pair for values in groups for pair in combinations(values[:20], 2))
    ours, theirs = set(numbers(usual.rows)), set(numbers(wrong.rows))
    if "most_common" in source and ours and ours == theirs:
        return True
    is_shared = any(a != b and {*numbers(a)} & {*numbers(b)} for a, b in pairs)
    return is_shared and (bool(ours & theirs) or not ours)


def first_difference(usual: Sequence[Round], wrong: Sequence[Round]) -> list[Mark | None]:
    """In each run, the first record that the other lacks at the same stage, in whichever task."""
    for number, both in enumerate(zip(usual, wrong, strict=False)):
        for stage in (name for name in both[0].stages() if name in both[1].stages()):
            counts = [Counter(repr(r[2:]) for r in _records(step, stage)) for step in both]
            is_combined = any("combine" in step.map_side for step in both)
            is_regrouped = is_combined and stage in ("combine", "partition", "sort")
            if is_regrouped and both[0].crossing != both[1].crossing:
                continue  # as it would be with a right combiner too
            if counts[0] != counts[1]:
                extras = counts[0] - counts[1], counts[1] - counts[0]
                return [_place(number, stage, *each) for each in zip(both, extras, strict=True)]
    return [None, None]


def _place(number: int, stage: str, step: Round, extra: Counter[str]) -> Mark | None:
    for task, records in enumerate(step.stages()[stage]):
        for place, record in enumerate(records or []):
            if extra[repr(record[2:])]:
                return number, stage, task, place
    return None


def reads_anothers(shared: Tried, fresh: Tried) -> bool:
    """Whether the stage where two runs part adds to no variable that an earlier task had."""
    marks = [mark for mark in first_difference(shared.rounds, fresh.rounds) if mark]
    if not marks:
        return True
    here, earlier = (marks[0][0], "reduce" if marks[0][1] == "reduce" else "map"), set[str]()
    for step, side, names in shared.changed:
        if (step, side) == here and names & earlier:
            return False
        earlier |= names
    return True


def notes_on(first: Tried) -> Iterator[Finding]:
    if first.written:
        yield Finding(
            "writes a file",
            1,
            True,
            f"A task writes {first.written[-1]}. On a cluster that is on whichever machine ran the"
            " task, and a task that is run again writes it twice. Yield what you want to keep.",
        )
    if names := [name for name in first.libraries if name not in OURS]:
        text = f"The tasks import {', '.join(names[:6])}, which every machine will need."
        yield Finding("library", 1, True, text)


def cannot_sample(first: Tried) -> CooccurError:
    return CooccurError(
        "The job fails on a sample of this input, and is too slow to try on all of it: give a small"
        f" input that is complete in itself. On the sample: {first.error}"
    )
