"""Fines at the library

There are two input files. A line of `books.csv` is a book and its fine for each day, in cents. A
line of `loans.csv` is a reader, a book, and the days for which they kept it. Every book on loan is
in `books.csv`, once. The first 14 days of a loan are free. Yield each reader who owes anything, and
how much in all.
"""

from collections import Counter

from cooccur.checks.problem import Costs, Problem


def inputs(chance, size):
    books = [f"book{n}" for n in range(2 + size // 5)]
    loans = [
        f"reader{chance.randrange(2 + size // 10)},{chance.choice(books)},{chance.randint(1, 30)}"
        for _ in range(size)
    ]
    fines = [f"{book},{chance.choice([5, 10, 25])}" for book in books]
    return {"books.csv": fines, "loans.csv": loans}


def answer(given, free=14):
    fine, owed = dict(line.split(",") for line in given["books.csv"]), Counter()
    for reader, book, days in (line.split(",") for line in given["loans.csv"]):
        owed[reader] += int(fine[book]) * max(int(days) - free, 0)
    return [(reader, cents) for reader, cents in owed.items() if cents]


PROBLEM = Problem(
    {
        "books.csv": ["atlas,25", "novel,5"],
        "loans.csv": ["reader1,atlas,16", "reader2,novel,14", "reader1,novel,20"],
    },
    inputs,
    answer,
    size=1500,
    budget=Costs(shuffled=3500, busiest=500, held=150),
    hints=[
        "A loan must meet its book, and then all of a reader's fines must meet.",
        "That is a join on the book, and then a sum by the reader: two steps.",
    ],
    mistakes={"The free days are charged for too.": lambda given: answer(given, free=0)},
)
