"""A bundle for Gradescope, and what it runs there.

python -m cooccur.classroom.autograder COURSE SUBMISSION RESULTS [--unconfined]
"""

import json
import sys
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from cooccur.checks.problem import Problem
from cooccur.classroom import coursework, grading, marks
from cooccur.classroom.coursework import RANKINGS, RUNS
from cooccur.classroom.written import Columns
from cooccur.errors import CooccurError
from cooccur.files import whole

# Gradescope's defaults are 768 MB and ten minutes, for the student's process and ours together.
MEMORY, SECONDS = 450 * 2**20, 560
NOT_REACHED = "Time or memory ran out before this was marked. Does an earlier answer never end?"

SETUP = """#!/usr/bin/env bash
# The image's own Python may be too old, so uv finds or fetches a newer one.
set -euo pipefail
cd "$(dirname "$0")"
if ! python3 -m pip --version >/dev/null 2>&1 || ! ldconfig -p | grep libseccomp >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq python3-pip libseccomp2
fi
python3 -m pip install --quiet --upgrade --target ../uv uv
export UV_PYTHON_INSTALL_DIR="$PWD/../pythons" UV_NO_CACHE=1
export SSL_CERT_FILE="${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}"
../uv/bin/uv venv --quiet --clear --python '>=3.11,<3.14' ../python
../uv/bin/uv pip install --quiet --compile-bytecode --python ../python/bin/python ./cooccur-*.whl
"""
RUN = """#!/usr/bin/env bash
# Gradescope copies this file to the folder above source/.
cd "$(dirname "$0")"
[ -d source ] || cd ..
mkdir -p results
echo '{{"score": 0, "output": "The autograder could not start. Tell your instructor."}}' \\
  > results/results.json
timeout --kill-after 10 {seconds} python/bin/python -I -m cooccur.classroom.autograder \\
  source/course submission results/results.json{flag}
exit 0
"""


def build(path: Path, course: Path, package: Path, unconfined: bool) -> None:
    run = RUN.format(seconds=SECONDS, flag=" --unconfined" * unconfined)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, text in {"setup.sh": SETUP, "run_autograder": run}.items():
            script = zipfile.ZipInfo(name)
            script.create_system, script.external_attr = 3, 0o100755 << 16  # Unix, and executable
            archive.writestr(script, text)
        archive.write(package, package.name)
        for file in sorted(course.rglob("*")):
            archive.write(file, Path("course", file.relative_to(course)))


def run(course: Path, submission: Path, results: Path, unconfined: bool) -> None:
    """The results are written after each item, so that a timeout loses only the rest."""

    def write(found: dict[str, Any]) -> None:
        with whole(results) as draft:
            draft.write_text(json.dumps(found), "utf-8")

    try:
        work, custody = (
            coursework.of_a_course(course),
            grading.custody_for_others(unconfined, MEMORY),
        )
    except CooccurError as error:
        advice = "rebuild the autograder with `cooccur handout --unconfined`"
        said = str(error).replace(
            "In a container or a spare account, add --unconfined", f"To go on, {advice}"
        )
        return write({"score": 0, "output": f"Nothing was marked. Tell your instructor: {said}"})
    tests = {
        name: {"name": name, "score": 0, "max_score": most, "output": NOT_REACHED}
        for name, most in work.points.items()
    }
    # Exercises are quick, so they go first. The runs and rankings are marked with no items.
    names = sorted(work.items, key=lambda name: isinstance(work.items[name].work, Problem))
    plain = replace(work.given, points={})
    parts = [replace(work, given=plain, items={name: work.items[name]}) for name in names]
    parts += [replace(work, items={})] * bool({RUNS, RANKINGS} & work.points.keys())
    said = ""
    for part in parts:
        write({"output": said, "output_format": "text", **_scored(tests)})
        [marked] = grading.mark(
            [submission], part, custody, None if part.items else Columns(work.given)
        )
        tests |= {test["name"]: test for test in marks.as_gradescope(marked, part)["tests"]}
        said = marked.problem
    write({"output": said, "output_format": "text", **_scored(tests)})


def _scored(tests: dict[str, Any]) -> dict[str, Any]:
    score = coursework.tidy(sum(test["score"] for test in tests.values()))
    return {"score": score, "tests": list(tests.values())}


if __name__ == "__main__":
    course, submission, results = map(Path, sys.argv[1:4])
    run(course, submission, results, "--unconfined" in sys.argv[4:])
