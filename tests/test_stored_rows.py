import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooccur.runners import stored_rows
from cooccur.runners.stored_rows import StoredRows


@pytest.fixture(autouse=True)
def little_memory(monkeypatch):
    monkeypatch.setattr(stored_rows, "BYTES_IN_MEMORY", 100)


def test_rows_come_back_sorted_to_every_reader(monkeypatch):
    monkeypatch.setattr(stored_rows, "ROWS_SORTED_AT_ONCE", 5)
    monkeypatch.setattr(stored_rows, "ROWS_IN_A_PAGE", 2)

    @given(st.lists(st.tuples(st.text(max_size=2), st.integers(), st.binary())))
    def agrees(rows):
        stored = StoredRows(StoredRows.in_order(rows))
        assert len(stored) == len(rows)
        assert list(zip(stored, stored, strict=True)) == [(row, row) for row in sorted(rows)]

    agrees()


def test_the_rows_are_never_all_in_memory(monkeypatch):
    monkeypatch.setattr(stored_rows, "ROWS_SORTED_AT_ONCE", 5000)
    tracemalloc.start()
    try:
        stored = StoredRows(StoredRows.in_order((f"{-n:1000}",) for n in range(50_000)))
        assert sum(len(text) for (text,) in stored) == 50_000_000
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()
