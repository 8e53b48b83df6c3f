"""The bigram job in Spark's own API. Each way reads its input once.

spark-submit bigrams_in_spark.py pairs|stripes INPUT OUTPUT REDUCERS
"""

import sys
from collections import Counter
from itertools import pairwise
from operator import add
from typing import Any

from cooccur.jobs.partition import partition
from cooccur.jobs.patterns.bigrams import bigram_pairs_mapper, bigram_pairs_reducer
from cooccur.jobs.patterns.wordcount import trimmed_words


def by_stripes(lines: Any, reducers: int) -> Any:
    def add_one(stripe: Counter[str], y: str) -> Counter[str]:
        stripe[y] += 1
        return stripe

    def merge(stripe: Counter[str], other: Counter[str]) -> Counter[str]:
        stripe.update(other)
        return stripe

    def shares(record: tuple[str, Counter[str]]) -> list[tuple[str, str, float]]:
        x, stripe = record
        total = stripe.total()
        return [(x, y, count / total) for y, count in stripe.items()]

    return (
        lines.flatMap(lambda line: pairwise(trimmed_words(line)))  # records (x, y)
        .aggregateByKey(Counter(), add_one, merge, reducers)  # records (x, stripe)
        .flatMap(shares)
    )


def by_pairs(lines: Any, reducers: int) -> Any:
    def by_x_alone(key: tuple[str, str]) -> int:
        return partition(key[0].encode(), reducers)

    return (
        lines.flatMap(bigram_pairs_mapper)  # step 1: with the starred keys
        .reduceByKey(add)
        .repartitionAndSortWithinPartitions(reducers, by_x_alone)  # steps 2 and 3
        .mapValues(lambda count: [count])  # the reducer expects a stream of counts
        .mapPartitions(bigram_pairs_reducer)
    )


if __name__ == "__main__":
    from pyspark import SparkContext

    method, source, output, reducers = sys.argv[1:]
    with SparkContext() as spark:
        rows = {"pairs": by_pairs, "stripes": by_stripes}[method](
            spark.textFile(source), int(reducers)
        )
        rows.map(lambda row: "\t".join(map(str, row))).saveAsTextFile(output)
