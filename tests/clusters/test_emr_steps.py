"""What EMR would be sent, run unchanged on real Hadoop, in the Python that a node would have."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import cooccur
from cooccur.runners import minicluster
from cooccur.runners.emr import node

pytestmark = pytest.mark.cluster

AWS = f"""#!{sys.executable}
import sys, boto3
bucket, _, key = sys.argv[3].removeprefix("s3://").partition("/")
boto3.client("s3").download_file(bucket, key, sys.argv[4])
"""


@pytest.fixture
def nodes(cloud, hadoop, tmp_path, monkeypatch):
    extra = minicluster.home() / "s3a"
    extra.mkdir(exist_ok=True)
    shutil.copy(Path(__file__).with_name("s3a-pom.xml"), extra / "pom.xml")
    subprocess.run([*minicluster.setup.FETCH_JARS, "-DoutputDirectory=."], cwd=extra, check=True)
    monkeypatch.setattr(node, "HOME", str(tmp_path / "node"))
    tools = tmp_path / "tools"
    tools.mkdir()
    (tools / "python3.11").symlink_to(Path(sys.executable).resolve())
    (tools / "aws").write_text(AWS)
    (tools / "aws").chmod(0o755)
    site = {
        "fs.s3.impl": "org.apache.hadoop.fs.s3a.S3AFileSystem",
        "fs.s3a.endpoint": os.environ["AWS_ENDPOINT_URL"],
        "fs.s3a.endpoint.region": "us-east-1",
        "fs.s3a.path.style.access": "true",
        "fs.s3a.aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key": "testing",
        "fs.s3a.secret.key": "testing",
        "mapreduce.application.classpath": f"{minicluster.home()}/lib/*,{extra}/*",
    }

    def run_streaming(args):
        if not Path(node.HOME).exists():
            [action] = cloud.sent("RunJobFlow")[0]["BootstrapActions"]
            Path("bootstrap.sh").write_bytes(cloud.read(action["ScriptBootstrapAction"]["Path"]))
            env = os.environ | {"PATH": f"{tools}:{os.environ['PATH']}"}
            subprocess.run(["bash", "bootstrap.sh"], env=env, check=True)
        done = hadoop(
            "org.apache.hadoop.streaming.HadoopStreaming",
            *(f"-D{name}={value}" for name, value in site.items()),
            *args,
            env=os.environ | {"HADOOP_CLASSPATH": f"{extra}/*"},
            check=False,
        )
        return done.returncode == 0, done.stderr

    cloud.run_streaming = run_streaming


def test_both_mappers_with_a_students_code_and_input_in_s3(cloud, nodes, mine):
    query = {"target": "jury", "func": 1, "mine": True}
    expected = cooccur.run(inputs="bill-of-rights", **query)
    result = cooccur.run(inputs="bill-of-rights", runner="emr", yes=True, **query)
    assert (result.text(), result.words) == (expected.text(), expected.words)
    assert result.jobs[0].counters["Job Counters: Launched reduce tasks"] == 1
    assert subprocess.run(
        [f"{node.HOME}/bin/python", "-c", "import pandas"], capture_output=True
    ).returncode

    cloud.write(
        "s3://class-bucket/usenet/a.seq", cooccur.import_corpus("bill-of-rights", ".").read_bytes()
    )
    result = cooccur.run(
        inputs="s3n://class-bucket/usenet",
        runner="emr",
        mapper="batch",
        yes=True,
        reducers=1,
        **query,
    )
    assert result.text() == expected.text()
    reads = [each for each in cloud.sent("GetObject") if each["Key"].startswith("usenet")]
    assert [each["Range"] for each in reads] == ["bytes=0-1023"]
