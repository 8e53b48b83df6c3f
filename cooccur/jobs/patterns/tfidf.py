"""tf-idf: how much each word marks out each document. Only the non-zero cells are made."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

from cooccur.files import csv_line
from cooccur.jobs.patterns import wordcount
from cooccur.jobs.patterns.pattern import Groups, Pattern, Round
from cooccur.jobs.patterns.wordcount import trimmed_words


def tfidf_mapper(name: str, text: str) -> Iterator[tuple[tuple[str, str], int]]:
    for word, count in Counter(trimmed_words(text)).items():
        yield (word, name), count
        yield (word, ""), 1  # sorts first, so the reducer knows how many documents have the word


def tfidf_reducer(groups: Groups, documents: int) -> Iterator[tuple[str, str, float]]:
    idf = 0.0
    for (word, name), counts in groups:
        if name == "":
            idf = math.log(documents / sum(counts))
        else:
            yield word, name, sum(counts) * idf


class TfIdf(Pattern):
    PARTS = wordcount.PARTS | {"tfidf": [tfidf_mapper, tfidf_reducer]}
    INPUT = {"document": str, "text": str}
    OPTIONS = {"min_score": 0.0}
    RESULT = "tfidf.csv"

    def rounds(self) -> list[Round]:
        own, total = self.parts, self.given["total"]
        columns = {"word": str, "document": str, "tfidf": float}
        return [
            Round(
                columns,
                own.tfidf_mapper,
                lambda groups: own.tfidf_reducer(groups, total),
                own.add_counts,
                ordered=True,
            )
        ]

    def chosen(self, rows: Iterable[Any]) -> Iterator[Any]:
        """Those of the words that reach min_score in some document."""
        least = self.given["min_score"]
        for _, group in groupby(rows, itemgetter(0)):
            cells = list(group)
            if not least or any(value >= least for _, _, value in cells):
                yield from cells

    def lines(self, rows: Iterable[Any], documents: list[str]) -> Iterator[str]:
        """CSV, with a row for each word and a column for each document."""
        yield csv_line(["word", *documents])
        column = {name: number for number, name in enumerate(documents)}
        for word, cells in groupby(rows, itemgetter(0)):
            dense = ["0"] * len(documents)
            for _, name, value in cells:
                dense[column[name]] = str(value or 0)
            yield f"{csv_line([word]).rstrip()},{','.join(dense)}\n"


if __name__ == "__main__":
    TfIdf.run()
