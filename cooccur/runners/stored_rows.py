"""A job's rows in order, on disk, since there can be more of them than there was input."""

import heapq
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from typing import Any

ROWS_SORTED_AT_ONCE = 250_000
ROWS_IN_A_PAGE = 500
BYTES_IN_MEMORY = 8 * 2**20


class StoredRows:
    """Rows that can be read again and again, for as long as this object lives."""

    def __init__(self, rows: Iterable[Any] = ()) -> None:
        with ExitStack() as closing:
            closing.enter_context(suppress(OSError))  # a full disk has been reported already
            self._file = closing.enter_context(tempfile.SpooledTemporaryFile(BYTES_IN_MEMORY))
            weakref.finalize(self, closing.pop_all().close)
        self._count = 0
        self._pages = self._add(rows)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        return self._read(self._pages)

    @classmethod
    def in_order(cls, rows: Iterable[Any]) -> Iterator[Any]:
        """Like `sorted`, with only some of the rows in memory at a time."""
        scratch = cls()
        runs = [scratch._add(sorted(run)) for run in _batches(rows, ROWS_SORTED_AT_ONCE)]
        return heapq.merge(*map(scratch._read, runs))

    def _add(self, rows: Iterable[Any]) -> list[int]:
        """Returns where each new page starts."""
        pages = []
        for page in _batches(rows, ROWS_IN_A_PAGE):
            pages.append(self._file.tell())
            pickle.dump(page, self._file)
            self._count += len(page)
        self._file.flush()  # a full disk must show now, before anything is printed
        return pages

    def _read(self, pages: list[int]) -> Iterator[Any]:
        for start in pages:
            self._file.seek(start)
            yield from pickle.load(self._file)


def _batches(rows: Iterable[Any], size: int) -> Iterator[list[Any]]:
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        yield batch
