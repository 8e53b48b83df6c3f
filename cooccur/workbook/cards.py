"""What a student sees under an exercise."""

from collections.abc import Sequence
from html import escape
from inspect import isgeneratorfunction

from cooccur.checks.definition import Exercise, Judgement
from cooccur.report.style import GREEN, GREY, ORANGE
from cooccur.workbook import html

CODE = '<span style="font-family:monospace;white-space:pre-wrap">{}</span>'


def judged(exercise: Exercise, judgement: Judgement, has_saved: bool) -> html.Picture:
    name = exercise.name
    if judgement.state == "passed":
        note = f"Saved as `answers/code/{name}.py`. The cells below now run your code."
        return html.Picture(
            html.card(GREEN, f"<b>✓ Passed.</b> {html.prose(note)}"), f"Passed. {note}"
        )
    note = f"The cells below use {'your saved pass' if has_saved else 'the reference'} for now."
    if judgement.state == "not attempted":
        body = f"<b>Not attempted.</b> {note}{hinted(exercise.hints)}"
        return html.Picture(html.card(GREY, body), f"Not attempted. {note}")
    name = next(
        (each for each in exercise.names[::-1] if each in judgement.case), exercise.names[0]
    )
    call = f"attempt.{name}(...)"
    if isgeneratorfunction(exercise.solution[exercise.names.index(name)]):
        call = f"list({call})"
    note += (
        f" To experiment with this one, call `{call}` in a new cell. It is kept in"
        " `answers/attempts/`, and `cooccur submit` includes your attempts."
    )
    change = judgement.change and folded("Show the change", CODE.format(escape(judgement.change)))
    body = (
        f"<b>✗ Not yet.</b> {html.prose(judgement.explanation)}{details(judgement)}"
        f"<small>{html.prose(note)}</small>{hinted(exercise.hints)}{change}"
    )
    return html.Picture(html.card(ORANGE, body), f"Not yet. {judgement.text()}\n{note}")


def details(judgement: Judgement) -> str:
    return html.table([[name, CODE.format(escape(x))] for name, x in judgement.details().items()])


def notice(text: str) -> html.Picture:
    return html.Picture(html.card(ORANGE, html.prose(text)), text)


def hinted(hints: Sequence[str], number: int = 1) -> str:
    """Each hint is folded inside the one before."""
    if number > len(hints):
        return ""
    inside = html.prose(hints[number - 1]) + hinted(hints, number + 1)
    return folded(f"Hint {number} of {len(hints)}", inside)


def folded(title: str, inside: str) -> str:
    return f'<details style="margin-top:4px"><summary>{title}</summary>{inside}</details>'
