"""What a student sees under a problem."""

from html import escape

from cooccur import exercises
from cooccur.checks.definition import Judgement
from cooccur.checks.outside.judging import Verdict
from cooccur.checks.problem import STAGES, Problem
from cooccur.report.style import GREEN, GREY, ORANGE
from cooccur.workbook import cards, cost_pictures, flow, handed_out
from cooccur.workbook.check_report import explained
from cooccur.workbook.html import Picture, card, prose
from cooccur.workbook.statement import TOLD


def judged(problem: Problem, verdict: Judgement, has_saved: bool) -> Picture:
    assert isinstance(verdict, Verdict)
    hints, nothing = cards.hinted(problem.hints), Picture("", "")
    costs = cost_pictures.beside_the_budget(problem, verdict.costs) if verdict.costs else nothing
    finding = explained(verdict.finding, needs_files=False) if verdict.finding else ""
    if finding and verdict.options:
        finding += cards.folded("The job's options", cards.CODE.format(escape(verdict.options)))
    if verdict.state == "passed":
        note = f"Saved as `answers/code/{problem.name}.py`, which is an ordinary mrjob program."
        note += f" {TOLD}" * problem.has_hidden
        body = f"<b>✓ Passed.</b> {prose(note)}{costs.html}"
        return Picture(card(GREEN, body), f"Passed. {note}\n{costs.text}")
    note = _what_is_used(problem, has_saved)
    if verdict.state == "not attempted":
        found = finding and cards.folded("What <code>cooccur check</code> finds", finding)
        text = f"Not attempted. {note} {verdict.cause}".strip()
        return Picture(card(GREY, f"<b>Not attempted.</b> {note}{found}{hints}"), text)

    marks = ["✓"] * verdict.met + ["✗", "·", "·"]
    stages = " &nbsp; ".join(f"{mark} {stage}" for mark, stage in zip(marks, STAGES, strict=False))
    body = f"<b>✗ Not yet.</b> &nbsp; <small>{stages}</small>"
    if verdict.met == 1 and finding:
        body += f'<div style="margin-top:6px">{finding}</div>'
    else:
        body += f'<div style="margin-top:6px">{prose(verdict.explanation)}</div>'
        body += cards.details(verdict) + costs.html
        body += cost_pictures.why(verdict.cause, verdict.loads, problem.budget)
        records = flow.picture([each._replace(error="") for each in verdict.rounds]).html
        is_long = len(verdict.rounds) > 1
        body += cards.folded("Your records, step by step", records) if is_long else records
        body += finding and cards.folded("<code>cooccur check</code> finds a fault too", finding)
    has_options = any(name.startswith("--") for name in problem.example)
    args = f', args=problem_input("{problem.name}")[1]' * has_options
    note += (
        f" This version is kept as `answers/attempts/{problem.name}.py`, and `cooccur submit`"
        f' includes it. To draw it on lines of your own: `show_flow(attempt, [["…", "…"]]{args})`.'
    )
    text = "\n".join(filter(None, [f"Not yet. {verdict.text()}", costs.text, note.strip()]))
    return Picture(card(ORANGE, f"{body}<div><small>{prose(note)}</small></div>{hints}"), text)


def _what_is_used(problem: Problem, has_saved: bool) -> str:
    if has_saved:
        return "Your saved pass stands."
    if handed_out.worked_job(problem.name):
        return "The cells below use the worked solution for now."
    has_later_cells = any(problem.name in x.problems.split() for x in exercises.CHAPTERS[:-1])
    return "Until you pass, the cells below get their rows from one machine." * has_later_cells
