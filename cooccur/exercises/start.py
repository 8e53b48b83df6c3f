"""Notebook 00."""

import operator
from collections.abc import Iterable, Iterator
from itertools import accumulate

from cooccur.checks.definition import Check, Exercise, Mistake
from cooccur.exercises import inputs

CHANGES_IT = Mistake(
    "Your function changes what it is given, which its caller still needs.", when=operator.ne
)


def word_mapper(document: str) -> Iterator[tuple[str, int]]:
    """A record for each word: "I saw this one once"."""
    for word in document.split():
        yield word, 1


def word_reducer(word: str, counts: Iterable[int]) -> Iterator[tuple[str, int]]:
    """One record, with the word's total."""
    yield word, sum(counts)


def positions(words: list[str], target: str) -> list[int]:
    """Every place, counting from 0, at which `target` stands in `words`."""
    return [i for i, word in enumerate(words) if word == target]


def by_identity(name: str) -> Check:
    """Words typed as literals can be one object, so `is` seems to work until they are read."""
    return Check(
        [f"{name}('An OWL'.lower().split(), 'owl')"],
        "A word that is cut out of a text must match the target too.",
        [
            Mistake(
                "Compare words with `==`. `is` asks whether two strings are the very same object,"
                " and words cut out of a text are not.",
                when=lambda *_: True,
                code=r"\bis (not )?+(?!None)",
            )
        ],
    )


def leaves_its_list(call: str, items: str = "['t', 'a', 'b']") -> Check:
    """`call` is made on `items`, which it knows by that name."""
    return Check(
        [f"items = {items}\n{call}\nitems"],
        "What a function is given must be the same afterwards.",
        [CHANGES_IT],
    )


FIRST_JOB = Exercise(
    "first_job",
    {"first_job": [word_mapper, word_reducer]},
    [
        "The mapper is like `initial_mapper`, but the key is the whole word, and the value is 1.",
        "The reducer needs one line: `yield word, sum(counts)`.",
    ],
    [
        Check(
            [
                f"list(word_mapper({x!r}))"
                for x in ["owl", "an owl", "an old old owl", "", "a  hen"]
            ],
            "Yield `(word, 1)` for each word in `document.split()`, every time that it occurs.",
            [
                Mistake(
                    "The records are for letters, and not for words. `document.split()` gives the"
                    " words.",
                    {"document.split()": "document"},
                ),
                Mistake(
                    "The key is the word's first letter. To count words, it is the whole word.",
                    {"yield word, 1": "yield word[0], 1"},
                ),
                Mistake(
                    "A repeated word gets only one record of 1, so its repeats are lost.",
                    {"document.split()": "set(document.split())"},
                ),
                Mistake(
                    "Each occurrence carries the count of them all, so the reducer would add a"
                    " repeated word up too often. Yield 1 for each.",
                    {"yield word, 1": "yield word, document.split().count(word)"},
                ),
                Mistake(
                    "The mapper adds up a repeated word itself. That would work, and notebook 04"
                    " comes back to it. For now, yield 1 each time, and let the reducer add.",
                    {
                        "document.split()": "set(document.split())",
                        ", 1": ", document.split().count(word)",
                    },
                ),
                Mistake(
                    "An empty string is counted as a word. `split()`, with nothing in its brackets,"
                    " never gives one.",
                    {"document.split()": "document.split(' ')"},
                ),
            ],
            any_order=True,
            fresh=lambda chance: f"list(word_mapper({' '.join(inputs.words(chance))!r}))",
        ),
        Check(
            [f"list(word_reducer('owl', iter({x})))" for x in ([1], [1, 1], [1, 1, 1], [2, 3])],
            "Yield one record: the word, and the sum of its counts.",
            [
                Mistake(
                    "This is how many counts there are, which is their sum only while each is 1."
                    " Add them up.",
                    {"sum(counts)": "len(list(counts))"},
                ),
                Mistake(
                    "A record comes out for each count. Yield once, when all are added up.",
                    like=lambda word, counts: ((word, total) for total in accumulate(counts)),
                ),
            ],
            fresh=lambda chance: f"list(word_reducer('owl', iter({inputs.counts(chance)})))",
        ),
    ],
)

WARM_UP = Exercise(
    "warm_up",
    {"warm_up": [positions]},
    [
        "`enumerate(words)` gives each word together with its position.",
        "Start with an empty list, and append `i` whenever `word == target`.",
    ],
    [
        Check(
            [
                f"positions({text.split()}, 'owl')"
                for text in ["owl", "an owl", "owl owl", "hen", "", "owls howl", "owl met an owl"]
            ],
            "Return a list of the positions at which the word equals the target.",
            [
                Mistake(
                    "Your positions count from 1. They must count from 0.",
                    {"(words)": "(words, 1)"},
                ),
                Mistake(
                    "`index` always finds the first match, so later ones get its position too.",
                    {"[i for": "[words.index(word) for"},
                    code=r"\.index\(",
                ),
                Mistake(
                    "Only the first match is found. Find them all.", {"target]": "target][:1]"}
                ),
                Mistake(
                    "A word that merely holds the target counts too, as `howl` holds `owl`. Compare"
                    " whole words, with `==`.",
                    {"word == target": "target in word"},
                ),
                Mistake(
                    "`index` finds only the first match, and fails if there is none. Find them"
                    " all.",
                    like=lambda words, target: [words.index(target)],
                    code=r"\.index\(",
                ),
                Mistake("A match in the last place is missed.", {"(words)": "(words[:-1])"}),
                Mistake("A match at position 0 is missed.", {"if word ==": "if i and word =="}),
            ],
            fresh=lambda chance: f"positions({inputs.words(chance)}, 'owl')",
        ),
        by_identity("positions"),
        leaves_its_list("positions(items, 't')"),
    ],
)

EXERCISES = [FIRST_JOB, WARM_UP]
