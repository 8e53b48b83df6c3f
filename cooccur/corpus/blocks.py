"""A SequenceFile block's values as document lines, without a Python step for each value."""

import io
import re
from functools import lru_cache

import numpy as np

from cooccur.corpus.writables import read_vint

POSITIVE_VINT = re.compile(rb"[\0-\x7f]|\x8f.|\x8e..|\x8d...|\x8c....", re.DOTALL)


@lru_cache(2**16)
def _length(data: bytes) -> int:
    return read_vint(io.BytesIO(data))


def text_lines(count: int, sizes: bytes, values: bytes) -> bytes:
    """A Text is its length, then its bytes. Line ends in place of the lengths split them."""
    if len(sizes) > 5 * count:
        raise EOFError("a block holds more records than it says")
    if sizes.isascii():
        lengths = np.frombuffer(sizes, np.uint8).astype(np.int64)
    else:
        lengths = np.fromiter(map(_length, POSITIVE_VINT.findall(sizes)), np.int64)
    if len(lengths) != count or lengths.sum() != len(values) or not lengths.all():
        raise EOFError("a block's lengths do not add up")
    starts = np.cumsum(lengths) - lengths
    prefixes = np.maximum(-111 - np.frombuffer(values, np.int8)[starts].astype(np.int64), 1)
    if (prefixes > np.minimum(lengths, 5)).any():
        raise EOFError("a value's length is impossible")
    lines = bytearray(values).replace(b"\n", b" ").replace(b"\r", b" ")
    for offset in range(prefixes.max(initial=0)):
        mark = b"\r" if offset else b"\n"  # one line end for each value; the rest are removed
        np.frombuffer(lines, np.uint8)[starts[prefixes > offset] + offset] = ord(mark)
    return bytes(lines[1:].replace(b"\r", b"")) + b"\n" * bool(count)
