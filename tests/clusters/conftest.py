"""Real Hadoop and Spark. Without Java these tests fail, and do not skip."""

import os
import subprocess

import platformdirs
import pytest

from cooccur.runners import minicluster


@pytest.fixture(scope="session")
def hadoop():
    """Runs the `hadoop` command of a cluster of our own, apart from any that the user has up."""
    os.environ.setdefault(
        "COOCCUR_HADOOP_DIR", str(platformdirs.user_cache_path("cooccur") / "hadoop-tests")
    )
    minicluster.start()

    def run(*args, **options):
        command = [minicluster.home() / "bin/hadoop", *map(str, args)]
        return subprocess.run(command, capture_output=True, text=True, **{"check": True} | options)

    yield run
    run("fs", "-rm", "-r", "-f", "/tests")
    minicluster.stop()


@pytest.fixture
def mine(workbook):
    """Saved solutions that are right but for the score, so a result shows whose code ran."""
    from student_answers import RIGHT

    from cooccur.workbook import folder

    for name, source in RIGHT:
        if "numpy" not in source and name != "tokenize":
            folder.save(name, source)
    folder.save("score", "def score(a, s):\n    print('stray')\n    return s * s / a")
