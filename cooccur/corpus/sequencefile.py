"""Hadoop's SequenceFile, version 6: a header, then (key, value) records.

Records are stored as they are, with each value compressed, or compressed a block at a time.
A 16-byte sync mark recurs between them, so that Hadoop can start reading in the middle.
"""

import hashlib
import io
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from cooccur.corpus import codecs
from cooccur.corpus.writables import (
    BYTES,
    DECODERS,
    ENCODERS,
    TEXT,
    read_int,
    read_sized,
    read_vint,
    sized,
    take,
    vint,
)
from cooccur.errors import CooccurError

MAGIC = b"SEQ\x06"
SYNC_FOLLOWS = -1  # stands where a record's length would
SYNC = hashlib.md5(b"cooccur", usedforsecurity=False).digest()  # fixed, so output is repeatable
BLOCK_BYTES = 1_000_000  # Hadoop's default
MAX_HEADER_ITEMS = 10_000  # bytes in a class's name, and entries of metadata
MAX_BLOCK_RECORDS = 2**24


class Reader:
    """Reads the header at once. Raises EOFError wherever the file is cut short or damaged."""

    def __init__(self, name: str, stream: "io.BufferedReader[Any]") -> None:
        self.name, self.stream = name, stream
        if stream.read(4) != MAGIC:
            raise CooccurError(
                f"{name} is not a version 6 SequenceFile: `cooccur import` makes one."
            )
        self.key_class, self.value_class = self._read_class(), self._read_class()
        compressed, self.in_blocks = take(stream, 2)
        self.codec = self._read_class() if compressed else ""
        if (compressed or self.in_blocks) and self.codec not in codecs.DECOMPRESSORS:
            raise CooccurError(
                f"{name} is compressed with {self.codec!r}, which cannot be read: "
                "write it again with zlib, gzip, bzip2, snappy, lz4 or zstd."
            )
        entries = _at_most(MAX_HEADER_ITEMS, read_int(stream), "metadata entries")
        for _ in range(2 * entries):  # names and values
            read_sized(stream)
        self.sync = take(stream, 16)

    def require_documents(self) -> None:
        if self.value_class not in (TEXT, BYTES):
            raise CooccurError(
                f"{self.name} holds values of class {self.value_class!r}, which are not "
                "documents: choose a SequenceFile of Text or BytesWritable values."
            )

    def records(self) -> Iterator[tuple[Any, Any]]:
        """Keys and values as Python objects; bytes for a class that we do not know."""
        for key, value in self.raw_records():
            try:
                yield _decode(self.key_class, key), _decode(self.value_class, value)
            except UnicodeError as error:
                raise EOFError("a Text is not UTF-8") from error

    def raw_records(self) -> Iterator[tuple[bytes, bytes]]:
        for count, columns in self.blocks():
            key_sizes, keys, value_sizes, values = (io.BytesIO(self.unpack(c)) for c in columns)
            for _ in range(count):
                yield take(keys, read_vint(key_sizes)), take(values, read_vint(value_sizes))
            if value_sizes.read(1):
                raise EOFError("a block holds more records than it says")
        while self.stream.peek(1):
            size = read_int(self.stream)
            if size == SYNC_FOLLOWS:
                self._read_sync()
            else:
                key = take(self.stream, read_int(self.stream))
                yield key, self.unpack(take(self.stream, size - len(key)))

    def blocks(self) -> Iterator[tuple[int, list[bytes]]]:
        """Each block's record count, then its key sizes, keys, value sizes and values, packed."""
        while self.in_blocks and self.stream.peek(1):
            if read_int(self.stream) != SYNC_FOLLOWS:
                raise EOFError("a sync mark is missing")
            self._read_sync()
            count = _at_most(MAX_BLOCK_RECORDS, read_vint(self.stream), "records in a block")
            yield count, [read_sized(self.stream) for _ in range(4)]

    def unpack(self, data: bytes) -> bytes:
        return codecs.decompress(self.codec, data) if self.codec else data

    def _read_sync(self) -> None:
        if take(self.stream, 16) != self.sync:
            raise EOFError("a sync mark is wrong")

    def _read_class(self) -> str:
        size = _at_most(MAX_HEADER_ITEMS, read_vint(self.stream), "bytes in a class's name")
        return take(self.stream, size).decode(errors="replace")


def _at_most(limit: int, number: int, things: str) -> int:
    if not 0 <= number <= limit:
        raise EOFError(f"it claims {number:,} {things}, and the limit is {limit:,}")
    return number


def _decode(java_class: str, data: bytes) -> Any:
    return DECODERS[java_class](io.BytesIO(data)) if java_class in DECODERS else data


def write(
    out: IO[bytes],
    records: Iterable[tuple[Any, Any]],
    key_class: str,
    value_class: str,
    *,
    compress: bool,
) -> None:
    """Write `records` in zlib blocks (as the importer does) or as they are (as job 1 does)."""
    out.write(MAGIC + sized(key_class.encode()) + sized(value_class.encode()))
    out.write(b"\1\1" + sized(f"{codecs.PREFIX}DefaultCodec".encode()) if compress else b"\0\0")
    out.write(bytes(4) + SYNC)  # no metadata
    encoded = ((ENCODERS[key_class](key), ENCODERS[value_class](value)) for key, value in records)
    for number, block in enumerate(_in_blocks(encoded)):
        if compress or number:
            out.write(SYNC_FOLLOWS.to_bytes(4, signed=True) + SYNC)
        if compress:
            out.write(vint(len(block)))
            for column in zip(*block, strict=True):
                out.write(sized(zlib.compress(b"".join(vint(len(item)) for item in column))))
                out.write(sized(zlib.compress(b"".join(column))))
        else:
            for key, value in block:
                out.write(len(key + value).to_bytes(4) + len(key).to_bytes(4) + key + value)


def _in_blocks(records: Iterable[tuple[bytes, bytes]]) -> Iterator[list[tuple[bytes, bytes]]]:
    block, size = [], 0
    for key, value in records:
        block.append((key, value))
        size += len(key) + len(value)
        if size >= BLOCK_BYTES:
            yield block
            block, size = [], 0
    if block:
        yield block
