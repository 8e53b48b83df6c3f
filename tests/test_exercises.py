import pytest
from rare_answers import RARE
from student_answers import RIGHT, WRONG

from cooccur import exercises
from cooccur.checks import solution
from cooccur.exercises import check


def mistakes(name):
    for place, each in enumerate(exercises.named(name).checks):
        for number, mistake in enumerate(getattr(each, "mistakes", [])):
            yield f"named({name!r}).checks[{place}].mistakes[{number}]", mistake


@pytest.mark.parametrize("name", exercises.with_functions())
def test_the_worked_solution_passes_and_each_mistake_in_it_is_named(name):
    exercise = exercises.named(name)
    assert len(exercise.hints) >= 2
    assert check(name, solution.source(exercise)).state == "passed"
    found, expected = [], []
    for path, mistake in mistakes(name):
        if (mistake.edits or mistake.like) and not mistake.code:
            wrong = solution.edited(exercise, mistake.edits)
            if mistake.like:
                wrong += f"from cooccur.exercises import named\n{exercise.names[-1]} = {path}.like"
            found.append(check(name, wrong).cause)
            expected.append(mistake.explanation)
    assert found == expected


@pytest.mark.parametrize(("name", "source"), RIGHT, ids=[name for name, _ in RIGHT])
def test_any_right_answer_passes(name, source):
    assert check(name, source).text() == "passed"


@pytest.mark.parametrize(
    ("name", "source", "words"), WRONG + RARE, ids=[f"{n}: {w}" for n, _, w in WRONG + RARE]
)
def test_a_wrong_answer_is_explained(name, source, words, monkeypatch):
    if words == "does not seem to finish":
        monkeypatch.setattr("cooccur.checks.isolation.MAX_SECONDS", 5)
    judgement = check(name, source)
    assert judgement.state == "failed"
    assert words in judgement.text()
