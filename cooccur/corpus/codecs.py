"""The compression codecs that a SequenceFile may name."""

import bz2
import io
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import cramjam
from isal import isal_zlib

from cooccur.corpus import writables
from cooccur.corpus.writables import read_int, take

PREFIX = "org.apache.hadoop.io.compress."
STEP_BYTES = 2**24


def _streamed(decompressor: Callable[[], Any], data: bytes) -> bytes:
    """A step at a time, since a few kilobytes can unpack to more than any memory holds."""
    pieces, size = [], 0
    while data:
        stream = decompressor()
        while not stream.eof:
            piece = stream.decompress(data, STEP_BYTES)
            data = getattr(stream, "unconsumed_tail", b"")  # only zlib hands its input back
            if not (piece or stream.eof):
                raise EOFError("a compressed field ends early")
            if (size := size + len(piece)) > writables.MAX_FIELD_BYTES:
                raise EOFError("a field unpacks to more than the limit of 1 GiB")
            pieces.append(piece)
        data = stream.unused_data
    return b"".join(pieces)


def _framed(unpack: Callable[[bytes, bytearray], int], data: bytes) -> bytes:
    """Hadoop's wrapping of snappy and lz4: frames of a stated size, each in one or more chunks."""
    stream, result = io.BytesIO(data), bytearray()
    most = min(writables.MAX_FIELD_BYTES, 256 * len(data))  # the best that lz4 can do
    while stream.tell() < len(data):
        end = len(result) + read_int(stream)
        if not len(result) <= end <= most:
            raise EOFError("a compressed frame claims an impossible size")
        room = bytearray(end - len(result))
        while len(result) < end:
            size = unpack(take(stream, read_int(stream)), room)
            result += memoryview(room)[:size]
    return bytes(result)


def _zstd(data: bytes) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return _streamed(zstd.ZstdDecompressor, data)
    except zstd.ZstdError as error:
        raise EOFError(str(error)) from error


DECOMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    PREFIX + "DefaultCodec": partial(_streamed, isal_zlib.decompressobj),
    PREFIX + "DeflateCodec": partial(_streamed, isal_zlib.decompressobj),
    PREFIX + "GzipCodec": partial(_streamed, partial(isal_zlib.decompressobj, 31)),
    PREFIX + "BZip2Codec": partial(_streamed, bz2.BZ2Decompressor),
    PREFIX + "SnappyCodec": partial(_framed, cramjam.snappy.decompress_raw_into),
    PREFIX + "Lz4Codec": partial(_framed, cramjam.lz4.decompress_block_into),
    PREFIX + "ZStandardCodec": _zstd,
}


def decompress(codec: str, data: bytes) -> bytes:
    try:
        return DECOMPRESSORS[codec](data)
    except (cramjam.DecompressionError, isal_zlib.error, ValueError) as error:
        raise EOFError(str(error)) from error
