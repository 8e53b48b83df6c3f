"""The exercises and the problems, notebook by notebook."""

import difflib
import importlib
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cooccur.checks import evidence, solution
from cooccur.checks.definition import Exercise, Judgement
from cooccur.checks.problem import Problem, load
from cooccur.confinement import Custody
from cooccur.errors import CooccurError

HERE = Path(__file__).parent
CONFLICT = (
    "This is right with the reference's earlier pieces, but it would run with your own ({}), and"
    " with those it is not."
)
UNPROVEN = "The check was told that this passed, but its answers are not the right ones."


class Chapter(NamedTuple):
    number: int
    title: str
    file: str = ""  # of its exercises
    problems: str = ""  # their files in problems/, with spaces between

    @property
    def module(self) -> str:
        return f"{__name__}.{self.file}"

    def work(self) -> list[Exercise | Problem]:
        exercises = importlib.import_module(self.module).EXERCISES if self.file else []
        return [*exercises, *(load(HERE / f"problems/{x}.py") for x in self.problems.split())]


CHAPTERS = [
    Chapter(0, "start here", "start"),
    Chapter(1, "tokenizer", "words"),
    Chapter(2, "distance and f(d)", "nearness"),
    Chapter(3, "DoublePair", "doublepair"),
    Chapter(4, "job 1", "job1"),
    Chapter(5, "job 2", "job2"),
    Chapter(7, "clusters", "clusters"),
    Chapter(8, "six questions", "six_questions"),
    Chapter(9, "speed", "speed"),
    Chapter(10, "counting patterns", "counting"),
    Chapter(11, "pairs and stripes", "stripes"),
    Chapter(12, "to Spark", "bigrams"),
    Chapter(13, "inverted index", "indexing"),
    Chapter(14, "tf-idf", "categories"),
    Chapter(
        15, "your own job", problems="word_lengths follower takings mend_mean mend_opening mend_top"
    ),
    Chapter(16, "joins and sorting", problems="join sorted_join map_join salted_join total_sort"),
    Chapter(17, "graphs", problems="bfs pagerank"),
    Chapter(
        18,
        "problem set",
        problems="spread anagrams top_films mutual_friends no_orders kmeans_step"
        " visitors median_age visits naive_bayes matrix_product word_shares"
        " skewed_join triangles components near_duplicates",
    ),
]


@cache
def everything() -> dict[str, tuple[Chapter, Exercise | Problem]]:
    return {each.name: (chapter, each) for chapter in CHAPTERS for each in chapter.work()}


def with_functions() -> dict[str, Exercise]:
    """All but the problems."""
    return {name: x for name, (_, x) in everything().items() if isinstance(x, Exercise)}


def either(name: str) -> Exercise | Problem:
    if name not in everything():
        near = [other for other, each in with_functions().items() if name in each.names]
        near += difflib.get_close_matches(name, everything(), n=1)
        advice = f"did you mean {near[0]}?" if near else "`cooccur status` lists them."
        raise CooccurError(f"There is no exercise {name!r}: {advice}")
    return everything()[name][1]


def named(name: str) -> Exercise:
    if not isinstance(found := either(name), Exercise):
        raise CooccurError(f"{name} is a whole job, with no functions to use: see `job_file`.")
    return found


def problem(name: str) -> Problem:
    if not isinstance(found := either(name), Problem):
        raise CooccurError(f"{name} is not a whole job: `%use {name}` defines its functions.")
    return found


def chapter_of(name: str) -> Chapter:
    return everything()[either(name).name][0]


def worked_job(name: str) -> Path | None:
    return path if (path := HERE / f"solutions/{name}.py").exists() else None


def worked_solution(name: str) -> str:
    """Those of the problem set are not in the package."""
    if name in with_functions():
        return solution.source(named(name))
    return path.read_text("utf-8") if (path := worked_job(name)) else ""


def check(
    work: str | Exercise | Problem,
    source: str,
    saved: Mapping[str, str] | None = None,
    custody: Custody | None = None,
) -> Judgement:
    """With the student's `saved` passes, where it has any, since it will run with those.

    custody: if the source is someone else's
    """
    if isinstance(found := either(work) if isinstance(work, str) else work, Problem):
        from cooccur.checks.outside import judging

        return judging.judge(found, source, custody)
    name, cases = found.name, (x for each in found.checks for x in getattr(each, "cases", ()))
    own = called_by(name, " ".join([source, *cases]), saved or {})
    judgement = _judged(name, source, own, custody)
    if own and judgement.state == "failed" and _judged(name, source, {}, custody).state == "passed":
        conflict = CONFLICT.format(", ".join(own))
        explanation = f"{conflict} {judgement.explanation}"
        return replace(judgement, explanation=explanation, cause=CONFLICT, is_right_alone=True)
    return judgement


def _judged(name: str, source: str, own: Mapping[str, str], custody: Custody | None) -> Judgement:
    from cooccur.checks.isolation import judge  # which a check's own process need not load

    found = judge(chapter_of(name).module, name, source, own, custody)
    if custody and found.state == "passed":
        if evidence.bears_out(named(name), found.evidence, _references_answers(name)):
            return Judgement("passed")
        return Judgement("failed", UNPROVEN, cause=UNPROVEN)
    if custody:  # nothing else that it says of itself may earn a mark either
        state = "not attempted" if found.state == "not attempted" else "failed"
        return replace(found, state=state, is_right_alone=False, met=0, tries=0)
    return found


@cache
def _references_answers(name: str) -> str:
    return _judged(name, worked_solution(name), {}, None).evidence


def called_by(name: str, source: str, saved: Mapping[str, str]) -> dict[str, str]:
    """The saved earlier parts that this source calls, directly or not."""
    exercise, used = named(name), dict[str, str]()
    words = set(re.findall(r"\w+", source))
    for part, functions in reversed(exercise.earlier.items()):
        if any(each.__name__ in words for each in functions):
            used |= {part: saved[part]} if part in saved else {}
            words.update(re.findall(r"\w+", saved.get(part) or solution.source(named(part))))
    return dict(reversed(used.items()))
