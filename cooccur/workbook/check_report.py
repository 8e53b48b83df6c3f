"""What `cooccur.check` found, as text, as JSON and as pictures."""

import shlex
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from itertools import groupby
from typing import Any

from cooccur.clustercheck.findings import Finding, Shown
from cooccur.clustercheck.remarks import THIN
from cooccur.clustercheck.search import Search
from cooccur.mapreduce.failures import brief
from cooccur.report.style import GREEN, GREY, ORANGE
from cooccur.workbook.flow import drawn
from cooccur.workbook.html import Picture, card, prose

TRIED = {
    "splits": "other splits",
    "reducers": "other numbers of reducers",
    "order": "values in other orders",
    "combiner": "the combiner never, again and on some records",
    "retry": "each task run twice",
    "shared": "fresh state",
    "hashes": "other string hashes",
    "files": "only the declared files",
}
LINES_SHOWN, ROUNDS_SHOWN = 12, 3


@dataclass(frozen=True, repr=False)
class Report:
    findings: list[Finding]  # faults first
    tried: str
    job: str
    is_a_class: bool
    needs_files: bool  # to be replayed
    args: list[str]
    seconds: float

    @classmethod
    def of(cls, search: Search, *more: Any) -> "Report":
        ways = [text for freedom, text in TRIED.items() if freedom in search.tried]
        count = len(search.lines)
        lines = f"{'a sample of ' * search.is_sampled}{count:,} line{'s' * (count > 1)}"
        tried = f"Tried on {lines}: {'; '.join(ways)}." if ways else ""
        if ways and "hashes" not in search.tried and all(f.harmless for f in search.findings):
            tried += " Time ran out before the rest."
        return cls(sorted(search.findings, key=lambda finding: finding.harmless), tried, *more)

    @property
    def faults(self) -> list[Finding]:
        return [finding for finding in self.findings if not finding.harmless]

    def headline(self) -> str:
        if count := len(self.faults):
            return f"{self.job} has {count} fault{'s' * (count > 1)} that a cluster can show."
        if any(finding.kind == THIN for finding in self.findings):
            return f"{self.job} could not be tested on this input."
        return f"No fault was found in {self.job}. {self.tried} That is not a proof."

    def as_dict(self) -> dict[str, Any]:
        def described(finding: Finding) -> dict[str, Any]:
            plain = ("kind", "step", "harmless", "freedom", "message", "cure")
            runs = [{"way": str(r.way), "output": r.output, "error": r.error} for r in finding.runs]
            return {name: getattr(finding, name) for name in plain} | {
                "input": [line.text for line in finding.input],
                "files": _files(finding),
                "smallest": finding.is_smallest,
                "runs": runs,
                "replay": list(self._replays(finding)),
            }

        findings = list(map(described, self.findings))
        return {"findings": findings, "summary": self.headline(), "seconds": round(self.seconds, 1)}

    def text(self) -> str:
        blocks = [_wrapped(self.headline())]
        for finding in self.findings:
            said = f"{_title(finding)} {finding.message}"
            blocks.append(_wrapped(said if finding.harmless else f"{said}\nCure: {finding.cure}"))
            for name, lines in _inputs(finding, self.needs_files):
                blocks.append(_listed(name, lines))
            for run in finding.runs:
                steps = [line for each in _rounds(run) for line in each[0].lines(each[1])]
                ending = [] if _draws_its_error(run) else run.error.splitlines()
                ending = ending or [f"output: {line}" for line in run.output[:LINES_SHOWN]]
                blocks.append(_listed(f"{_run_title(finding, run)}:", steps + ending, most=60))
            if replays := list(self._replays(finding)):
                blocks.append("\n  ".join([self._replay_title(), *replays]))
        return "\n\n".join(blocks)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        is_untested = any(finding.kind == THIN for finding in self.findings)
        colour = ORANGE if self.faults else GREY if is_untested else GREEN
        cards = [card(colour, escape(self.headline())), *map(self._card, self.findings)]
        return Picture('<div style="height:6px"></div>'.join(cards), "")._repr_html_()

    def _card(self, finding: Finding) -> str:
        if finding.harmless:
            return card(GREY, explained(finding, self.needs_files))
        replays = _block(self._replay_title(), list(self._replays(finding)))
        return card(ORANGE, explained(finding, self.needs_files) + replays)

    def _replay_title(self) -> str:
        return "To replay it, save that input, and run:" if self.needs_files else "To replay it:"

    def _replays(self, finding: Finding) -> Iterator[str]:
        files = _files(finding)
        for run in finding.runs:
            if self.is_a_class:
                args = f", args={self.args}" * bool(self.args)
                given = list(files if self.needs_files else files.values())
                yield f'show_flow({self.job}, {given}, way="{run.way}"{args})'
            else:
                words = [self.job, *files, "--way", str(run.way), *["--"] * bool(self.args)]
                yield shlex.join(["cooccur", "job", *words, *self.args])


