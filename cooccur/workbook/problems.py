"""A problem's job and input as files, to run like any others."""

from pathlib import Path

import pandas as pd

from cooccur import exercises, progress
from cooccur.checks.outside import rows
from cooccur.checks.problem import Problem, input_files, written_options
from cooccur.files import whole
from cooccur.report.result import Result
from cooccur.workbook import folder, handed_out, one_machine


def job_file(name: str) -> Path:
    """Your saved job for this problem, or else its worked solution, or else a stand-in."""
    saved = folder.answers() / "code" / f"{problem_named(name).name}.py"
    if found := saved if saved.exists() else handed_out.worked_job(name):
        return found
    progress.say(
        f"You have not passed {name} yet, so one machine stands in for it. The rows are right, but"
        " its tasks and counters are not those of a real job."
    )
    with whole(stand_in := folder.find() / "inputs" / name / "one_machine.py") as draft:
        draft.write_text(one_machine.PROGRAM.format(name), "utf-8")
    return stand_in


def problem_named(name: str) -> Problem:
    work = handed_out.work_named(name)
    return work if isinstance(work, Problem) else exercises.problem(name)  # which says why not


def tidy(result: Result, key: str = "key", value: str = "value") -> pd.DataFrame:
    """A job's rows as a problem's check reads them, whatever its protocol, and sorted."""
    found = sorted(rows.tidied(result.rows), key=lambda row: (row[0], repr(row[1])))
    return pd.DataFrame(found, columns=[key, value])


def problem_input(name: str) -> tuple[list[str], list[str]]:
    """Write the input that a problem's costs are counted on. Returns its files and its options."""
    given = problem_named(name).measured_input()
    (place := folder.find() / "inputs" / name).mkdir(parents=True, exist_ok=True)
    for file, lines in input_files(given).items():
        with whole(place / file) as draft:
            draft.write_bytes("".join(f"{line}\n" for line in lines).encode())
    return [str(place / file) for file in input_files(given)], written_options(given, place)
