"""Hadoop's byte forms for numbers and text."""

import struct
from collections.abc import Callable
from typing import IO, Any

TEXT = "org.apache.hadoop.io.Text"
BYTES = "org.apache.hadoop.io.BytesWritable"
DOUBLE = "org.apache.hadoop.io.DoubleWritable"
INT = "org.apache.hadoop.io.IntWritable"
LONG = "org.apache.hadoop.io.LongWritable"

MAX_FIELD_BYTES = 2**30
READ_BYTES = 2**24


def take(stream: IO[bytes], size: int) -> bytes:
    """Exactly `size` bytes. The size came from a file, so it may be a lie."""
    if not 0 <= size <= MAX_FIELD_BYTES:
        raise EOFError(f"a field claims {size:,} bytes, and the limit is 1 GiB")
    if size <= READ_BYTES:
        data = stream.read(size)
    else:  # so that no memory is set aside for bytes that may not be there
        data = b"".join(
            stream.read(min(size - at, READ_BYTES)) for at in range(0, size, READ_BYTES)
        )
    if len(data) < size:
        raise EOFError("it ends in the middle of a record")
    return data


def read_int(stream: IO[bytes]) -> int:
    return int.from_bytes(take(stream, 4), signed=True)


def vint(number: int) -> bytes:
    """One byte from -112 to 127. Otherwise a byte for the sign and length, then the digits."""
    if -112 <= number <= 127:
        return number.to_bytes(signed=True)
    magnitude, base = (~number, -120) if number < 0 else (number, -112)
    size = (magnitude.bit_length() + 7) // 8
    return (base - size).to_bytes(signed=True) + magnitude.to_bytes(size)


def read_vint(stream: IO[bytes]) -> int:
    byte = stream.read(1) or take(stream, 1)  # a call saved, unless there is an error to raise
    first = byte[0] - 256 * (byte[0] > 127)
    if first >= -112:
        return first
    if first >= -120:
        return int.from_bytes(take(stream, -112 - first))
    return ~int.from_bytes(take(stream, -120 - first))


def sized(data: bytes) -> bytes:
    return vint(len(data)) + data


def read_sized(stream: IO[bytes]) -> bytes:
    return take(stream, read_vint(stream))


ENCODERS: dict[str, Callable[[Any], bytes]] = {
    TEXT: lambda text: sized(text.encode()),
    DOUBLE: struct.Struct(">d").pack,
}
DECODERS: dict[str, Callable[[IO[bytes]], Any]] = {
    TEXT: lambda stream: read_sized(stream).decode(),
    BYTES: lambda stream: take(stream, read_int(stream)),
    DOUBLE: lambda stream: struct.unpack(">d", take(stream, 8))[0],
    INT: read_int,
    LONG: lambda stream: int.from_bytes(take(stream, 8), signed=True),
}
