"""Folders, archives and compressed files: whatever holds the files that we want to read."""

import bz2
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from isal import igzip, isal_zlib

from cooccur.errors import CooccurError

MAX_NESTING = 4

# What Hadoop, macOS and Windows leave in a folder.
HOUSEKEEPING = {"_SUCCESS", "_logs", "_temporary", "__MACOSX", "Thumbs.db", "desktop.ini"}

DECOMPRESSORS: dict[bytes, Callable[[Any], Any]] = {
    rb"\x1f\x8b": igzip.open,
    rb"BZh[1-9](1AY&SY|\x17rE8P)": bz2.open,
    rb"\xfd7zXZ\0": lzma.open,
}
DAMAGE: tuple[type[Exception], ...] = (
    EOFError,
    OSError,
    zlib.error,
    isal_zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    ValueError,  # from a damaged archive's offsets and names
    NotImplementedError,
)


def is_hidden(name: str) -> bool:
    """Word marks a document as open with a file that starts ~$."""
    return name in HOUSEKEEPING or (name.startswith((".", "~$")) and name not in (".", ".."))


def files_under(folder: Path, parents: tuple[Path, ...] = ()) -> Iterator[Path]:
    """The files in and below `folder`, in name order. Links are followed, but not in circles."""
    real = folder.resolve()
    if real in parents:
        return
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if is_hidden(entry.name):
            continue
        if entry.is_dir():
            yield from files_under(Path(entry), (*parents, real))
        elif entry.is_file() or entry.is_symlink():
            yield Path(entry)


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turn the many ways in which reading can fail into one sentence that names the file."""
    try:
        yield
    except DAMAGE as error:
        if isinstance(error, OSError) and error.errno:
            problem = f"Cannot read {error.filename or name} ({error.strerror}): check the path."
        else:
            problem = f"{name} is cut short or damaged ({error}): copy or download it again."
        raise CooccurError(problem) from error


def unpack(name: str, stream: Any, depth: int = 0) -> Iterator[tuple[str, io.BufferedReader]]:
    """The plain files inside `stream`, which may be just one such file, with their names."""
    if depth > MAX_NESTING:
        raise CooccurError(f"{name} is packed more than {MAX_NESTING} deep: unpack it first.")
    stream = io.BufferedReader(stream)
    start = stream.peek(512)
    for magic, decompress in DECOMPRESSORS.items():
        if re.match(magic, start):
            yield from unpack(name, decompress(stream), depth + 1)
            return
    if start.startswith((b"PK\3\4", b"PK\5\6")):
        members = _zip_members(name, stream)
    elif start.startswith((b"ustar\0", b"ustar  \0"), 257):
        members = _tar_members(stream)
    else:
        yield name, stream
        return
    for member, contents in members:
        if not any(map(is_hidden, member.split("/"))):
            yield from unpack(f"{member} in {name}", contents, depth + 1)


def _zip_members(name: str, stream: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    with zipfile.ZipFile(stream) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            raise CooccurError(f"{name} is an office document or e-book: save it as plain text.")
        for member in archive.infolist():
            try:
                contents = archive.open(member)
            except RuntimeError as error:
                raise CooccurError(
                    f"{name} is encrypted or packed in an unusual way: unpack it first."
                ) from error
            yield member.filename, contents


def _tar_members(stream: io.BufferedReader) -> Iterator[tuple[str, Any]]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for member in archive:
            if member.isfile() or member.islnk():
                yield member.name, archive.extractfile(member)
    while stream.read(2**20):  # a compressed file's checksum is at its very end
        pass
