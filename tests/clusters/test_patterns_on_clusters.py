"""Part II's jobs on the real things."""

import pytest
from pattern_oracles import CASES, agrees, write_files

import cooccur

pytestmark = pytest.mark.cluster


# These two ask nothing of Hadoop that the others do not.
@pytest.mark.parametrize(
    ("name", "options"),
    [each for each in CASES if each[0] not in ("wordcount", "prefixes")],
    ids=str,
)
def test_on_hadoop(hadoop, name, options, reducers=3):
    write_files()
    result = cooccur.run_job(
        name, "texts", runner="hadoop", mappers=2, reducers=reducers, **options
    )
    agrees(name, result.rows)
    assert result.jobs[-1].counters.get("reduce tasks", 0) == (0 if name == "grep" else reducers)


@pytest.mark.parametrize(
    ("method", "spark_api"), [("pairs", False), ("pairs", True), ("stripes", True)]
)
def test_bigrams_on_spark(method, spark_api):
    write_files()
    options = {"method": method, "spark_api": spark_api, "mappers": 2, "reducers": 3}
    agrees("bigrams", cooccur.run_job("bigrams", "texts", runner="spark", **options).rows)
