"""The benchmark's inputs, made once and kept in the user's cache."""

import gzip
import random
import re
import subprocess
import tempfile
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from pathlib import Path

import platformdirs
import tables

import cooccur
from cooccur.files import whole

CACHE = platformdirs.user_cache_path("cooccur") / "benchmark"

# Debian's packages, and the text files in each. The code was tuned only on ENGLISH.
DICTIONARY = "usr/share/dictd/*.dz"
ENGLISH = {
    "dict-gcide": DICTIONARY,
    "dict-wn": DICTIONARY,
    "dict-foldoc": DICTIONARY,
    "perl-doc": "usr/share/perl/*/pod/*.pod",
    "linux-doc-6.1": "usr/share/doc/*/html/_sources/**/*.txt",
    "python3.11-doc": "usr/share/doc/*/html/_sources/**/*.txt",
}
HELD_OUT = {"dict-freedict-eng-deu": DICTIONARY}
FOREIGN = {
    f"manpages-{language}": "usr/share/man/*/*/*.gz" for language in ("ru", "uk", "de", "fr", "ja")
}

GIGABYTE = 2**30


def kept(make: Callable[[], Iterable[bytes]]) -> Callable[[], Path]:
    @wraps(make)
    def path() -> Path:
        file = CACHE / f"{make.__name__}.txt"
        if not file.exists():
            with whole(file) as draft, draft.open("wb") as out:
                out.writelines(make())
        return file

    return path


def paragraphs(packages: dict[str, str]) -> Iterator[bytes]:
    for package, pattern in packages.items():
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                ["apt-get", "download", "-qq", package], cwd=folder, check=True, capture_output=True
            )
            subprocess.run(["dpkg", "-x", next(Path(folder).glob("*.deb")), folder], check=True)
            for file in sorted(Path(folder).glob(pattern)):
                if not file.is_symlink():
                    data = file.read_bytes()
                    text = (gzip.decompress(data) if file.suffix.endswith("z") else data).decode(
                        errors="replace"
                    )
                    between = r"\n(?=\S)" if package == "dict-wn" else r"\n\s*\n|\n\.PP\n"
                    for paragraph in re.split(between, text.replace("\0", " ")):
                        if words := paragraph.split():
                            yield " ".join(words).encode() + b"\n"


def ascii_only(lines: Iterable[bytes]) -> Iterator[bytes]:
    """The peers know only ASCII words."""
    return (re.sub(rb"[^ -~\n]+", b" ", line) for line in lines)


def repeated(data: bytes, size: int = GIGABYTE) -> list[bytes]:
    return [data] * max(round(size / len(data)), 1)


@kept
def english() -> Iterable[bytes]:
    return ascii_only(paragraphs(ENGLISH))


@kept
def english_1gb() -> Iterable[bytes]:
    return repeated(english().read_bytes())


@kept
def english_10gb() -> Iterable[bytes]:
    return repeated(english().read_bytes()) * 10


@kept
def english_10mb() -> Iterable[bytes]:
    return english().read_bytes().splitlines(keepends=True)[::12]


@kept
def short_lines_10mb() -> Iterable[bytes]:
    """Lines as a book has them, since PMI's work grows with the square of a line's length."""
    return [
        textwrap.fill(line, 70).encode() + b"\n" for line in english_10mb().read_text().splitlines()
    ]


@kept
def short_lines_1mb() -> Iterable[bytes]:
    return short_lines_10mb().read_bytes().splitlines(keepends=True)[::10]


@kept
def short_lines_20mb() -> Iterable[bytes]:
    """Every fifth paragraph, wrapped."""
    some = english().read_text().splitlines()[::5]
    text = "".join(textwrap.fill(paragraph, 70) + "\n" for paragraph in some).encode()
    return [text[: text.index(b"\n", 20 * 2**20) + 1]]


def for_job(kind: str, megabytes: int) -> Path:
    """English, or one of the made-up tables."""
    file = CACHE / f"{kind}-{megabytes}mb.txt"
    if not file.exists():
        with whole(file) as draft:
            if kind == "text":
                lines = short_lines_20mb().read_bytes().splitlines(keepends=True)
                draft.write_bytes(
                    b"".join(lines[:: max(20 // megabytes, 1)]) * max(megabytes // 20, 1)
                )
            else:
                getattr(tables, kind)(draft, megabytes * 2**20)
    return file


def graph(nodes: int) -> Path:
    """Like Gnutella's: three nodes in five have no links, and the rest about eight each."""
    file, chance = CACHE / f"graph-{nodes}.txt", random.Random(nodes)
    if not file.exists():
        with whole(file) as draft, draft.open("w", encoding="ascii") as out:
            for node in range(nodes):
                links = chance.randint(6, 10) if node % 5 < 2 else 0
                print(node, *chance.sample(range(nodes), links), sep="\t", file=out)
    return file


@kept
def held_out() -> Iterable[bytes]:
    return repeated(b"".join(ascii_only(paragraphs(HELD_OUT))))


@kept
def foreign() -> Iterable[bytes]:
    return repeated(b"".join(paragraphs(FOREIGN)))


@kept
def six_words() -> Iterable[bytes]:
    return repeated(
        re.sub(rb"((?:\w+\W+){5}\w+)\W+", rb"\1\n", english().read_bytes().replace(b"\n", b" "))
    )


@kept
def marked() -> Iterable[bytes]:
    return repeated(english().read_bytes().replace(b"\n", b"\n---END.OF.DOCUMENT---\n"))


@kept
def many_words() -> Iterable[bytes]:
    """The English, with three million different words scattered through it."""
    for number, line in enumerate(
        b"".join(repeated(english().read_bytes())).splitlines(keepends=True)
    ):
        yield b"w%xq " % number + line if number < 3_000_000 else line


def generated() -> Path:
    path = CACHE / "generated.txt"
    return path if path.exists() else cooccur.generate(GIGABYTE, path)


def imported(source: Path) -> Path:
    path = CACHE / f"{source.name}.seq"
    return path if path.exists() else cooccur.import_corpus(source, CACHE, documents="line")


def small_files() -> Path:
    folder = CACHE / "small_files"
    if not folder.exists():
        lines = english().read_bytes().splitlines(keepends=True)
        with whole(folder) as draft:
            draft.mkdir()
            for number in range(20_000):
                (draft / f"{number}.txt").write_bytes(b"".join(lines[number::20_000]))
    return folder
