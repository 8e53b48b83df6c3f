"""A problem's job and input as files, to run like any others."""

from pathlib import Path

import pandas as pd

from cooccur import exercises
from cooccur.checks.outside import rows
from cooccur.checks.problem import input_files, written_options
from cooccur.errors import CooccurError
from cooccur.files import whole
from cooccur.report.result import Result
from cooccur.workbook import folder


def job_file(name: str) -> Path:
    """Your saved job for this problem, or else its worked solution."""
    saved = folder.answers() / "code" / f"{exercises.problem(name).name}.py"
    if not (found := saved if saved.exists() else exercises.worked_job(name)):
        raise CooccurError(f"{name} has no worked solution, and you have no pass for it yet.")
    return found


def tidy(result: Result, key: str = "key", value: str = "value") -> pd.DataFrame:
    """A job's rows as a problem's check reads them, whatever its protocol, and sorted."""
    found = sorted(rows.tidied(result.rows), key=lambda row: (row[0], repr(row[1])))
    return pd.DataFrame(found, columns=[key, value])


def problem_input(name: str) -> tuple[list[str], list[str]]:
    """Write the input that a problem's costs are counted on. Returns its files and its options."""
    given = exercises.problem(name).measured_input()
    (place := folder.find() / "inputs" / name).mkdir(parents=True, exist_ok=True)
    for file, lines in input_files(given).items():
        with whole(place / file) as draft:
            draft.write_bytes("".join(f"{line}\n" for line in lines).encode())
    return [str(place / file) for file in input_files(given)], written_options(given, place)
