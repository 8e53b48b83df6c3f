"""Every answer in the bank is judged, confined as in marking, and every diagnosis is reached."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from answer_banks import answers
from rare_answers import RARE
from student_answers import WRONG

from cooccur import exercises
from cooccur.checks.isolated import contract, diagnosis, differences, python_errors, repairs
from cooccur.confinement import Custody
from cooccur.exercises import check

pytestmark = pytest.mark.bank


def test_each_answer_is_judged_by_its_label_and_each_diagnosis_is_reached():
    bank = list(answers())
    sources = [(each.exercise, each.source) for each in bank] + [each[:2] for each in WRONG + RARE]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        judgements = list(pool.map(lambda each: check(*each, None, Custody()), sources))
    states = zip(bank, judgements, strict=False)
    assert [a for a, judgement in states if a.is_right != (judgement.state == "passed")] == []

    mistakes = [*python_errors.ADVICE, python_errors.UNDEFINED] + [
        mistake
        for exercise in exercises.with_functions().values()
        for each in exercise.checks
        for mistake in getattr(each, "mistakes", [])
        if mistake.code or not (mistake.edits or mistake.like)  # test_exercises makes the others
    ]
    general = [
        text
        for module in (contract, diagnosis, repairs)
        for name, text in vars(module).items()
        if name.isupper() and isinstance(text, str)
    ]
    wanted = {*(each.explanation for each in mistakes), *general}
    wanted |= {f"{text.capitalize()}." for text in differences.EVERY}
    unreached = wanted - {each.cause for each in judgements}
    assert not unreached, "\n".join(unreached)
