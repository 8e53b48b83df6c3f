"""`cooccur check`, as someone with a job of their own meets it."""

import json
import shlex
from pathlib import Path

import mrjob.examples
import pytest
from mrjob.job import MRJob
from test_any_job import write

import cooccur
from cooccur.files import PACKAGE
from cooccur.jobs.patterns.parts import PARTS
from cooccur.workbook import folder
from cooccur.workbook.flow import show_flow

COUNTS_RECORDS = {"body": "def combiner(self, key, values): yield key, len(list(values))"}
PROSE = str(Path(__file__).parent / "jobs/inputs/harbour.txt")


def kinds(lines=None, **parts):
    write(**parts)
    report = cooccur.check("mine.py", [lines] if lines else "in.txt", seconds=60)
    return [finding.kind for finding in report.findings]


def test_a_right_job_is_not_called_proven(cli):
    status, out, _ = cli("check", *write()[1:])
    assert status == 0
    assert "No fault" in out and "other splits" in out and "not a proof" in " ".join(out.split())


def test_a_fault_is_shrunk_repeats_and_can_be_replayed(cli):
    command = "check", *write(**COUNTS_RECORDS)[1:], "--json"
    status, out, _ = cli(*command)
    [finding] = json.loads(out)["findings"]
    assert (status, finding["kind"], finding["step"]) == (3, "combiner", 1)
    assert not finding["harmless"] and finding["input"] == ["an old owl", "an owl"]
    assert json.loads(cli(*command).out)["findings"] == [finding]
    Path("smallest").mkdir()
    for name, lines in finding["files"].items():
        Path(name).write_text("\n".join(lines))
    first, second = (cli(*shlex.split(replay)[1:]) for replay in finding["replay"])
    assert first.status == second.status == 0 and first.out != second.out
    Path("in.txt").write_text("an an an\n")
    assert "first combine: an → 2; an → 1\n  combine: >>> an → 2 <<<" in cli(*command[:-1]).out


def test_a_class_is_replayed_by_show_flow_and_its_text_stays_text():
    class First(MRJob):
        def mapper(self, _, line):
            yield "key", line

        def reducer(self, key, values):
            yield key, next(values)

    report = cooccur.check(First, [["<script>a", "<script>b", "<script>c"]])
    assert "<script>" not in report._repr_html_() and "&lt;script&gt;" in report._repr_html_()
    replays = report.as_dict()["findings"][0]["replay"]
    first, second = (repr(eval(x, {"show_flow": show_flow, "First": First})) for x in replays)
    assert first.split("reduce:")[1] != second.split("reduce:")[1]


@pytest.mark.parametrize(
    ("kind", "parts"),
    [
        ("float rounding", {"mapper": "yield from (('k', .1 * len(w)) for w in line.split())"}),
        ("list order", {"mapper": "yield 0, line", "reducer": "yield key, [x for x in values]"}),
        ("useless combiner", {"body": "def combiner(s, k, vs): yield from ((k, v) for v in vs)"}),
        ("keeps all values", {"reducer": "yield key, len(list(values))"}),
        ("skew", {"mapper": "yield from ((len(w) > 1, 1) for w in line.split())"}),
        ("random", {"top": "import random", "reducer": "yield key, random.random()"}),
        ("thin input", {"mapper": "yield line, 1"}),
    ],
)
def test_a_note_is_no_fault(kind, parts):
    write(**parts)
    report = cooccur.check("mine.py", [sorted(set(Path(PROSE).read_text("utf-8").split("\n")))])
    assert kind in [finding.kind for finding in report.findings] and not report.faults
    assert ("could not be tested" in report.headline()) == (kind == "thin input")


def test_a_job_that_cannot_end_is_stopped(monkeypatch):
    monkeypatch.setattr("cooccur.clustercheck.trials.SECONDS_A_RUN", 1.0)
    assert kinds(mapper="while True: yield from ()") == ["endless"]
    assert kinds(mapper="yield 0, len(bytearray(2**32))") == ["memory"]
    assert kinds(["a", "", "a"], mapper="yield line[0], 1") == ["crash"]


def test_a_large_input_is_sampled_so_that_keys_repeat():
    lines = [f"customer{n % 40_000}" for n in range(120_000)]
    assert kinds(lines, body="def combiner(s, k, vs): yield k, 1") == ["combiner"]


def test_bytes_that_are_not_utf8_reach_the_job(cli):
    command = write(**COUNTS_RECORDS)[1:]
    Path("in.txt").write_bytes(b"caf\xe9 caf\xe9 caf\xe9\r\n")
    status, out, _ = cli("check", *command)
    assert status == 3 and "café → 3" in out


def test_mrjobs_own_examples():
    examples = Path(mrjob.examples.__file__).parent
    assert cooccur.check(examples / "mr_count_lines_wrong.py", PROSE).faults
    assert not cooccur.check(examples / "mr_count_lines_right.py", PROSE).faults


@pytest.mark.parametrize("name", PARTS)
def test_part_twos_jobs_pass(name):
    options = {"grep": {"pattern": "the"}, "pmi": {"threshold": 2}}.get(name, {})
    report = cooccur.check(name, [PROSE, PROSE.replace("harbour", "mountain")], **options)
    assert report.headline().startswith("No fault")


def test_part_ones_jobs_pass():
    scores = cooccur.check(PACKAGE / "jobs/score_words.py", PROSE, target="the", func=1)
    top = cooccur.check(PACKAGE / "jobs/top_words.py", [["1.0\ta", "2.0\tb", "1.0\tc"]], top=2)
    assert scores.headline().startswith("No fault") and top.headline().startswith("No fault")


def test_the_gate_stops_a_combiner_that_is_right_only_once(workbook, monkeypatch, refused):
    monkeypatch.setattr("cooccur.apps.bench.require_passes", lambda sources: None)
    folder.save(
        "combiner",
        "def combiner(word, pairs):\n    weights = [pair.second for pair in pairs]\n"
        "    yield word, DoublePair(len(weights), sum(weights))",
    )
    assert "not safe on a cluster, in score_words" in refused("bench")


@pytest.mark.parametrize(
    ("args", "words"),
    [(["none.py", "in.txt"], "no job"), (["mine.py", "none.txt"], "none.txt")],
)
def test_what_cannot_be_checked_is_an_error(refused, args, words):
    write()
    assert words in refused("check", *args)
