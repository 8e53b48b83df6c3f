"""Job 1: documents in, a score for every word out."""

import pickle
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from cooccur.doublepair import DoublePair
from cooccur.jobs.base import Job, Records
from cooccur.jobs.functions import Weight
from cooccur.jobs.protocols import DocumentProtocol, PairProtocol, RowProtocol


class ScoreWords(Job):
    INPUT_PROTOCOL = DocumentProtocol
    OUTPUT_PROTOCOL = RowProtocol

    def internal_protocol(self) -> PairProtocol:
        to_wire = self._plain_to_wire if self.options.code else self.parts.to_wire
        return PairProtocol(to_wire, self.parts.from_wire)

    def _plain_to_wire(self, pair: DoublePair) -> str:
        """A right f may give True or a NumPy number, which a right wire form need not expect."""
        if type(pair.first) not in (int, float) or type(pair.second) not in (int, float):
            pair = self.parts.DoublePair(float(pair.first), float(pair.second))
        return self.parts.to_wire(pair)

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--target", help="one word, as the tokenizer gives it")
        self.add_passthru_arg("--func", type=int, default=0, help="which f")
        self.add_file_arg("--pickled-func", help="any other f")
        self.add_passthru_arg(
            "--in-mapper", type=int, help="combine in the mapper, this many words"
        )

    @cached_property
    def f(self) -> Weight:
        path = self.options.pickled_func
        if path:
            return pickle.loads(Path(path).read_bytes())
        return getattr(self.parts, f"f{self.options.func}")

    def map_all(self, records: Records, step_num: int) -> Records:
        output, limit = super().map_all(records, step_num), self.options.in_mapper
        return self.parts.combine_in_mapper(output, limit) if limit else output

    def mapper_init(self) -> None:
        self.targets = self.words = 0

    def mapper(self, _: None, document: str) -> Records:
        target = self.options.target
        if target in document.lower() or not document.isascii():
            self.targets += self.parts.tokenize(document).count(target)
        for record in self.parts.mapper(document, target, self.f):
            self.words += 1
            yield record

    def mapper_final(self) -> None:
        self.count("target occurrences", self.targets)  # no record shows that there were any
        self.count("words", self.words + self.targets)

    def combiner(self, word: str, pairs: Iterable[DoublePair]) -> Records:
        return self.parts.combiner(word, pairs)

    def reducer(self, word: str, pairs: Iterable[DoublePair]) -> Records:
        return self.parts.reducer(word, pairs)


if __name__ == "__main__":
    ScoreWords.run()
