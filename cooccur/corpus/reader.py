"""A corpus: the inputs that a user named, read as a stream of documents."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from cooccur import progress
from cooccur.corpus import sequencefile, text, writables
from cooccur.corpus.containers import files_under, reading, unpack
from cooccur.corpus.shipped import CORPORA, DATA
from cooccur.corpus.text import Split
from cooccur.errors import CooccurError
from cooccur.files import PathLike
from cooccur.tokenizer import WORD

Inputs = PathLike | Iterable[PathLike]


class Corpus:
    """Finds every file at once, so that a mistyped path fails before any work starts."""

    def __init__(self, inputs: Inputs, split: Split | None = None, encoding: str = "utf-8") -> None:
        if split is not None and split not in get_args(Split):
            raise CooccurError(f"documents is {split!r}: choose from {', '.join(get_args(Split))}.")
        try:
            "".encode(encoding)
        except (LookupError, UnicodeError) as error:
            raise CooccurError(
                f"{encoding!r} is not a text encoding: try utf-8, utf-16, cp1252 or latin-1."
            ) from error
        given = [str(inputs)] if isinstance(inputs, str | os.PathLike) else list(map(str, inputs))
        if not given:
            raise CooccurError(
                f"No input was given: name a file, a folder or {', '.join(CORPORA)}."
            )
        if any(re.match(r"\w+://[^/]*@|s3\w?://[^/]*:.*@", name) for name in given):
            raise CooccurError(
                "An input has keys in its URI: remove them, and use ~/.aws/credentials."
            )
        self.split, self.encoding = split, encoding
        self.uris: list[str] = []  # inputs that only a cluster reads
        self.name = ", ".join(given)
        self.files: list[tuple[Path, Split, str]] = []
        for name in given:
            if re.match(r"(s3[an]?|hdfs)://", name):
                self.uris.append(name)
            elif name in CORPORA and not os.path.exists(name):
                files, usual = CORPORA[name]
                self.files += [(DATA / file, split or usual, "utf-8") for file in files]
            else:
                self.files += [(path, split or "marker", encoding) for path in _find(name)]
        with reading(self.name):
            self.size = sum(path.stat().st_size for path, _, _ in self.files)

    def pieces(self, local_only: bool = False) -> Iterator[bytes]:
        """The whole corpus as UTF-8 with one document a line, in pieces that may stop anywhere."""
        return (piece for _, pieces in self._texts(local_only) for piece in pieces)

    def records(self) -> Iterator[tuple[str, int, str]]:
        """Every document, blank ones too, with its file's name and its number in that file.

        A name leaves out the folders that all the files share.
        """
        paths = [path.absolute() for path, _, _ in self.files]
        shared = os.path.commonpath([path.parent for path in paths])
        for (path, name), pieces in self._texts():
            short = name.removesuffix(str(path)) + path.absolute().relative_to(shared).as_posix()
            if path.parent == DATA:
                short = short.partition(" in ")[0]
            short = " ".join(short.encode(errors="replace").decode().split())
            for number, line in enumerate(text.lines(name, pieces), 1):
                yield short, number, line

    def _texts(
        self, local_only: bool = False
    ) -> Iterator[tuple[tuple[Path, str], Iterator[bytes]]]:
        """Each text's file and name (which differ in an archive), and its pieces."""
        if self.uris and not local_only:
            raise only_on_a_cluster(self.uris[0])
        with progress.bar("reading", self.size, "B") as bar:

            def watched(pieces: Iterator[bytes], file: io.FileIO, before: int) -> Iterator[bytes]:
                for piece in pieces:
                    yield piece
                    if not (bar.disable or file.closed) and file.seekable():
                        bar.update(before + file.tell() - bar.n)

            done = 0
            for path, split, encoding in self.files:
                with reading(str(path)), io.FileIO(path) as file:
                    size = 0 if bar.disable else os.fstat(file.fileno()).st_size
                    for name, stream in unpack(str(path), file):
                        yield (
                            (path, name),
                            watched(_read(name, stream, split, encoding), file, done),
                        )
                done += size

    def documents(self, local_only: bool = False) -> Iterator[str]:
        """Every document that has a word in it, each on one line."""
        documents = text.documents(self.name, self.pieces(local_only))
        if (first := next(documents, None)) is None:
            raise self.has_no_words()
        yield first
        yield from documents

    def batches(self, local_only: bool = False) -> Iterator[bytes]:
        """Many documents at a time, blank ones too: for a reader that takes no step for each."""
        has_words = False
        for batch in text.whole_lines(self.name, self.pieces(local_only)):
            has_words = has_words or bool(WORD.search(batch.decode()))
            yield batch
        if not has_words:
            raise self.has_no_words()

    def has_no_words(self) -> CooccurError:
        return CooccurError(f"{self.name} has no words in it: choose an input with some text.")


def only_on_a_cluster(uri: str) -> CooccurError:
    return CooccurError(
        f"{uri} can be read only by a cluster: rank it with --runner hadoop or emr."
    )


def _find(name: str) -> list[Path]:
    if "://" in name and not name.startswith("file://"):
        raise CooccurError(f"{name} is not on this machine: download it, and give its path.")
    path = Path(os.path.expanduser(name.removeprefix("file://")))
    with reading(name):
        if not name or not path.exists():
            where = "" if path.is_absolute() else f" in {Path.cwd()}"
            raise CooccurError(
                f"There is no file or folder {name!r}{where}: check the path, "
                f"or use a shipped corpus ({', '.join(CORPORA)})."
            )
        files = list(files_under(path)) if path.is_dir() else [path]
        if not files or (path.is_file() and path.stat().st_size == 0):
            raise CooccurError(f"{name} is empty: choose an input with some text.")
    return files


def _read(name: str, stream: io.BufferedReader, split: Split, encoding: str) -> Iterator[bytes]:
    with reading(name):
        if stream.peek(4).startswith(sequencefile.MAGIC):
            yield from _values(sequencefile.Reader(name, stream), encoding)
        else:
            yield from text.document_lines(name, stream, split, encoding)


def _values(reader: sequencefile.Reader, encoding: str) -> Iterator[bytes]:
    """Each value of a SequenceFile is one document."""
    reader.require_documents()
    if reader.in_blocks and reader.value_class == writables.TEXT:  # the course's form, so be quick
        from cooccur.corpus.blocks import text_lines

        for count, (_, _, sizes, values) in reader.blocks():
            lines = text_lines(count, reader.unpack(sizes), reader.unpack(values))
            yield text.as_utf8(
                reader.name, lines, "utf-8" if b"\0" in "a".encode(encoding) else encoding
            )
    read_size = writables.read_vint if reader.value_class == writables.TEXT else writables.read_int
    for _, value in reader.raw_records():
        stream = io.BytesIO(value)
        yield text.value_line(reader.name, writables.take(stream, read_size(stream)), encoding)
