"""Count a stream of text: cut it into blocks, give them to threads, and mend the cuts."""

import re
import tempfile
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import IO, Any, NamedTuple

import numpy as np
from numba.core import event

from cooccur import progress
from cooccur.direct import kernels
from cooccur.direct.kernels import BREAK, Array
from cooccur.direct.totals import Totals, WeightTable
from cooccur.direct.vocabulary import Vocabulary
from cooccur.errors import CooccurError
from cooccur.jobs.functions import Weight

BLOCK_BYTES = 2**20
MAX_RUN_BYTES = 256 * 2**20
GAP_BYTES_IN_MEMORY = 32 * 2**20

BETWEEN_RUNS = re.compile(rb"[^\w\x80-\xff]")


class Counted(NamedTuple):
    """A block that a thread has finished, but for the words before `first` and after `last`."""

    totals: Totals
    ids: Array
    first: int
    last: int


def count(pieces: Iterable[bytes], target: str, f: Weight, workers: int = 1) -> Totals:
    """Totals for text that has one document a line, and ends with a line end."""
    weights, mine = WeightTable(f), threading.local()
    everyone: list[Totals] = []

    def count_block(block: bytes) -> Counted:
        if not hasattr(mine, "totals"):
            mine.totals = Totals(Vocabulary(), target, weights)
            everyone.append(mine.totals)
        ids = mine.totals.vocabulary.encode(block)
        return Counted(mine.totals, ids, *mine.totals.add(ids))

    with (
        ThreadPoolExecutor(workers) as pool,
        tempfile.SpooledTemporaryFile(GAP_BYTES_IN_MEMORY) as store,
    ):
        gap = OpenGap(store)
        running: deque[Future[Counted]] = deque()
        for block in blocks(pieces):
            running.append(pool.submit(count_block, block))
            if len(running) > 2 * workers:
                gap.follow(running.popleft().result())
        for future in running:
            gap.follow(future.result())
    totals = everyone.pop()
    while everyone:
        totals.absorb(everyone.pop())
    totals.documents += gap.documents
    return totals


def blocks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same text in blocks of about BLOCK_BYTES, never cut inside a word."""
    buffer, searched = bytearray(), 0
    for piece in pieces:
        buffer += piece
        while cut := BETWEEN_RUNS.search(buffer, max(BLOCK_BYTES - 1, searched)):
            yield bytes(memoryview(buffer)[: cut.end()])
            del buffer[: cut.end()]
            searched = 0
        searched = len(buffer)
        if searched > MAX_RUN_BYTES:
            raise CooccurError("The input has 256 MiB without a space: check that it is text.")
    yield bytes(buffer)


class OpenGap:
    """The words since the last anchor, which wait for the next one to learn their distances.

    In one huge document that can be most of the corpus, so `store` overflows to disk.
    """

    def __init__(self, store: IO[bytes]) -> None:
        self.documents = 0  # those whose end was the first thing in a block
        self._store = store
        self._parts: list[tuple[Totals, int]] = []  # whose ids, and how many
        self._after_target = self._in_document = False

    def follow(self, block: Counted) -> None:
        """Take the next block, in corpus order."""
        totals, ids, first, last = block
        if len(ids) == 0:
            return
        self.documents += self._in_document and bool(ids[0] == BREAK)
        self._in_document = bool(ids[-1] != BREAK)
        if first >= 0:
            self._extend(totals, ids[:first])
            self._close(before_target=bool(ids[first] == totals.target))
            self._after_target = bool(ids[last] == totals.target)
        self._extend(totals, ids[last + 1 :])

    def _extend(self, totals: Totals, ids: Array) -> None:
        self._store.write(ids.tobytes())
        self._parts.append((totals, len(ids)))

    def _close(self, before_target: bool) -> None:
        if self._after_target or before_target:
            self._store.seek(0)
            start, size = 0, sum(length for _, length in self._parts)
            for totals, length in self._parts:
                ids, distances = np.empty(length, np.uint32), np.empty(length, np.int64)
                ids[:] = np.frombuffer(self._store.read(ids.nbytes), np.uint32)
                kernels.measure_part(distances, start, size, self._after_target, before_target)
                totals.weigh(ids, distances)
                start += length
        self._store.seek(0)
        self._parts.clear()


class _CompileNotice(event.Listener):
    said = False

    def on_start(self, event: Any) -> None:
        if not self.said:
            self.said = True
            progress.say("Compiling the counter. This happens once.")

    def on_end(self, event: Any) -> None:
        pass


@cache
def prepare() -> None:
    """Load the compiled loops from Numba's cache, or else say so and compile them."""
    with event.install_listener("numba:compile", _CompileNotice()):
        count(["a é\n".encode()], "é", float)
