"""For each first letter, the file with the most such words: two rounds, and a composite key."""

from collections.abc import Iterable, Iterator

from cooccur.jobs.patterns import wordcount
from cooccur.jobs.patterns.pattern import PLACED_TEXT, Columns, Pattern, Round
from cooccur.jobs.patterns.wordcount import trimmed_words

COLUMNS: Columns = {"letter": str, "file": str, "count": int}


def letter_mapper(file: str, number: int, line: str) -> Iterator[tuple[tuple[str, str], int]]:
    for word in trimmed_words(line):
        yield (word[0].upper(), file), 1


def letter_reducer(key: tuple[str, str], counts: Iterable[int]) -> Iterator[tuple[str, str, int]]:
    letter, file = key
    yield letter, file, sum(counts)


def best_mapper(letter: str, file: str, count: int) -> Iterator[tuple[str, tuple[str, int]]]:
    yield letter, (file, count)


def best_reducer(letter: str, files: Iterable[tuple[str, int]]) -> Iterator[tuple[str, str, int]]:
    file, count = min(files, key=lambda each: (-each[1], each[0]))
    yield letter, file, count


class Letters(Pattern):
    PARTS = wordcount.PARTS | {
        "letter_counts": [letter_mapper, letter_reducer],
        "best_file": [best_mapper, best_reducer],
    }
    INPUT = PLACED_TEXT

    def rounds(self) -> list[Round]:
        own = self.parts
        return [
            Round(COLUMNS, own.letter_mapper, own.letter_reducer, own.add_counts),
            # JSON turns the tuples into lists.
            Round(
                COLUMNS,
                own.best_mapper,
                lambda key, files: own.best_reducer(key, map(tuple, files)),
            ),
        ]


if __name__ == "__main__":
    Letters.run()
