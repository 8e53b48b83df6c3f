"""One page on how a class did. It loads nothing, and runs nothing."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape

from cooccur.checks.outside.judging import Verdict
from cooccur.checks.problem import Costs, Problem
from cooccur.classroom.coursework import Coursework
from cooccur.classroom.grading import Marked
from cooccur.classroom.marks import out_of
from cooccur.clustercheck.findings import FAULTS
from cooccur.report.style import BLUE, GREY, ORANGE, SKY
from cooccur.workbook.attempts import misconception
from cooccur.workbook.html import prose

Named = Sequence[tuple[str, Marked]]  # by the student, or else by the file

MISCONCEPTIONS_SHOWN = 15
MANY_ATTEMPTS = 5  # on one exercise, with no pass
STATES = {"passed": BLUE, "part marks": SKY, "tried": ORANGE, "not attempted": GREY}
HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse }
td, th { padding: 3px 14px 3px 0; text-align: left; vertical-align: top }
td { overflow-wrap: anywhere }
td:first-child, td:has(i) { white-space: nowrap }
tr + tr { border-top: 1px solid #8883 }
pre { background: #8882; padding: 8px; overflow-x: auto; font-size: 13px; margin: 4px 0 }
i { display: inline-block; height: 12px }
svg text { fill: currentColor; font-size: 11px }
</style>
"""


def page(work: Coursework, marked: Named, missing: Sequence[str], notes: Sequence[str]) -> str:
    title = escape(f"{work.given.name or 'The workbook'}: how the class did")
    read = [each for _, each in marked if each.readable]
    summary = f"{len(read)} submissions were marked."
    if read:
        middle = statistics.median(each.total for each in read)
        summary += f" The median is {middle:g} of {out_of(work)} points."
    sections = {
        "Where the class got stuck": _stuck(work, read),
        "The commonest misconceptions": _misconceptions(read),
        "What the problems cost": "".join(_costs(work, read)) or "<p>No job got that far.</p>",
        "Who may need help": _struggling(work, marked, missing),
        "To look into": "".join(f"<p>{escape(note)}</p>" for note in notes),
    }
    body = "".join(f"<h2>{name}</h2>\n{html}\n" for name, html in sections.items() if html)
    return f"{HEAD}<title>{title}</title>\n<h1>{title}</h1>\n<p>{summary}</p>\n{body}</html>\n"


def _table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """The cells are HTML already."""
    lines = ("".join(f"<td>{cell}</td>" for cell in row) for row in rows)
    head = "".join(f"<th>{name}</th>" for name in header)
    return f"<table><tr>{head}</tr>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _state(marked: Marked, name: str) -> str:
    if (state := marked.judgements[name].state) != "failed":
        return state
    return "part marks" if marked.earned[name] else "tried"


def _stuck(work: Coursework, marked: Sequence[Marked]) -> str:
    def bar(width: float, colour: str) -> str:
        return f'<i style="width:{width:.0f}px;background:{colour}"></i>'

    rows, stuck = [], Counter[str]()
    for name in work.items:
        states = Counter(_state(each, name) for each in marked)
        stuck[name] = states["part marks"] + states["tried"]
        tries = [
            len(x.failures.get(name, [])) for x in marked if _state(x, name) != "not attempted"
        ]
        bars = "".join(bar(240 * states[x] / max(len(marked), 1), c) for x, c in STATES.items())
        failed = f"{statistics.mean(tries):.1f}" if tries else ""
        rows.append([escape(name), bars, *(states[x] for x in STATES), failed])
    header = ["", "", *(f"{bar(10, c)} {x}" for x, c in STATES.items()), "failed attempts each"]
    worst = [f"<code>{escape(name)}</code> ({n})" for name, n in stuck.most_common(3) if n]
    lead = f"<p>The most students were stuck on {', '.join(worst)}.</p>" * bool(worst)
    return lead + _table(header, rows)


