"""A text file, turned piece by piece into UTF-8 with one document a line."""

import io
import re
from collections.abc import Iterable, Iterator
from typing import IO, Literal

from cooccur.errors import CooccurError
from cooccur.tokenizer import WORD

Split = Literal["marker", "file", "line", "paragraph"]

MARKER = b"---END.OF.DOCUMENT---"
CHUNK_CHARACTERS = 2**18
MAX_DOCUMENT_BYTES = 256 * 2**20

# Each matches a line end and the lines after it that separate two documents.
SEPARATORS = {
    "marker": re.compile(rb"\n(?:%b[^\n]*(?:\n|\Z))+" % re.escape(MARKER)),
    "paragraph": re.compile(rb"\n(?:(?:[ \t\f\v]|\xc2\xa0)*\n)+"),
}


def document_lines(name: str, stream: IO[bytes], split: Split, encoding: str) -> Iterator[bytes]:
    """A line end inside a document becomes a space. A piece may stop anywhere."""
    chunks = _chunks(name, stream, encoding)
    if split == "file":
        chunks = (chunk.replace(b"\n", b" ") for chunk in chunks)
    elif split != "line":
        chunks = _separate(chunks, split)
    last = b"\n"
    for chunk in filter(None, chunks):
        yield (last := chunk)
    if not last.endswith(b"\n"):
        yield b"\n"


def as_utf8(name: str, data: bytes, encoding: str) -> bytes:
    try:
        return data.decode(encoding).encode()
    except UnicodeError as error:
        raise _not_text(name, encoding, _where(error)) from error


def value_line(name: str, value: bytes, encoding: str) -> bytes:
    """A SequenceFile's value, which is one document, as one line."""
    return as_utf8(name, value, encoding).replace(b"\n", b" ").replace(b"\r", b" ") + b"\n"


def documents(name: str, pieces: Iterable[bytes]) -> Iterator[str]:
    """The lines that have a word in them."""
    return filter(WORD.search, lines(name, pieces))


def lines(name: str, pieces: Iterable[bytes]) -> Iterator[str]:
    for batch in whole_lines(name, pieces):
        yield from batch.decode().split("\n")[:-1]


def whole_lines(name: str, pieces: Iterable[bytes]) -> Iterator[bytes]:
    """The same text, in pieces that stop only at line ends."""
    unfinished = bytearray()
    for piece in pieces:
        finished, line_end, rest = piece.rpartition(b"\n")
        if line_end:
            yield b"".join([unfinished, finished, line_end])
            unfinished.clear()
        unfinished += rest
        if len(unfinished) > MAX_DOCUMENT_BYTES:
            raise CooccurError(
                f"{name} has a document of over 256 MiB, too large for one record: "
                "split it with --documents line or paragraph. Only the direct runner has no limit."
            )


def _chunks(name: str, stream: IO[bytes], encoding: str) -> Iterator[bytes]:
    """Chunks of whole lines. Only a line that is longer than a chunk is cut."""
    with io.TextIOWrapper(stream, encoding) as text:
        try:
            more = True
            while more:
                chunk = text.read(CHUNK_CHARACTERS)
                if more := len(chunk) == CHUNK_CHARACTERS:
                    chunk += text.readline(CHUNK_CHARACTERS)
                if "\0" in chunk:
                    raise _not_text(name, encoding, "it holds zero bytes")
                yield chunk.removeprefix("\ufeff").encode()
        except UnicodeError as error:
            raise _not_text(name, encoding, _where(error)) from error


def _separate(chunks: Iterable[bytes], split: Split) -> Iterator[bytes]:
    before = b"\n"  # stands in for all that came before the chunk
    for chunk in chunks:
        text = before + chunk
        documents = SEPARATORS[split].split(text)
        yield b" \n".join([document.replace(b"\n", b" ") for document in documents])[1:]
        if text.endswith(b"\n"):
            before = b"\n"
        elif split == "marker" and text.startswith(MARKER, text.rfind(b"\n") + 1):
            before = b"\n" + MARKER
        else:
            before = b"x"


def _where(error: UnicodeError) -> str:
    if not isinstance(error, UnicodeDecodeError):
        return str(error)
    return "at " + repr(error.object[max(error.start - 20, 0) : error.end])[1:]


def _not_text(name: str, encoding: str, reason: str) -> CooccurError:
    return CooccurError(
        f"{name} is not {encoding} text ({reason}): save it as UTF-8, or leave it out if it is "
        "binary. If every file has one other encoding, give that: from Windows, --encoding "
        "utf-16, or for Western European text --encoding cp1252."
    )
