"""A skewed join

There are two input files. A line of `songs.csv` is a song and its singer, and no song has two. A
line of `plays.csv` is a time, a listener and a song. For each play of a song that is in the table,
yield the listener and the singer. A few songs have most of the plays, and you are not told which.
The table is too large to hold in memory.
"""

from random import Random

from cooccur.checks.problem import Costs, Given, Problem, Rows
from cooccur.exercises import samples


def inputs(chance: Random, size: int) -> Given:
    songs, people = samples.names(chance, size // 8 + 2), samples.names(chance, size // 2)
    hits = [songs[1]] * 4 + [songs[-1]]
    played = [chance.choice(hits if chance.random() < 0.6 else songs) for _ in range(size)]
    return {
        "songs.csv": sorted(f"{song},{chance.choice(people).title()}" for song in songs[1:]),
        "plays.csv": [f"{time},{chance.choice(people)},{x}" for time, x in enumerate(played, 100)],
    }


def answer(given: Given) -> Rows:
    singer = dict(line.split(",") for line in given["songs.csv"])
    plays = (line.split(",") for line in given["plays.csv"])
    return [(listener, singer[song]) for _, listener, song in plays if song in singer]


PROBLEM = Problem(
    {
        "songs.csv": ["hoot,Owl", "cluck,Hen"],
        "plays.csv": ["100,ant,hoot", "101,bee,hoot", "102,ant,buzz", "103,ant,hoot"],
    },
    inputs,
    answer,
    size=3200,
    budget=Costs(shuffled=7500, busiest=1300, held=350),
    best=Costs(shuffled=4892, busiest=477, held=0),
    hints=[
        "Salting every song works, but each salt costs one more copy of the table. How many copies"
        " can the budget afford?",
        "To do better, let a first job count the plays of each song, or of a sample, and let a"
        " driver pass the hot songs to your `salted_join`.",
    ],
    mistakes={
        "Rows that are alike come out only once. Every play needs its own.": lambda given: {
            *answer(given)
        },
    },
)