def _misconceptions(marked: Sequence[Marked]) -> str:
    """Only an exercise's last failing code is handed in, so an example is of a last attempt."""
    met, kept = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    examples: dict[tuple[str, str], str] = {}
    for each in marked:
        for name, judgement in each.judgements.items():
            logged = each.failures.get(name, [])
            if not (causes := logged + [misconception(judgement)] * bool(judgement.cause)):
                continue
            met.update({(name, cause[:400]) for cause in causes if cause})
            last = name, causes[-1][:400]
            kept[last] += each.judgements[name].state != "passed"
            if source := each.last_failing.get(name):
                shows = name, logged[-1][:400]
                examples[shows] = min(source, examples.get(shows, source), key=len)
    rows = []
    for (name, cause), count in met.most_common(MISCONCEPTIONS_SHOWN):
        code = f"<pre>{escape(examples.get((name, cause), '').strip())}</pre>"
        example = f"<details><summary>An example</summary>{code}</details>"
        rule, _ = FAULTS.get(cause.removeprefix("On a cluster: "), ("", ""))
        said = prose(cause + f". {rule}" * bool(rule)) + example * ((name, cause) in examples)
        rows.append([escape(name), count, kept[name, cause], said])
    if not rows:
        return "<p>None was named.</p>"
    lead = "<p>From the marking, and from the students' own logs of their attempts.</p>"
    return lead + _table(["", "students", "still stuck", "misconception"], rows)


def _costs(work: Coursework, marked: Sequence[Marked]) -> Iterator[str]:
    for name, item in work.items.items():
        verdicts = (x for each in marked if isinstance(x := each.judgements[name], Verdict))
        costs = [each.costs for each in verdicts if each.costs and each.met >= 2]
        if isinstance(item.work, Problem) and costs:
            rows = []
            for measure, values, most in zip(
                Costs._fields, zip(*costs, strict=True), item.work.budget, strict=True
            ):
                middle, over = statistics.median_low(values), sum(x > most for x in values)
                figures = [f"{x:,}" for x in (min(values), middle, max(values), most, over)]
                rows.append([measure, _spread(values, most), *figures])
            yield f"<h3>{escape(name)}: {len(costs)} right and safe jobs</h3>"
            yield _table(["records", "", "least", "median", "most", "budget", "over it"], rows)


def _spread(values: Sequence[int], budget: int) -> str:
    """A histogram from 0 to twice the budget. Whatever is beyond that is in the last bar."""
    bins = Counter(min(max(-(-10 * value // max(budget, 1)) - 1, 0), 19) for value in values)
    if not budget:
        bins = Counter(19 * (value > 0) for value in values)
    bars = "".join(
        f'<rect x="{15 * n}" y="{36 - (height := max(34 * count // len(values), 2))}" width="13"'
        f' height="{height}" fill="{BLUE if n < 10 else ORANGE}"><title>{count}</title></rect>'
        for n, count in bins.items()
    )
    axis = f'<path d="M0 36H300M149 0V38" stroke="{GREY}"/><text y="49">0</text>'
    axis += '<text x="149" y="49" text-anchor="middle">budget</text>'
    axis += '<text x="300" y="49" text-anchor="end">twice, or more</text>'
    return f'<svg width="300" height="52" role="img" aria-label="histogram">{axis}{bars}</svg>'


def _struggling(work: Coursework, marked: Named, missing: Sequence[str]) -> str:
    rows: list[list[object]] = []
    for student, each in sorted(marked, key=lambda pair: pair[1].total):
        reasons = [
            f"{len(causes)} failed attempts at {name}"
            for name, causes in each.failures.items()
            if len(causes) >= MANY_ATTEMPTS and each.judgements[name].state != "passed"
        ]
        if 2 * each.total < out_of(work):
            untried = sum(x.state == "not attempted" for x in each.judgements.values())
            reasons.insert(
                0, "under half marks" + f", with {untried} not attempted" * bool(untried)
            )
        if reasons and each.readable:
            rows.append([escape(student[:80]), each.total, escape("; ".join(reasons))])
    rows += [[escape(student), "", "handed nothing in"] for student in missing]
    return _table(["", "points", "why"], rows) if rows else "<p>Nobody stands out.</p>"
