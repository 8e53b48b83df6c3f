"""try-course, handout and grade."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import cooccur
from cooccur.cli.options import Commands, add_command

COURSE_HELP = "an assignment's folder, with its assignment.toml"


def try_course(course: Path) -> None:
    """Try an assignment: your solutions pass, an empty job fails, and the budgets are met."""
    print(cooccur.try_course(course))


def handout(course: Path, output: Path, unconfined: bool) -> None:
    """Try an assignment, and write the student's copy and Gradescope's autograder."""
    out = cooccur.handout(course, output, unconfined=unconfined)
    print(f"Give {out / 'student'} to the class. Keep {out / 'autograder.zip'} from them.")


def grade(as_json: bool, **options: Any) -> None:
    """Mark workbooks, zips, or all that Canvas or Moodle gave you.

    It prints a CSV of marks, or with --roster the file to import. --output writes both, with each
    student's feedback and a report on the class. The students' code is confined as it runs.
    """
    from cooccur.classroom import marks

    work, marked, gradebook, notes = cooccur.mark_class(**options)
    if as_json:
        print(*(json.dumps(marks.as_gradescope(each, work)) for each in marked), sep="\n")
    elif not options["output"]:
        sys.stdout.write(gradebook or marks.as_csv(marked, work))
    summary = f"Graded {sum(each.readable for each in marked)} of {len(marked)}."
    if options["output"]:
        summary += f" Start with {options['output'] / 'report.html'}."
    print(*notes, summary, sep="\n", file=sys.stderr)


def _numbers(text: str) -> list[int]:
    from cooccur.classroom.assignment import numbers

    try:
        return numbers(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError("give numbers and ranges, such as 1-5,8") from error


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "try-course", try_course, "try-course hw1")
    parser.add_argument("course", type=Path, metavar="COURSE", help=COURSE_HELP)

    parser = add_command(commands, "handout", handout, "handout hw1 hw1-out")
    parser.add_argument("course", type=Path, metavar="COURSE", help=COURSE_HELP)
    parser.add_argument("output", type=Path, metavar="OUT", help="a new folder")
    parser.add_argument(
        "--unconfined", action="store_true", help="the autograder does not confine students' code"
    )

    example = "grade submissions.zip --course hw1 --roster grades.csv --output marked"
    parser = add_command(commands, "grade", grade, example)
    parser.add_argument(
        "submissions", nargs="*", metavar="WORKBOOK|ZIP", help="(default: this workbook)"
    )
    parser.add_argument("--course", type=Path, help=f"{COURSE_HELP} (default: this one)")
    parser.add_argument("--roster", type=Path, metavar="CSV", help="from Canvas or Moodle")
    parser.add_argument("--column", default="", help="the assignment's name in the roster")
    parser.add_argument("--output", type=Path, metavar="DIR", help="a new folder for everything")
    parser.add_argument(
        "--notebooks", type=_numbers, default=[], metavar="1-5,8", help="grade only these"
    )
    parser.add_argument(
        "--json",
        dest="as_json",
        action="store_true",
        help="print Gradescope's results, a line a submission",
    )
    parser.add_argument(
        "--unconfined",
        action="store_true",
        help="RUN THE STUDENTS' CODE WITH YOUR PERMISSIONS, where it cannot be confined",
    )
