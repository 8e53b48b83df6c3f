"""A reducer is shared among cores only where nobody could tell."""

from pathlib import Path

import pytest
from test_any_job import write

import cooccur
from cooccur.mapreduce import sharing
from cooccur.mapreduce.pages import Span

COUNTING = "yield key, [sum(values), {}]"
REMEMBER = {
    "attribute": {"reducer": "self.n = getattr(self, 'n', 0) + 1; " + COUNTING.format("self.n")},
    "class list": {
        "body": "seen = []",
        "reducer": COUNTING.format("self.seen.append(1) or len(self.seen)"),
    },
    "global": {
        "top": "import itertools; N = itertools.count()",
        "reducer": COUNTING.format("next(N)"),
    },
    "helper": {
        "top": "def n(seen=[]): seen.append(1); return len(seen)",
        "reducer": COUNTING.format("n()"),
    },
    "closure": {
        "top": "n = (lambda s: lambda: s.append(1) or len(s))([])",
        "reducer": COUNTING.format("n()"),
    },
    "method": {
        "body": "def n(s, _=iter(range(10**6))): return next(_)",
        "reducer": COUNTING.format("self.n()"),
    },
    "bound": {"top": "n = iter(range(10**6)).__next__", "reducer": COUNTING.format("n()")},
    "random": {
        "top": "import random; random.seed(1)",
        "reducer": COUNTING.format("random.random()"),
    },
    "final": {"body": "def reducer_final(self): yield 'end', 0"},
    "other keys": {"body": "def combiner(self, key, values): yield key[::-1], sum(values)"},
}
FORGET = {
    "sum": {},
    "sorted": {"body": "SORT_VALUES = True", "reducer": "yield key, list(values)"},
    "helpers": {
        "top": "import math; from collections import Counter; LEAST = 1",
        "body": "def total(self, values): return math.fsum(Counter(values).values()) + LEAST",
        "reducer": "self.increment_counter('a', 'b'); yield key, self.total(values)",
    },
}


@pytest.mark.parametrize("name", [*REMEMBER, *FORGET])
def test_any_number_of_cores_gives_the_same_bytes(name, monkeypatch):
    write(**(REMEMBER | FORGET)[name])
    Path("in.txt").write_text(
        "".join(f"w{n % 701} w{n % 13} é{n % 5}\n" for n in range(3000)), "utf-8"
    )
    monkeypatch.setattr(sharing, "SMALLEST_SHARE", 100)
    counts, real = [], sharing.shares
    monkeypatch.setattr(
        sharing, "shares", lambda *args: counts.append(len(real(*args))) or real(*args)
    )
    one, many = (cooccur.run_job("mine.py", "in.txt", mappers=3, workers=n) for n in (1, 7))
    assert one.text() == many.text() and one.counters().equals(many.counters())
    assert counts == [1, 7 if name in FORGET else 1]


def test_shares_are_even_when_each_span_has_its_own_keys():
    spans = []
    for name, keys in [("a", range(40_000)), ("b", range(40_000, 70_000))]:
        size = Path(name).write_bytes(b"".join(b"%05d\t1\n" % key for key in keys))
        spans.append(Span(name, 0, size))
    first, second = (sum(s.end - s.start for s in share) for share in sharing.shares(spans, 2))
    assert first == pytest.approx(second, rel=0.1)
