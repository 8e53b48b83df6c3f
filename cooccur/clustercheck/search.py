"""Try a job in one way after another, and pin each difference on one freedom."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from cooccur.clustercheck import compare, diagnosis, sample
from cooccur.clustercheck.findings import NOTES, Finding
from cooccur.clustercheck.remarks import THIN
from cooccur.clustercheck.sample import Line
from cooccur.clustercheck.shrink import shrunk
from cooccur.clustercheck.trial import TooLongError, Tried
from cooccur.clustercheck.trials import Trials
from cooccur.mapreduce.failures import JobError
from cooccur.mapreduce.plan import PRINTED
from cooccur.mapreduce.way import PLAIN, Way

# Each freedom's choices. One that can disturb what another controls comes after it.
FREEDOMS: dict[str, list[Any]] = {
    "files": [True],
    "main": [True],
    "retry": [True],
    "order": ["reversed", "shuffled", "ascending", "descending"],
    "combiner": ["never", "again", "twice", "pieces", "part", "anyway"],
    "reducers": [2, 3, 5],
    "splits": [2, 3, 7],
}
MIXED = [
    Way(splits=4, reducers=4, order="reversed"),
    Way(splits=5, reducers=7, order="shuffled", combiner="part", seed=1),
    Way(splits=3, reducers=2, order="shuffled", combiner="never", seed=2),
    Way(splits=4, hashes=True),
]
# Once a freedom is found to matter, this takes it out of the runs that follow.
SETTLED: dict[str, Any] = {"order": {"order": "ascending"}, "combiner": {"combiner": "never"}}

SLOW_SECONDS = 0.25  # for one run; a slower job gets a smaller sample
SECONDS_TO_REPORT = 1.5


class Search:
    def __init__(
        self,
        trials: Trials,
        lines: list[Line],
        is_all: bool,
        allows: Callable[[list[Line]], bool] = bool,
    ) -> None:
        """allows: whether some of the lines are still an input that the job must cope with"""
        self.trials, self._read, self._is_all, self._allows = trials, lines, is_all, allows
        self.lines = sample.sample(lines)
        self.findings: list[Finding] = []
        self.tried: list[str] = []  # freedoms
        self._is_random = False
        source = trials.subject.source
        rounds = re.search(r"round\(|\.\d+[fg%]|quantize", source)
        self._habits = compare.Habits(bool(rounds), "join(" in source, (False, False))

    @property
    def is_sampled(self) -> bool:
        return not self._is_all or len(self.lines) < len(self._read)

    def run(self) -> None:
        if (first := self._first_run()) is None:
            return
        self._habits = self._habits._replace(fixed=first.fixed)
        self._note_random(first)
        usual = PLAIN
        if first.counters[PRINTED] and self.trials.one(self.lines, Way(quiet=True)).rows:
            self._pursue(usual := Way(quiet=True), PLAIN, "quiet")
        self._try_sharing(first)
        for freedom, choices in FREEDOMS.items():
            choices = [each for each in choices if self._applies(first, freedom, each)]
            ways = [replace(usual, **{freedom: each}) for each in choices]
            if wrong := self._first_wrong(usual, ways, freedom):
                self._pursue(usual, wrong, freedom)
                usual = replace(usual, **SETTLED.get(freedom, {}))
                if self.trials.one(self.lines, usual).error:
                    break
        if all(finding.harmless for finding in self.findings):
            self._try_mixed()
        for kind, step, text in first.remarks:
            if kind != THIN or self._is_thin():
                self.findings.append(Finding(kind, step, True, text))
        self.findings += diagnosis.notes_on(first)

    def _first_run(self) -> Tried | None:
        """On a sample that is quick enough, unless the job fails even in the plainest way."""
        first = self.trials.one(self.lines, PLAIN, looked_into=True)
        if first.error and not isinstance(first.error, JobError):
            raise first.error
        if first.error and is_late(first) and len(self.lines) > 20:
            if not (suspect := self._late_piece(first)):
                self.lines = sample.sample(self.lines, sample.size_of(self.lines) // 16)
                return self._first_run()
            self.lines = suspect
        elif first.error and len(self.lines) < len(self._read):  # perhaps for the lines left out
            whole = self.trials.one(self._read, PLAIN, looked_into=True)
            if is_late(whole):
                raise diagnosis.cannot_sample(first)
            if not whole.error:
                self.lines, first = self._read, whole
        elif not first.error and first.seconds > SLOW_SECONDS and len(self.lines) > 20:
            again = self.trials.one(self.lines, Way(seed=9))  # without the cost of its imports
            size = int(
                sample.size_of(self.lines) * 2 ** -int(again.seconds / SLOW_SECONDS).bit_length()
            )
            smaller = self.trials.one(
                fewer := sample.sample(self.lines, size), PLAIN, looked_into=True
            )
            if not smaller.error and self._allows(fewer):
                self.lines, first = fewer, smaller
        if not first.error:
            return first
        cures = [] if is_late(first) else [Way(quiet=True), Way(shared=True)]
        for way, tried in zip(
            cures, self.trials.run([(self.lines, w) for w in cures]), strict=True
        ):
            if not tried.error and (way.quiet or any(names for *_, names in tried.changed)):
                self._pursue(way, PLAIN, way.freedoms()[0])
                return None
        self._pursue(None, PLAIN, "")
        return None

    def _late_piece(self, first: Tried) -> list[Line] | None:
        """A few lines on which the job still does not end. Without one, it may only be slow."""
        self.trials.seconds_a_run = 1.0
        found, lines = None, self.lines
        pieces = [[line] for line in lines if line.text == first.error.line][:1]
        while len(lines) > 20 and self.trials.time_left() > 4:
            size = -(-len(lines) // 4)
            pieces += [lines[start : start + size] for start in range(0, len(lines), size)]
            late = (p for p in pieces if is_late(self.trials.one(p, PLAIN)))
            if not (piece := next(late, None)):
                return None
            found, lines, pieces = piece, piece, []
        return found

    def _is_thin(self) -> bool:
        """A key that each map task emits once repeats only when there are several."""
        if not all(finding.harmless for finding in self.findings):
            return False
        remarks = self.trials.one(self.lines, Way(splits=3), looked_into=True).remarks
        return any(kind == THIN for kind, _, _ in remarks)

    def _applies(self, first: Tried, freedom: str, choice: Any) -> bool:
        if freedom == "combiner":
            return ("idle combiner" if choice == "anyway" else "combiner") in first.stages
        return freedom not in ("order", "reducers") or "reducer" in first.stages

    def _note_random(self, first: Tried) -> None:
        """A salt that a later step removes leaves the answer alone, and is checked as usual."""
        other = self.trials.one(self.lines, Way(seed=-1))
        if other.error or self._verdict(first, other) != compare.DIFFERENT:
            return
        alike, each_its_own = Way(splits=3, alike=True), Way(splits=3)
        verdicts = self.trials.run([(self.lines, alike), (self.lines, each_its_own)])
        if_alike, if_not = (self._verdict(first, each) == compare.DIFFERENT for each in verdicts)
        if if_not and not if_alike:  # it draws once, and means all its tasks to agree
            self._pursue(alike, each_its_own, "alike")
        else:
            self.findings.append(Finding("random", 1, True, NOTES["random"]))
        self._is_random = True

    def _try_sharing(self, first: Tried) -> None:
        self.tried.append("shared")
        if not self._is_random and self._relies_on_sharing(self.lines):
            self._pursue(Way(shared=True), PLAIN, "shared", self._relies_on_sharing)

    def _relies_on_sharing(self, lines: list[Line]) -> bool:
        """A stage that reads what it has itself written is merely disturbed by sharing."""
        runs = [(lines, Way(shared=True)), (lines, PLAIN)]
        shared, fresh = self.trials.run(runs)
        if shared.error or fresh.error:
            return False
        if not any(names for *_, names in shared.changed):  # so it differs as it loads
            return fresh.undeclared and self._verdict(shared, fresh) == compare.DIFFERENT
        if self._verdict(shared, fresh) != compare.DIFFERENT:
            return len(shared.printed.split()) != len(fresh.printed.split()) or (
                shared.printed != fresh.printed
                and fresh.printed == self.trials.one(lines, Way(seed=8)).printed
                and not re.search(r"\btime\b|datetime", self.trials.subject.source)
            )
        return diagnosis.reads_anothers(*self.trials.run(runs, drawn=True))

    def _try_mixed(self) -> None:
        """Some faults take two freedoms. Then the first run already has the one."""
        if wrong := self._first_wrong(PLAIN, MIXED, "hashes"):
            needed = [name for name in wrong.freedoms() if name != "seed"]
            for name in list(needed):
                if len(needed) > 1 and self._first_wrong(PLAIN, [wrong.without(name)], name):
                    wrong = wrong.without(name)
                    needed.remove(name)
            freedom = min(needed, key=["hashes", *FREEDOMS].index)
            self._pursue(wrong.without(freedom), wrong, freedom)

    def _first_wrong(self, usual: Way, ways: list[Way], freedom: str) -> Way | None:
        if not ways or self.trials.time_left() < SECONDS_TO_REPORT:
            return None
        self.tried += [freedom] * (freedom not in self.tried)
        expected, *others = self.trials.run([(self.lines, way) for way in [usual, *ways]])
        for way, tried in zip(ways, others, strict=True):
            if is_late(tried) and expected.seconds > self.trials.seconds_a_run / 30:
                continue  # a slow job, with many tasks
            if (verdict := self._verdict(expected, tried)) == compare.DIFFERENT:
                return way
            if verdict in NOTES and all(finding.kind != verdict for finding in self.findings):
                self.findings.append(Finding(verdict, expected.steps, True, NOTES[verdict]))
        return None

    def _verdict(self, expected: Tried, tried: Tried) -> str:
        if expected.error or tried.error:
            return compare.SAME if expected.error else compare.DIFFERENT
        return (
            compare.SAME
            if self._is_random
            else compare.compared(expected.rows, tried.rows, self._habits)
        )

    def _pursue(
        self,
        usual: Way | None,
        wrong: Way,
        freedom: str,
        shows: Callable[[list[Line]], bool] | None = None,
    ) -> None:
        """Shrink the input, find the step, and report. With no `usual`, every way fails."""
        ways = [usual or wrong, wrong]
        before, after = self.trials.run([(self.lines, way) for way in ways])

        def fails_alike(lines: list[Line], way: Way = wrong) -> bool:
            expected, tried = self.trials.run([(lines, usual or way), (lines, way)])
            alike = getattr(tried.error, "cause", None) == getattr(after.error, "cause", None)
            return alike and (not usual or self._verdict(expected, tried) == compare.DIFFERENT)

        def first_that_shows(candidates: Iterable[list[Line]]) -> list[Line] | None:
            for lines in candidates:
                if (
                    self.trials.time_left()
                    < SECONDS_TO_REPORT + self.trials.seconds_a_run * is_late(after)
                ):
                    raise TimeoutError
                if self._allows(lines) and (shows or fails_alike)(lines):
                    return lines
            return None

        lines, is_smallest = shrunk(self.lines, first_that_shows, self._guesses(before, after))
        step = 0
        if freedom in wrong.freedoms() and before.steps > 1:
            alone = (replace(wrong, only=(freedom, n + 1)) for n in range(before.steps))
            wrong = next((way for way in alone if fails_alike(lines, way)), wrong)
            step = wrong.only[1] if wrong.only else 0
        ways = [way for way in (usual, wrong) if way]
        runs = self.trials.run([(lines, way) for way in ways], drawn=not is_late(after))
        finding = diagnosis.fault(
            freedom, ways, runs, self._habits, self.trials.subject.source, step
        )
        self.findings.append(replace(finding, input=lines, is_smallest=is_smallest))

    def _guesses(self, before: Tried, after: Tried) -> Iterator[list[Line]]:
        """The line that it failed on, or those that mention the key of a row that differs."""
        if after.error:
            yield [line for line in self.lines if line.text == after.error.line][:1]
            keys = re.findall(
                r"on the key (.*?)(?:, at its value|$)", str(after.error), re.MULTILINE
            )
        else:
            rows = compare.unmatched(before.rows, after.rows, self._habits)
            keys = [str(key) for key, _ in [*rows[0], *rows[1]][:2]]
        for key in keys:
            if words := set(re.findall(r"\w+", key.lower())):
                yield [x for x in self.lines if words <= set(re.findall(r"\w+", x.text.lower()))]


def is_late(tried: Tried) -> bool:
    return TooLongError.__name__ in (
        getattr(tried.error, "cause", ""),
        *re.findall(r"\w+", str(tried.error)[:200]),
    )
