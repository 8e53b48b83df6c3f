"""init, status, bench and submit."""

import sys
from pathlib import Path

import cooccur
from cooccur.cli.options import Commands, add_command


def init(folder: Path, add: Path | None, example_course: bool) -> None:
    """Make a fresh workbook in DIR, or add the notebooks that it lacks. Never overwrites."""
    if example_course:
        cooccur.init(folder, example_course=True)
        return print(f"Try: cooccur try-course {folder / 'hw2'}")
    added = [path for path in cooccur.init(folder, add=add) if path.suffix == ".ipynb"]
    print(f"Added {len(added)} notebooks. To start, run `jupyter lab` in {folder.absolute()}")


def status(assignment: str) -> None:
    """Show which exercises you have passed."""
    for notebook, (passed, to_do) in cooccur.status(assignment).iterrows():
        print(f"{notebook:28} {passed}   {to_do and 'to do: ' + to_do}".rstrip())


def bench() -> None:
    """The two-minute gate: is your code right, and fast enough for a cluster?"""
    from cooccur.apps.bench import NO_CODE
    from cooccur.classroom.provenance import parts_that_run
    from cooccur.workbook.folder import saved

    if not parts_that_run(saved()):
        raise cooccur.CooccurError(NO_CODE)
    result = cooccur.bench()
    print(result.summary(), file=sys.stderr)
    print(f"Passed: the right ranking in {result.seconds:.1f} s, of the 120 allowed.")


def submit(output: Path | None, name: str, assignment: str) -> None:
    """Zip your solutions and answer files, to hand in."""
    print(cooccur.submit(output, name=name, assignment=assignment))


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "init", init, "init my-workbook")
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--add", type=Path, metavar="FOLDER", help="an assignment, as handed out")
    parser.add_argument(
        "--example-course", action="store_true", help="for instructors: write that, not a workbook"
    )
    parser = add_command(commands, "status", status, "status")
    parser.add_argument("--assignment", default="", metavar="NAME", help="(default: the latest)")
    add_command(commands, "bench", bench, "bench")
    parser = add_command(commands, "submit", submit, 'submit --name "Your Name"')
    parser.add_argument("--assignment", default="", metavar="NAME", help="(default: the latest)")
    parser.add_argument("--name", default="", help="or student number; it is remembered")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="(default: submission.zip in the workbook)"
    )
