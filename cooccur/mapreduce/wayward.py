"""A task that uses Hadoop's freedoms as it is told to, and keeps every line that it sees."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from cooccur.mapreduce import shuffle
from cooccur.mapreduce.keys import Cut
from cooccur.mapreduce.pages import Page, Span
from cooccur.mapreduce.shuffle import Shuffle
from cooccur.mapreduce.tasks import Outcome, Task
from cooccur.mapreduce.way import PLAIN, Way

if TYPE_CHECKING:
    from cooccur.mapreduce.stage import Stage


@dataclass(frozen=True)
class Wayward(Task):
    way: Way = PLAIN
    careful: bool = True  # so that a failure loses no record of the picture

    def seen(self, outcome: Outcome, where: str, source: Iterable[Page]) -> Iterator[Page]:
        lines = outcome.trace.setdefault(where, [])
        for page in source:
            lines += shuffle.unpacked(page)
            yield page

    def stage(self, kind: str, outcome: Outcome) -> "Stage":
        def note_shape(pair: Any) -> Any:
            if isinstance(pair, tuple) and kind != "combiner":
                outcome.tuples.add(tuple(len(x) if isinstance(x, tuple) else 0 for x in pair))
            return pair

        stage = super().stage(kind, outcome)
        stage.careful, stage.seen, stage.tap = self.careful, True, note_shape
        stage.quiet, stage.to_the_end = stage.quiet or self.way.quiet, self.way.main
        stage.gives_lists = self.way.lists
        return stage

    def arranged(self, source: Iterable[Page], rules: Shuffle, cut: Cut) -> Iterable[Page]:
        """Lines that the sort cannot tell apart, in the order that was asked for."""
        if self.way.order == "kept":
            return source
        lines, found = _lines(source), []
        chance = random.Random(self.way.seed)
        ranked = zip(rules.ranks(cut.keys(lines)), lines, strict=True)
        for _, group in groupby(ranked, itemgetter(0)):
            tied = [line for _, line in group]
            if self.way.order == "shuffled":
                chance.shuffle(tied)
            elif self.way.order != "reversed":
                tied.sort()
            found += tied[::-1] if self.way.order in ("reversed", "descending") else tied
        return [found] * bool(found)

    def spilled(
        self, outcome: Outcome, rules: Shuffle, reducer: int, share: Iterable[Page], path: str
    ) -> list[Span]:
        how = self.way.combiner
        if not self.step.combines or how in ("once", "anyway"):
            return super().spilled(outcome, rules, reducer, share, path)
        pieces: list[Page] = [[], []]
        for _, group in groupby(_lines(share), lambda line: line.partition("\t")[0]):
            lines = list(group)
            cut = max(2 * len(lines) // 3, 1)  # unequal, or a mean of means would be right
            cut = len(lines) if how == "twice" else cut
            pieces[0] += lines[:cut]
            pieces[1] += lines[cut:]
        first, is_repeated = outcome, how in ("twice", "again")
        if is_repeated:  # then its first pass is drawn in a row of its own
            lines = outcome.trace.setdefault(f"first combine {reducer}", [])
            first = Outcome(counters=outcome.counters, trace={f"combine {reducer}": lines})
        spans = super().spilled(first, rules, reducer, [pieces[0]], path)
        if pieces[1] and how == "part":
            spans.append(shuffle.append(path, self.seen(outcome, f"combine {reducer}", pieces[1:])))
        elif pieces[1]:
            spans += super().spilled(first, rules, reducer, pieces[1:], path)
        if is_repeated and (merged := _lines(rules.merged(spans, path))):
            return super().spilled(outcome, rules, reducer, [merged], path)
        return spans


def _lines(source: Iterable[Page]) -> Page:
    return list(chain.from_iterable(map(shuffle.unpacked, source)))
