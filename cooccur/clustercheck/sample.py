"""The lines that a job is tried on: all of a small input, or part of a large one."""

import math
import random
import re
from collections import Counter
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cooccur.corpus import text
from cooccur.corpus.reader import Corpus

SAMPLE_BYTES = 2**17
BYTES_READ = 2**24  # to choose the sample from
FILES_READ = 12
AS_BYTES = "surrogateescape"  # a job is given bytes that are not UTF-8 as they are
TOKEN = re.compile(r"[^\s,;|:\"'()\[\]{}]+")


class Line(NamedTuple):
    file: str  # its last folder and name, which a job may go by
    text: str


def read(corpus: Corpus, files: int = FILES_READ) -> tuple[list[Line], bool]:
    """The start of each file, and whether that is all of the input."""
    lines, is_all = list[Line](), True
    most = BYTES_READ // min(len(corpus.files), files)
    chosen = {file.path for file in corpus.files[:: -(-len(corpus.files) // files)]}
    texts = (each for each in corpus.texts() if each.path in chosen)
    for number, each in enumerate(texts):
        if number == files:
            return lines, False
        name = re.sub(r"\.(gz|bz2|xz)$", "", each.name.partition(" in ")[0].rpartition("/")[2])
        file, size = f"{number:02}/{each.path.absolute().parent.name or '_'}/{name}", 0
        for line in text.lines(each.name, each.pieces, AS_BYTES):
            if (size := size + len(line) + 1) > most:
                is_all = False
                break
            lines.append(Line(file, line))
    return lines, is_all and len(chosen) == len(corpus.files)


def size_of(lines: list[Line]) -> int:
    return sum(len(line.text) + 1 for line in lines)


def sample(lines: list[Line], most: int = SAMPLE_BYTES) -> list[Line]:
    """Files' starts, some stretches, and lines that share a field with those, so keys recur."""
    if size_of(lines) <= most:
        return lines
    chance, chosen = random.Random(0), set[int]()
    files = [[n for n, _ in own] for _, own in groupby(enumerate(lines), lambda x: x[1].file)]
    spent = 0

    def take(numbers: list[int], allowance: float) -> None:
        nonlocal spent
        limit = spent + allowance
        for number in numbers:
            if spent >= limit:
                break
            spent += 0 if number in chosen else len(lines[number].text) + 1
            chosen.add(number)

    for numbers in files:
        take(numbers, most / 3 / len(files))  # all of a small table
        for start in chance.choices(range(len(numbers)), k=4):
            take(numbers[start:], most / 20 / len(files))
    counts = Counter(token for number in chosen for token in TOKEN.findall(lines[number].text))
    lonely = {token for token, count in counts.items() if count < 3}
    related = []
    for number, line in enumerate(lines):
        if number not in chosen and (shared := lonely.intersection(TOKEN.findall(line.text))):
            related.append(number)
            counts.update(shared)
            lonely -= {token for token in shared if counts[token] >= 3}
    take(chance.sample(related, len(related)), most - spent)
    return [lines[number] for number in sorted(chosen)]


def starts(lines: list[Line], share: float) -> list[Line]:
    """That share of each file's lines."""
    files = (list(own) for _, own in groupby(lines, lambda line: line.file))
    return [line for own in files for line in own[: math.ceil(len(own) * share)]]


def write(lines: list[Line], folder: Path) -> list[str]:
    paths = []
    for file, own in groupby(lines, lambda line: line.file):
        (path := folder / file).parent.mkdir(parents=True)
        path.write_bytes("".join(f"{line.text}\n" for line in own).encode(errors=AS_BYTES))
        paths.append(str(path))
    return paths
