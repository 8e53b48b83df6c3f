"""The banks' answers, each under a line that says whether it is right, and why."""

import re
from pathlib import Path
from typing import NamedTuple

BANK = Path(__file__).parent / "answer_bank"


class Answer(NamedTuple):
    exercise: str
    is_right: bool
    why: str
    source: str


def answers(part="*", exercise="*"):
    return _read(BANK.glob(f"{part}/{exercise}.txt"))


def jobs(problem):
    """Of a wrong one, `why` starts with the reason for which it must fail, and a semicolon."""
    return list(_read([BANK.with_name("problem_bank") / f"{problem}.txt"]))


def _read(paths):
    for path in sorted(paths):
        pieces = re.split(r"(?m)^#### (right|wrong): (.*)\n", path.read_text("utf-8"))[1:]
        for label, why, source in zip(*[iter(pieces)] * 3, strict=True):
            yield Answer(path.stem, label == "right", why, source)
