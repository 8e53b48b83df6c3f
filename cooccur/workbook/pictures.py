"""Pictures of words, distances and bytes."""

import inspect
import math
import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from itertools import cycle
from typing import Any

from IPython.display import Markdown

from cooccur.report.style import BLUE, GREY, ORANGE, PALETTE, SKY
from cooccur.score import Row
from cooccur.workbook.html import Picture, chip, table, tint


def show_code(thing: Any) -> Markdown:
    """The source of a function or module, coloured to suit the notebook's theme."""
    return Markdown(f"```python\n{textwrap.dedent(inspect.getsource(thing))}```")


def show_words(words: Iterable[str]) -> Picture:
    """Each word in a box, so that its edges can be seen."""
    words = list(words)
    return Picture("".join(map(chip, words)), " | ".join(words))


def show_distances(words: Sequence[str], distances: Sequence[float]) -> Picture:
    """Each word over its distance: orange for a target, and bluer the nearer it is."""
    chips, labels = [], []
    for word, d in zip(words, distances, strict=True):
        label = "∞" if d == math.inf else f"{d:g}"
        colour = ORANGE if d == 0 else GREY if d == math.inf else SKY
        chips.append(chip(word, colour, 0.08 + 0.55 * 0.78 ** max(d - 1, 0), label))
        labels.append(f"{word}:{label}")
    return Picture("".join(chips), " ".join(labels))


def show_bytes(data: bytes, fields: Sequence[tuple[int, str]]) -> Picture:
    """`data` in hexadecimal, cut into fields given as (size, meaning)."""
    rows, lines, start = [["<b>at</b>", "<b>bytes</b>", "<b>meaning</b>"]], [], 0
    for (size, meaning), colour in zip(fields, cycle(PALETTE[:5])):
        field = data[start : start + size]
        digits = field[:16].hex(" ") + (" …" if size > 16 else "")
        rows.append([str(start), chip(digits, colour), escape(meaning)])
        lines.append(f"{start:4}  {digits}  {meaning}")
        start += size
    return Picture(table(rows), "\n".join(lines))


def show_bars(rows: Sequence[Row]) -> Picture:
    """A ranking as a bar chart that costs nothing to draw."""
    best = max((score for score, _ in rows), default=0) or 1
    bar = (
        f'<span style="display:inline-block;height:11px;width:{{:.0f}}px;{tint(BLUE, 0.9)}"></span>'
    )
    cells = [
        [escape(word), f"{bar.format(360 * score / best)} {score:.3g}"] for score, word in rows
    ]
    header = ["<b>word</b>", "<b>score</b>"]
    return Picture(table([header, *cells]), ", ".join(word for _, word in rows))
