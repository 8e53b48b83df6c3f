"""A job's rows beside the right ones: whether they agree, and what can be seen to differ."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from cooccur.checks.problem import Rows
from cooccur.clustercheck.compare import Habits, unmatched

Row = tuple[Any, Any]
AS_WRITTEN = Habits(rounds=False, joins=False, fixed=(True, False))
ROWS_SHOWN = 12


def tidied(rows: Rows) -> list[Row]:
    """So that the job's choice of protocol, of tuples or lists, and of 7 or "7", is its own."""
    return [
        (_tidied(key), _tidied(value))
        for row in (rows.items() if isinstance(rows, Mapping) else rows)
        for key, value in [_cut(row[1]) if row[0] is None else row]
    ]


def agree(expected: list[Row], got: list[Row]) -> bool:
    return not any(_unmatched(expected, got))


def difference(expected: list[Row], got: list[Row]) -> str:
    """It says only what is true of these two."""
    missing, extra = _unmatched(expected, got)
    keys = [[repr(key) for key, _ in rows] for rows in (missing, extra)]
    if not got:
        return "Your job yields no rows."
    if agree(expected, [(value, key) for key, value in got]):
        return "Each row has its key and its value the wrong way round."
    if agree(expected, [(k, v[0] if isinstance(v, list) and len(v) == 1 else v) for k, v in got]):
        return "Each value is right, but is inside a list of its own."
    if not any(unmatched(expected, got, AS_WRITTEN)):
        return f"The list for `{_json(missing[0][0])}` has the right items in the wrong order."
    if not missing and not _unmatched(expected, list({repr(x): x for x in got}.values()))[1]:
        return "Every row is right, but some come out more than once."
    wanted, found = (Counter(_json(key) for key, _ in each) for each in (expected, got))
    if twice := [key for key, count in found.items() if count > wanted[key] == 1]:
        return f"The key `{twice[0]}` should have one row, and has {found[twice[0]]}."
    if not missing:
        return f"Every right row is there, but `{line(extra[0])}` should not be."
    if not extra:
        return f"No row is wrong, but not all come out: `{line(missing[0])}` is missing."
    if shared := [key for key in keys[0] if key in keys[1]]:
        right, wrong = missing[keys[0].index(shared[0])], extra[keys[1].index(shared[0])]
        return (
            f"The key `{_json(right[0])}` should have `{_json(right[1])}`, and has"
            f" `{_json(wrong[1])}`."
        )
    return f"`{line(missing[0])}` is missing, and `{line(extra[0])}` should not be there."


def first_out_of_order(expected: list[Row], got: list[Row]) -> str:
    pairs = ((n, *x) for n, x in enumerate(zip(expected, got, strict=True), 1))
    return next(
        (
            f"The rows are right, but not in order: reading the part files one after another, row"
            f" {number:,} is `{line(wrong)}`, and should be `{line(right)}`."
            for number, right, wrong in pairs
            if not agree([right], [wrong])
        ),
        "",
    )


def line(row: Row) -> str:
    return f"{_json(row[0])} → {_json(row[1])}"


def listed(rows: Sequence[Row], in_order: bool = False) -> str:
    lines = list(map(line, rows)) if in_order else sorted(map(line, rows))
    more = [f"… and {len(rows) - ROWS_SHOWN:,} more"] * (len(rows) > ROWS_SHOWN)
    return "\n".join(lines[:ROWS_SHOWN] + more) or "no rows"


def _unmatched(expected: list[Row], got: list[Row]) -> tuple[list[Row], list[Row]]:
    return unmatched(expected, got, AS_WRITTEN, any_order=False)


def _json(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text[:200] + "…" * (len(text) > 200)


def _cut(value: Any) -> Iterator[Any] | Row:
    """A protocol with no keys leaves the job to write the tab."""
    has_key = isinstance(value, str) and "\t" in value
    return iter(value.split("\t", 1)) if has_key else (None, value)


def _tidied(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_tidied, value))
    if isinstance(value, dict):
        return {key: _tidied(item) for key, item in sorted(value.items())}
    if isinstance(value, str) and value[:1] in tuple('"[{-0123456789'):
        with suppress(ValueError, RecursionError):
            return _tidied(json.loads(value))
    return value
