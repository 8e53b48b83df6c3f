"""Put one attempt through its exercise's checks. Runs in a process of its own."""

import importlib
import json
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from inspect import isgeneratorfunction
from typing import Any, NoReturn

from cooccur import confinement
from cooccur.checks import evidence, solution
from cooccur.checks.definition import STARTED, Check, Exercise, Failure, Judgement
from cooccur.checks.isolated import python_errors
from cooccur.checks.isolated.attempt import Attempt, Endless, Outcome, unwritten
from cooccur.checks.isolated.diagnosis import Diagnosis
from cooccur.checks.isolated.values import short
from cooccur.jobs import parts

CALLS_REFERENCE = "This leans on the package's own answer. Write the logic yourself."
PRINTS = (
    "The answers are right, but your code prints. {} Remove the print, and try things out in"
    " another cell."
)
IN_A_TASK = "A task's printed lines are its records, so anything more would be read as data."
IN_A_CELL = "Later cells call it many times, and would be flooded."


def examine(exercise: Exercise, source: str, earlier: parts.Sources) -> Iterator[Judgement]:
    """The last judgement is the best. `earlier` are the student's own passes."""
    try:
        if _is_attempted(exercise, source):
            yield from _examine(exercise, source, earlier)
        else:
            yield Judgement("not attempted")
    except Failure as failure:
        yield failure.judgement


def _is_attempted(exercise: Exercise, source: str) -> bool:
    if "\0" in source:
        raise Failure("This file is not UTF-8 text. Save it as UTF-8, not as UTF-16.")
    try:
        compile(source, "", "exec")
    except (SyntaxError, ValueError) as error:
        where = f"line {error.lineno}: {error.text or ''}" if isinstance(error, SyntaxError) else ""
        message = f"Python cannot read this: {error.args[0]}."
        raise Failure(message, frames=where.strip(), cause="SyntaxError") from error
    stubs = unwritten(source, exercise.names)
    if hidden := [name for name, hides in stubs.items() if hides]:
        raise Failure(
            f"`{hidden[0]}` is defined twice, and Python keeps the second, which is only `...`."
            " Delete that one."
        )
    if stubs and set(stubs) != set(exercise.names):
        raise Failure(
            f"`{next(iter(stubs))}` is still only `...`. Write it too, then run the cell."
        )
    return not stubs


def _examine(exercise: Exercise, source: str, earlier: parts.Sources) -> Iterator[Judgement]:
    reference = _worked(exercise, vars(parts.assemble({}, exercise.earlier)))
    attempt = Attempt(exercise, source, _given(reference, earlier))
    diagnosis = Diagnosis(attempt, reference)
    _forbid_references(exercise)
    if (loaded := attempt.load()).has_raised:
        raise python_errors.failure(attempt, loaded)
    for name, ours in zip(exercise.names, exercise.solution, strict=True):
        if not callable(defined := attempt.namespace.get(name)):
            raise Failure(f"The cell must define `{name}`, spelled just so.")
        if ours in getattr(defined, "__mro__", ()):
            raise Failure(CALLS_REFERENCE)
    printed, answers = loaded.printed, []
    for check in exercise.checks:
        if not isinstance(check, Check):
            check(attempt)
            continue
        outcomes = list(_outcomes(attempt, check))
        if not all(diagnosis.is_right(check, each) for each in outcomes):
            yield from diagnosis.judgements(check, outcomes)
            return
        answers += [each.got for each in outcomes]
        printed = printed or next((each.printed for each in outcomes if each.printed), "")
    if printed:
        why = IN_A_TASK if any(map(isgeneratorfunction, reference.namespace.values())) else ""
        raise Failure(PRINTS.format(why or IN_A_CELL), printed=short(printed))
    yield Judgement("passed", evidence=evidence.written(answers))


def _outcomes(attempt: Attempt, check: Check) -> Iterator[Outcome]:
    for case in check.all_cases:
        yield (outcome := attempt.run(case))
        if isinstance(outcome.got, Endless):
            return


def _worked(exercise: Exercise, given: Mapping[str, Any]) -> Attempt:
    worked = Attempt(exercise, solution.source(exercise), given, "worked_solution")
    worked.load()
    return worked


def _given(reference: Attempt, earlier: parts.Sources) -> Mapping[str, Any]:
    """The student's own earlier parts, unless with them not even the worked solution would pass."""
    exercise = reference.exercise
    loaded = reference.watch(lambda: vars(parts.assemble(earlier, exercise.earlier)))
    if not earlier or loaded.has_raised:
        return reference.given
    worked = _worked(exercise, loaded.got)
    judge = Diagnosis(worked, reference)
    try:
        for check in exercise.checks:
            if not isinstance(check, Check):
                check(worked)
            elif any(x.printed or not judge.is_right(check, x) for x in _outcomes(worked, check)):
                return reference.given
    except Failure:
        return reference.given
    return worked.given


def _forbid_references(exercise: Exercise) -> None:
    """Make the package's answer fail, by whatever route the student's code reaches it."""

    def refuse(*args: Any, **options: Any) -> NoReturn:
        from cooccur.checks.definition import Failure
        from cooccur.checks.isolated.examination import CALLS_REFERENCE

        raise Failure(CALLS_REFERENCE)

    for reference in (*exercise.solution, *exercise.forbidden):
        if hasattr(reference, "__code__"):
            reference.__code__ = refuse.__code__


def main(chapter: str, name: str) -> None:
    """The sources are a line of JSON on standard input, and judgements go to standard output."""
    source, earlier = json.loads(sys.stdin.buffer.readline())
    exercises = importlib.import_module(chapter).EXERCISES
    exercise = next(each for each in exercises if each.name == name)
    with os.fdopen(os.dup(1), "wb", buffering=0) as out:
        for stream in (0, 1, 2):  # the student's code gets none of these, by any route
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        confinement.enter_if_asked()
        out.write(STARTED)
        for judgement in examine(exercise, source, earlier):
            out.write(json.dumps(asdict(judgement)).encode() + b"\n")
    os._exit(0)  # without waiting for any thread that the student's code started


if __name__ == "__main__":
    main(*sys.argv[1:])
