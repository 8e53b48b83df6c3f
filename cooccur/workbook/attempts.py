"""A record of trying: each exercise's last failing source, and a log of every attempt."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cooccur.checks.definition import Judgement
from cooccur.files import whole, writing
from cooccur.workbook import folder

FOLDER, LOG = "attempts", "attempts.jsonl"  # both in answers/
VERSION = 1


class Attempt(NamedTuple):
    exercise: str
    passed: bool
    misconception: str
    digest: str  # of the source


def keep(name: str, source: str, judgement: Judgement) -> None:
    """Running the same cell again, as Run All does, is not another attempt."""
    digest = hashlib.sha256(source.encode()).hexdigest()[:12]
    attempt = Attempt(name, judgement.state == "passed", misconception(judgement), digest)
    if not attempt.passed:
        # A problem has part marks, so a later, worse attempt must not replace one that has them.
        for file in [name, f"{name}.met-{judgement.met}"] if judgement.met else [name]:
            with whole(last_failing(file)) as draft:
                draft.write_bytes(source.encode())
    with writing(path := folder.answers() / LOG), path.open("a+b") as log:
        log.seek(0)
        earlier = log.read()
        if [each for each in parse(earlier) if each.exercise == name][-1:] != [attempt]:
            time = datetime.now(UTC).isoformat(timespec="seconds")
            line = json.dumps({"version": VERSION, "time": time, **attempt._asdict()})
            is_cut_short = earlier[-1:] not in (b"", b"\n")
            log.write(b"\n" * is_cut_short + line.encode() + b"\n")


def misconception(judgement: Judgement) -> str:
    return judgement.cause.replace("{0}", "{}").replace("{:.6g}", "{}").replace("{}", "…")


def last_failing(name: str) -> Path:
    return folder.answers() / FOLDER / f"{name}.py"


def parse(log: bytes) -> Iterator[Attempt]:
    """A line that is damaged, or of another version, is left out."""
    for line in folder.decode(log).splitlines():
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            fields = json.loads(line)
            attempt = Attempt(*(fields[name] for name in Attempt._fields))
            if fields["version"] == VERSION and [*map(type, attempt)] == [str, bool, str, str]:
                yield attempt


def failures(log: bytes) -> dict[str, list[str]]:
    """For each exercise, the misconception in each attempt that failed, or a blank."""
    found: dict[str, list[str]] = {}
    for attempt in parse(log):
        if not attempt.passed:
            found.setdefault(attempt.exercise, []).append(attempt.misconception)
    return found