def explained(finding: Finding, needs_files: bool) -> str:
    """As HTML, with its two runs side by side."""
    html = f"<b>{escape(_title(finding))}</b> {prose(finding.message)}"
    if finding.harmless:
        return html
    html += f'<div style="margin-top:6px"><b>Cure:</b> {prose(finding.cure)}</div>'
    html += "".join(_block(*each) for each in _inputs(finding, needs_files))
    sides = (
        f'<div style="flex:1 1 320px;min-width:0"><b>{escape(_run_title(finding, run))}</b>'
        + "".join(drawn(*each) for each in _rounds(run))
        + (_block("output", run.output or ["nothing"]) if not run.error else "")
        + (_block("", run.error.splitlines()) if run.error and not _draws_its_error(run) else "")
        + "</div>"
        for run in finding.runs
    )
    return html + _div("display:flex;flex-wrap:wrap;gap:20px;margin-top:8px", "".join(sides))


def _block(title: str, lines: list[str]) -> str:
    style = "font-family:monospace;font-size:13px;white-space:pre-wrap;margin-left:12px"
    text = escape("\n".join(_some(lines, LINES_SHOWN)))
    return _div("margin-top:6px", escape(title) + _div(style, text))


def _inputs(finding: Finding, needs_files: bool) -> Iterator[tuple[str, list[str]]]:
    size = "The smallest input" if finding.is_smallest else "A smaller input (time ran out)"
    files = _files(finding)
    for number, (name, lines) in enumerate(files.items()):
        which = f", {name}" if needs_files else f", split {number}" * (len(files) > 1)
        yield f"{size}{which}:", lines


def _files(finding: Finding) -> dict[str, list[str]]:
    """Under names that replace nothing of the user's, and that a job can still tell apart."""
    groups = groupby(finding.input, lambda line: line.file)
    found = {file.partition("/")[2]: [line.text for line in own] for file, own in groups}
    names = [name.rpartition("/")[2] for name in found]
    kept = names if len(set(names)) == len(names) else found
    return {f"smallest/{name}": lines for name, lines in zip(kept, found.values(), strict=True)}


def _div(style: str, html: str) -> str:
    return f'<div style="{style}">{html}</div>'


def _draws_its_error(run: Shown) -> bool:
    """A driver's is in none of its steps."""
    return any(step.error for step in run.rounds)


def _title(finding: Finding) -> str:
    return f"{'Note' if finding.harmless else 'Fault'}, step {finding.step}: {finding.kind}."


def _run_title(finding: Finding, run: Shown) -> str:
    is_usual = run is finding.runs[0] and len(finding.runs) > 1
    return f"{'As a laptop may run it' if is_usual else 'As a cluster may run it'} ({run.way})"


def _rounds(run: Shown) -> list[tuple[Any, Any]]:
    """The few from the first difference on, each with its mark."""
    at = run.mark[0] if run.mark else len(run.rounds)
    start = max(min(at, len(run.rounds) - ROUNDS_SHOWN), 0)
    shown = list(enumerate(run.rounds))[start : start + ROUNDS_SHOWN]
    return [(step, [run.mark[1:]] if run.mark and n == at else []) for n, step in shown]


def _wrapped(text: str) -> str:
    return "\n".join(textwrap.fill(line, 96) for line in text.split("\n"))


def _some(lines: list[str], most: int) -> list[str]:
    more = [f"… and {len(lines) - most:,} more"] * (len(lines) > most)
    return [brief(line, 400).encode(errors="replace").decode() for line in lines[:most]] + more


def _listed(title: str, lines: list[str], most: int = LINES_SHOWN) -> str:
    return "\n  ".join([title, *_some(lines, most)])
