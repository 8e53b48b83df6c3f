"""assignment.toml: what is set, and what the six runs are made on."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cooccur.config import read_toml
from cooccur.corpus.reader import Corpus
from cooccur.corpus.shipped import CORPORA
from cooccur.corpus.text import Split
from cooccur.errors import CooccurError
from cooccur.jobs.query import one_word
from cooccur.report.runlog import COURSE_TARGETS, RANKED_RUNS, SIX_RUNS, ranking_file
from cooccur.workbook import folder


@dataclass(frozen=True)
class Assignment:
    targets: tuple[str, ...] = COURSE_TARGETS  # of runs 1 and 2, of 3 and 4, of 5, and of 6
    small: str = "addresses-modern"
    large: str = "addresses"
    documents: Split | None = None
    encoding: str = "utf-8"
    field: str | None = None
    name: str = ""
    notebooks: str | int | tuple[int, ...] | None = None  # ours; all, unless there are problems
    solutions: bool = True  # of our notebooks
    problems: tuple[str, ...] = ()  # ours by name, or files beside this one
    points: dict[str, float] = dataclasses.field(default_factory=dict)
    hidden: tuple[str, ...] = ()  # the problems with hidden inputs; `handout` writes this

    def __post_init__(self) -> None:
        numbers(self.notebooks)
        if not re.fullmatch(r"(\w[\w -]{0,60})?(?<! )", self.name):
            raise ValueError("name may have only letters, digits, spaces, - and _")
        if not all(0 <= points <= 10**6 for points in self.points.values()):
            raise ValueError("points go from 0 up")
        if isinstance(self.targets, str) or len(self.targets) != len(COURSE_TARGETS):
            raise ValueError(
                "targets is four words, for runs 1 and 2, runs 3 and 4, run 5 and run 6"
            )

    def datasets(self) -> dict[str, Corpus]:
        inputs = {"small": self.small, "large": self.large}
        return {
            size: Corpus(name, self.documents, self.encoding, self.field)
            for size, name in inputs.items()
        }

    def rankings(self) -> dict[str, tuple[str, int]]:
        """The name of each ranking to hand in, with its target and f."""
        queries = [(self.targets[SIX_RUNS[n].word], SIX_RUNS[n].func) for n in RANKED_RUNS]
        return {ranking_file(*query): query for query in queries}


def numbers(notebooks: str | int | Sequence[int] | None) -> list[int]:
    if not isinstance(notebooks, str | int):
        notebooks = ",".join(map(str, notebooks or ()))
    text = re.sub(r"\s", "", str(notebooks)).replace("–", "-")
    if not re.fullmatch(r"(\d\d?(-\d\d?)?(,\d\d?(-\d\d?)?)*)?", text):
        raise ValueError('notebooks is numbers and ranges, such as "1-5,8"')
    spans = [[int(end) for end in span.split("-")] for span in text.split(",") if span]
    return sorted({number for span in spans for number in range(min(span), max(span) + 1)})


def read(path: Path, root: Path) -> Assignment:
    """root: where its datasets' paths start"""
    try:
        given = read_toml(Assignment, path)
    except CooccurError as error:
        advice = " All that follows [points] is points, so any other key goes above it."
        raise CooccurError(f"{error}{advice * ('$.points' in str(error))}") from error
    given = replace(given, small=_from(root, given.small), large=_from(root, given.large))
    return replace(given, targets=tuple(map(one_word, given.targets)))


def assignment(**changes: Any) -> Assignment:
    """This workbook's target words and datasets, with any of `changes` that are not None."""
    given = Assignment()
    if root := folder.find_if_any():
        given = read(root / folder.SETTINGS, root)
    changes = {name: value for name, value in changes.items() if value is not None}
    try:
        given = replace(given, **changes)
    except ValueError as error:
        raise CooccurError(f"{error}.") from error
    return replace(given, targets=tuple(map(one_word, given.targets)))


def _from(root: Path, name: str) -> str:
    """A path starts at the workbook, wherever the command or notebook is run."""
    is_shipped = name in CORPORA and not (root / name).exists()
    return name if is_shipped or "://" in name else str(root / Path(name).expanduser())
