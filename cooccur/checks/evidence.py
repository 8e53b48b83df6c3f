"""A check's own process can claim anything, so another's pass is decided here, from its answers."""

import base64
import io
import pickle
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Any

from cooccur.checks.definition import Check, Exercise
from cooccur.checks.isolated.values import plain, same
from cooccur.confinement import PlainData


def written(answers: Sequence[Any]) -> str:
    return base64.b64encode(pickle.dumps(_built_in(plain(answers)))).decode()


def bears_out(exercise: Exercise, evidence: str, references: str) -> bool:
    """Both are every case's answer, as `written`."""
    checks = [x for x in exercise.checks if isinstance(x, Check) for _ in x.all_cases]
    with suppress(Exception):  # it may be anything at all
        got, right = (
            PlainData(io.BytesIO(base64.b64decode(x))).load() for x in (evidence, references)
        )
        return all(
            check.accepts[1](ours) if check.accepts else same(ours, theirs, check.any_order)
            for check, ours, theirs in zip(checks, got, right, strict=True)
        )
    return False


def _built_in(value: Any) -> Any:
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    if isinstance(value, Mapping):
        return {_built_in(key): _built_in(item) for key, item in value.items()}
    for kind in (tuple, frozenset, set):
        if isinstance(value, kind):
            return kind(map(_built_in, value))
    kinds: dict[Any, Any] = {bool: bool, Integral: int, Real: float, bytes | bytearray: bytes}
    for kind, made in kinds.items():
        if isinstance(value, kind):
            return made(value)
    return None if value is None else str(value)
