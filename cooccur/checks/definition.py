"""What an exercise is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cooccur.checks.isolated.attempt import Attempt

FRESH_CASES = 30
STARTED = b"<started>"  # a checking process says so before it runs any of a student's code


@dataclass(frozen=True)
class Mistake:
    """A misconception. It is named only if the evidence leaves no doubt of what it says.

    So its explanation speaks of the answers, and of the code only if `code` has found it there.
    Give one of the first four ways to recognise it.
    """

    explanation: str
    edits: Mapping[str, str] = field(default_factory=dict)  # that put it into the worked solution
    like: Callable[..., Any] | None = None  # a function that has it, in place of the last one
    when: Callable[[Any, Any], object] | None = None  # true of every wrong (got, expected)
    error: str = ""  # a pattern for "TypeError: ...", whose groups fill in the explanation
    code: str = ""  # a pattern that the source must also have; with `error`, the failing line


@dataclass(frozen=True)
class Check:
    """Snippets, smallest first, that must give what they give with the worked solution."""

    cases: Sequence[str]
    explanation: str  # the rule. It is said when the cause is unknown, so it must not guess one
    mistakes: Sequence[Mistake] = ()
    any_order: bool = False
    fresh: Callable[[Random], str] | None = None  # makes a larger case
    accepts: tuple[str, Callable[[Any], object]] | None = None  # if many answers are right: which

    @cached_property
    def all_cases(self) -> list[str]:
        chance = Random(0)
        more = {self.fresh(chance) for _ in range(FRESH_CASES)} if self.fresh else set()
        return [*self.cases, *sorted(more - {*self.cases}, key=lambda case: (len(case), case))]


@dataclass(frozen=True)
class Exercise:
    name: str
    parts: Mapping[str, Sequence[Any]]  # its own worked solution, after those that it may use
    hints: Sequence[str]
    checks: Sequence["Check | Callable[[Attempt], None]"]
    forbidden: Sequence[Any] = ()  # other functions of ours that would give the answer away
    # A function must return what the reference's annotation says, unless this allows it more.
    returns: Mapping[str, Any] = field(default_factory=dict)

    @property
    def solution(self) -> Sequence[Any]:
        return self.parts[self.name]

    @property
    def names(self) -> list[str]:
        """What the student defines."""
        return [each.__name__ for each in self.solution]

    @property
    def earlier(self) -> dict[str, Sequence[Any]]:
        names = list(self.parts)
        return {name: self.parts[name] for name in names[: names.index(self.name)]}


@dataclass(frozen=True)
class Judgement:
    state: str  # "passed", "failed" or "not attempted"
    explanation: str = ""
    case: str = ""
    expected: str = ""
    got: str = ""
    frames: str = ""
    printed: str = ""
    change: str = ""  # a small one that would make every answer right
    cause: str = ""  # the explanation without this attempt's particulars, if it names one
    is_right_alone: bool = False  # with the reference's earlier parts, but not the student's
    met: int = 0  # how many of a problem's three stages
    tries: int = 0  # that the log shows, if there is no source to judge
    evidence: str = field(default="", repr=False, compare=False)  # of a pass: see evidence.py

    def details(self) -> dict[str, str]:
        labelled = {
            "input": self.case,
            "expected": self.expected,
            "got": self.got,
            "where": self.frames,
            "printed": self.printed,
        }
        return {label: text for label, text in labelled.items() if text}

    def text(self) -> str:
        lines = [f"{label}: {text}" for label, text in self.details().items()]
        lines += [f"the change: {self.change}"] * bool(self.change)
        return "\n".join([self.explanation or self.state, *lines])


class Failure(BaseException):  # so that a student's `except Exception` lets it through
    def __init__(self, explanation: str, **details: Any) -> None:
        details = {"cause": explanation} | details
        self.judgement = Judgement("failed", explanation, **details)
