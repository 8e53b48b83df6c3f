"""How long `cooccur grade` takes over a class, with answers drawn from the tests' banks."""

import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from measure import heading, ours, row

from cooccur.classroom import coursework

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from answer_banks import answers, jobs

STUDENTS = 200
WITH_A_PROBLEM = 'notebooks = "0-2"\nproblems = ["no_orders"]'
# Each with the folder of its wrong answers. A notebook saves only a pass in code/.
CLASSES = {
    "nine exercises and a join problem, as `submit` packs them": (WITH_A_PROBLEM, "attempts"),
    "the same, with the wrong answers handed in as passes": (WITH_A_PROBLEM, "code"),
    "ten exercises, likewise": ('notebooks = "3,4,14"', "code"),
}


def _write_class(course: Path, folder: Path, wrong_in: str) -> None:
    """One answer in five is wrong, and no two files are alike."""
    chance, items = Random(0), coursework.of_a_course(course).items
    banks = {name: list(answers(exercise=name)) or jobs(name) for name in items}
    folder.mkdir()
    for student in range(STUDENTS):
        with zipfile.ZipFile(folder / f"student-{student}.zip", "w") as archive:
            for name, bank in banks.items():
                is_right = chance.random() < 0.8
                source = chance.choice([x.source for x in bank if x.is_right == is_right])
                place = "code" if is_right else wrong_in
                archive.writestr(f"answers/{place}/{name}.py", f"{source}\n# {student}\n")


def marking() -> None:
    heading(f"{STUDENTS} submissions of", "`cooccur grade --output`")
    for label, (settings, wrong_in) in CLASSES.items():
        with tempfile.TemporaryDirectory() as scratch:
            course, handed_in = Path(scratch), Path(scratch, "class")
            (course / "assignment.toml").write_text(settings)
            _write_class(course, handed_in, wrong_in)
            row(label, ours("grade", handed_in, "--course", course, "--output", course / "out"))
