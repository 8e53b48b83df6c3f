"""Boolean queries in postfix, as the index is searched with them."""

from collections.abc import Callable

from cooccur.errors import CooccurError
from cooccur.jobs.patterns.wordcount import trimmed_words

MAX_WORDS = 1000


def evaluate(tokens: list[str], lines_with: Callable[[str], set[int]]) -> list[int]:
    """The lines that a postfix query matches, in order."""
    stack: list[set[int]] = []
    for token in tokens:
        if token == "AND":
            stack.append(stack.pop() & stack.pop())
        elif token == "OR":
            stack.append(stack.pop() | stack.pop())
        else:
            stack.append(lines_with(token))
    return sorted(stack.pop())


PARTS = {"search": [evaluate]}


def parse(query: str) -> list[str]:
    """Its operators, and its words as the index has them. They are sure to fit together."""
    typed = query.split(maxsplit=2 * MAX_WORDS)
    if len(typed) > 2 * MAX_WORDS:
        raise CooccurError(f"A query may have {MAX_WORDS:,} words: split this one up.")
    tokens, depth = [], 0
    for token in typed:
        if token in ("AND", "OR"):
            depth -= 1
        elif words := trimmed_words(token):
            token, depth = words[0], depth + 1
        else:
            raise CooccurError(
                f"{token!r} has no letters, and only words are indexed: leave it out."
            )
        if depth < 1:
            break
        tokens.append(token)
    if depth != 1:
        raise CooccurError(
            "A query is in postfix, with AND or OR, in capitals, after the two things that it "
            "joins: try `white red OR rose AND`."
        )
    return tokens
