"""What a submission has besides its solutions, and how far that is the student's own work."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from cooccur import progress
from cooccur.classroom.assignment import Assignment
from cooccur.classroom.provenance import AssignedData, objection, parts_that_run
from cooccur.classroom.reading import OUTDATED, STUDENT, Submission
from cooccur.errors import CooccurError
from cooccur.jobs.parts import REFERENCE
from cooccur.jobs.protocols import RowProtocol
from cooccur.jobs.query import Query, first_wrong_row
from cooccur.report import runlog, verdict
from cooccur.runners.settings import every_core
from cooccur.score import Row
from cooccur.workbook import folder

JOB_PARTS = list(parts_that_run(dict.fromkeys(REFERENCE, "")))
MAX_CELL = 30_000  # characters; a spreadsheet's cell holds little more


class Runs:
    """A submission's run log, against its code and the assignment."""

    def __init__(self, work: Submission, data: AssignedData) -> None:
        self._work, self._data = work, data
        self.saved = {name: folder.decode(versions[0]) for name, versions in work.sources.items()}
        # No run is shorter than this, and a log of rubbish must not fill the memory with errors.
        lines = re.findall(rb"[^\r\n]{200,}", work.answers.get(runlog.NAME, b""))
        self.experiments, _ = runlog.parse(b"\n".join(lines))
        counted = [name for name in self.experiments if not self.objection(name)]
        self.name = max(reversed(counted), key=self._worth, default="")
        self.count = len(self.experiments.get(self.name, ()))

    def setup(self, name: str) -> runlog.Setup:
        return runlog.setup_of(self.experiments[name])

    def _worth(self, name: str) -> tuple[int, bool]:
        return len(self.experiments[name]), not self.setup(name).trial

    def objection(self, name: str) -> str:
        try:
            return objection(self.setup(name), self._data, self.saved)
        except CooccurError:  # the assignment's data is not on this machine
            setup = self.setup(name)
            return "is a trial" if setup.trial else objection(setup, None, self.saved)

    def code(self) -> str:
        """Whose code the counted runs ran, or why none is counted."""
        if self.name:
            return self.setup(self.name).whose_code()
        if not self.experiments:
            return ""
        latest = runlog.latest(self.experiments)
        return f"none counted: experiment {latest} {self.objection(latest)}"

    def write_up(self) -> tuple[str, str]:
        """Where the write-up's figures come from, and what is amiss with that, if anything."""
        text = " ".join(self._work.text(verdict.WRITE_UP).split())
        if published := re.search(r"PUBLISHED figures, not measured here: (2013 set \w)", text):
            return f"the published {published[1]}", "was not measured by the student"
        if not (measured := re.search(r"MEASURED on the \w+ runner: experiment (\S+)\.", text)):
            return "", ""
        name = measured[1]
        if name not in self.experiments:
            return f"experiment {name}", "is not in the run log"
        return f"experiment {name} ({self.setup(name).whose_code()})", self.objection(name)


class Columns:
    """The columns of the table of marks that follow the exercises."""

    def __init__(self, given: Assignment) -> None:
        self._given, self._data = given, AssignedData(given)
        self.rankings = given.rankings()
        self._reference = cache(self._rank)

    def of(self, work: Submission) -> dict[str, Any]:
        runs = Runs(work, self._data)
        return {
            "problem": work.problem[:MAX_CELL],
            "student": work.text(STUDENT)[:MAX_CELL],
            "runs of 6": runs.count * bool(runs.name and runs.setup(runs.name).own_parts)
            if work.readable
            else None,
            "right rankings of 3": self._right_rankings(work) if work.readable else None,
            "verdict": verdict.split(work.text(verdict.WRITE_UP))[1][:MAX_CELL],
            "code of the runs": runs.code()[:MAX_CELL],
            "write-up from": ", which ".join(filter(None, runs.write_up()))[:MAX_CELL],
        }

    def _right_rankings(self, work: Submission) -> int | None:
        """One that the reference made, or code that has changed since, is not the student's."""
        stale, is_own = work.text(OUTDATED).split(", "), any(x in work.sources for x in JOB_PARTS)
        handed_in = [x for x in self.rankings if is_own and x in work.answers and x not in stale]
        if not all(map(self._reference, handed_in)):
            return None
        return sum(_agrees(work.text(name), self._reference(name)) for name in handed_in)

    def _rank(self, name: str) -> list[Row]:
        from cooccur.direct.ranking import rank

        query = Query(*self.rankings[name], top=20)
        try:
            return rank(self._given.datasets()["large"], query, every_core())[0]
        except CooccurError as error:
            progress.say(f"{name} is not checked: {error}")
            return []


def _agrees(text: str, expected: list[Row]) -> bool:
    with suppress(ValueError):
        rows = [RowProtocol().read(line.rstrip().encode()) for line in text.split("\n")]
        return len(rows) == len(expected) and first_wrong_row(rows, expected) is None
    return False
