"""Near-duplicates

Each line of the input is a document: an id, and then 20 different words, with spaces between them.
Any two documents share either at least 19 of their words, or at most 6. For each two of the first
kind, yield their ids, as a list in alphabetical order, with the value `None`. Some words are in a
great many documents.
"""

from itertools import combinations
from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples

LENGTH = 20
EXAMPLE = ["a b c d e f g h i j k l m n o p q r s", "a b c d e f A B C D E F G H I J K L M"]


def inputs(chance: Random, size: int) -> Given:
    common, rare = ["the", "of", "and", "to", "in", "we"], samples.names(chance, 4900)
    documents: list[list[str]] = []
    while len(documents) < (count := size if size > samples.SMALL else 4 + size // 8):
        core = chance.sample(common, 3) + [rare.pop() for _ in range(LENGTH - 4)]
        documents += [[*core, rare.pop()] for _ in range(chance.choice([1, 1, 2, 3]))]
    ids = chance.sample(range(1000, 10_000), count)
    lines = [
        " ".join([f"d{number}", *chance.sample(words, LENGTH)])
        for number, words in zip(ids, documents, strict=False)
    ]
    return {"documents.txt": sorted(lines)}


def answer(given: Given) -> Rows:
    words = {id_: {*rest} for id_, *rest in map(str.split, given["documents.txt"])}
    pairs = combinations(sorted(words), 2)
    return [((a, b), None) for a, b in pairs if len(words[a] & words[b]) >= LENGTH - 1]


PROBLEM = Problem(
    {"documents.txt": [f"d1 {EXAMPLE[0]} t", f"d2 {EXAMPLE[1]} N", f"d3 {EXAMPLE[0]} z"]},
    inputs,
    answer,
    size=400,
    budget=Costs(shuffled=25_000, busiest=3600, held=1500),
    best=Costs(shuffled=3760, busiest=429, held=20),
    hints=[
        "You cannot afford to compare every pair, nor every pair that shares a word. You need keys"
        " that near-duplicates are very likely to share, and that others are not.",
        "MinHash: hash each word, and keep the document's least hash. Two documents agree on that"
        " as often as their shared words are a share of all their words, which here is 19 in 21."
        ' `hashlib.md5(f"{n} {word}".encode()).hexdigest()` is a different hash for each n.',
        "Join three such least hashes into one key, and send each document under eight such keys."
        " Compare the documents that meet, and let a second step remove the repeated pairs.",
    ],
)
