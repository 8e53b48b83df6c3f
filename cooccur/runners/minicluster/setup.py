"""The small cluster's files: jars, a `hadoop` command and configuration."""

import random
import shlex
import shutil
import socket
import subprocess
import sys
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path
from xml.sax.saxutils import escape

from cooccur.errors import CooccurError

HERE = Path(__file__).parent
COPY = "org.apache.maven.plugins:maven-dependency-plugin:2.8:copy-dependencies"
FETCH_JARS = ["mvn", "-B", "-q", COPY, "-DincludeScope=runtime"]
# Below those that the system gives to whoever asks for any port, as the other daemons do.
PORTS = range(20_000, 32_768)

HADOOP_COMMAND = """#!/bin/sh
case "$1" in
  fs) class=org.apache.hadoop.fs.FsShell ;;
  jar) class=org.apache.hadoop.util.RunJar ;;
  job) class=org.apache.hadoop.mapred.JobClient ;;
  version) class=org.apache.hadoop.util.VersionInfo ;;
  *) class=$1 ;;
esac
shift
exec {java} -cp {classpath}"${{HADOOP_CLASSPATH:+:$HADOOP_CLASSPATH}}" "$class" "$@"
"""
LOG4J = """log4j.rootLogger=INFO,console
log4j.appender.console=org.apache.log4j.ConsoleAppender
log4j.appender.console.target=System.err
log4j.appender.console.layout=org.apache.log4j.PatternLayout
log4j.appender.console.layout.ConversionPattern=%d{ISO8601} %p %c{2}: %m%n
log4j.logger.org.apache.hadoop.util.NativeCodeLoader=ERROR
"""


def install(home: Path) -> None:
    """Fetch the jars and compile the loopback agent, unless this very version is there."""
    recipe = (HERE / "pom.xml").read_bytes() + (HERE / "Loopback.java").read_bytes()
    stamp = home / "installed"
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    if not all(map(shutil.which, ["java", "javac", "mvn"])):
        raise CooccurError(
            "The small cluster needs a JDK (17 to 21) and Maven: install them first."
        )
    print("Fetching Hadoop's jars (about 100 MB) with Maven. This happens once.", file=sys.stderr)
    shutil.rmtree(home / "lib", ignore_errors=True)
    shutil.copy(HERE / "pom.xml", home)
    for command in [
        [*FETCH_JARS, "-DoutputDirectory=lib"],
        ["javac", "-proc:none", "-cp", "lib/*", "-d", ".", str(HERE / "Loopback.java")],
    ]:
        done = subprocess.run(command, cwd=home, capture_output=True, text=True, errors="replace")
        if done.returncode:
            first = (done.stdout + done.stderr).strip().partition("\n")[0]
            raise CooccurError(
                f"{command[0]} failed ({first[:300]}): check your network and your JDK."
            )
    with zipfile.ZipFile(home / "loopback.jar", "w") as jar:
        jar.writestr(
            "META-INF/MANIFEST.MF", "Premain-Class: Loopback\nCan-Redefine-Classes: true\n"
        )
        jar.write(home / "Loopback.class", "Loopback.class")
    stamp.write_bytes(recipe)


def java_options(home: Path, listens: bool) -> list[str]:
    return [
        *([f"-javaagent:{home / 'loopback.jar'}"] * listens),
        "-Djava.net.preferIPv4Stack=true",
        f"-Djdk.net.hosts.file={home / 'conf/hosts'}",  # this machine's own name means loopback
        "--add-opens=java.base/java.lang=ALL-UNNAMED",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1"
        if listens
        else "-Xshare:auto",  # daemons start faster; tasks need speed
    ]


def classpath(home: Path) -> str:
    return f"{home / 'conf'}:{home / 'lib'}/*"


def free_ports(count: int) -> list[int]:
    return list(islice(filter(_is_free, random.SystemRandom().sample(PORTS, len(PORTS))), count))


def _is_free(port: int) -> bool:
    with suppress(OSError), socket.create_server(("127.0.0.1", port)):
        return True
    return False


def configure(home: Path) -> int:
    """Write everything that depends on today's free ports. Returns that of YARN's web page."""
    hdfs, client, scheduler, tracker, web = free_ports(5)
    anywhere = "127.0.0.1:0"
    conf = home / "conf"
    for page in ("hdfs", "datanode"):  # HDFS's web pages are not in its jars, but it looks for them
        (conf / "webapps" / page).mkdir(parents=True, exist_ok=True)
    (conf / "hosts").write_text(f"127.0.0.1 localhost {socket.gethostname()}\n")
    (conf / "log4j.properties").write_text(LOG4J)
    task = " ".join(["-Xmx400m", *java_options(home, listens=False)])
    sites: dict[str, dict[str, object]] = {
        "core-site": {
            "fs.defaultFS": f"hdfs://localhost:{hdfs}",
            "hadoop.tmp.dir": home / "data",
            "ipc.client.connect.max.retries": 2,
        },
        "hdfs-site": {
            "dfs.replication": 1,
            "dfs.namenode.safemode.extension": 0,
            "dfs.namenode.http-address": anywhere,
            **{f"dfs.datanode.{name}address": anywhere for name in ("", "http.", "ipc.")},
        },
        "yarn-site": {
            "yarn.application.classpath": classpath(home).replace(":", ","),
            "yarn.resourcemanager.address": f"localhost:{client}",
            "yarn.resourcemanager.scheduler.address": f"localhost:{scheduler}",
            "yarn.resourcemanager.resource-tracker.address": f"localhost:{tracker}",
            "yarn.resourcemanager.admin.address": anywhere,
            "yarn.resourcemanager.webapp.address": f"localhost:{web}",
            "yarn.resourcemanager.webapp.rest-csrf.enabled": "true",  # no web page may submit a job
            "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms": 100,
            "yarn.resourcemanager.connect.max-wait.ms": 30_000,
            "yarn.resourcemanager.connect.retry-interval.ms": 500,
            "yarn.scheduler.minimum-allocation-mb": 512,
            "yarn.scheduler.include-port-in-node-name": "true",
            # Notice a dead node in seconds, where a real cluster waits ten minutes.
            "yarn.nm.liveness-monitor.expiry-interval-ms": 15_000,
            "yarn.client.nodemanager-connect.max-wait-ms": 5000,
            "yarn.client.nodemanager-connect.retry-interval-ms": 1000,
            **{
                f"yarn.nodemanager.{name}address": "localhost:0"
                for name in ("", "localizer.", "webapp.")
            },
            "yarn.nodemanager.aux-services": "mapreduce_shuffle",
            "yarn.nodemanager.resource.memory-mb": 1536,
            "yarn.nodemanager.local-dirs": f"{home}/data/${{node}}",
            "yarn.nodemanager.log-dirs": f"{home}/logs/${{node}}",
            "yarn.nodemanager.pmem-check-enabled": "false",
            "yarn.nodemanager.vmem-check-enabled": "false",
            "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage": 100,
        },
        "capacity-scheduler": {
            "yarn.scheduler.capacity.root.queues": "default",
            "yarn.scheduler.capacity.root.default.capacity": 100,
            "yarn.scheduler.capacity.node-locality-delay": 0,
            "yarn.scheduler.capacity.maximum-am-resource-percent": 0.4,
            "yarn.scheduler.capacity.per-node-heartbeat.multiple-assignments-enabled": "false",
        },
        "mapred-site": {
            "mapreduce.framework.name": "yarn",
            "mapreduce.application.classpath": f"{home}/lib/*",
            "mapreduce.shuffle.port": 0,
            "mapreduce.client.submit.file.replication": 1,
            "mapreduce.client.completion.pollinterval": 200,
            "mapreduce.client.progressmonitor.pollinterval": 200,
            "mapreduce.jobhistory.address": "",
            "mapreduce.job.reduce.slowstart.completedmaps": 1,
            "mapreduce.reduce.speculative": "false",
            "mapreduce.reduce.shuffle.fetch.retry.enabled": "false",
            **{f"mapreduce.{stage}.memory.mb": 512 for stage in ("map", "reduce")},
            **{f"mapreduce.{stage}.java.opts": task for stage in ("map", "reduce")},
            "yarn.app.mapreduce.am.resource.mb": 512,
            "yarn.app.mapreduce.am.command-opts": " ".join(
                ["-Xmx400m", *java_options(home, listens=True)]
            ),
            "yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms": 100,
        },
    }
    for name, values in sites.items():
        (conf / f"{name}.xml").write_text(_xml(values), "utf-8")
    command = home / "bin/hadoop"
    command.parent.mkdir(exist_ok=True)
    java = shlex.join(
        [java_program(), *java_options(home, listens=False), "-XX:TieredStopAtLevel=1"]
    )
    command.write_text(
        HADOOP_COMMAND.format(java=java, classpath=shlex.quote(classpath(home))), "utf-8"
    )
    command.chmod(0o755)
    return web


def java_program() -> str:
    if not (java := shutil.which("java")):
        raise CooccurError("The small cluster needs a JDK (17 to 21): install one first.")
    return str(Path(java).resolve())


def _xml(values: Mapping[str, object]) -> str:
    properties = "".join(
        f"  <property><name>{name}</name><value>{escape(str(value))}</value></property>\n"
        for name, value in values.items()
    )
    return f"<configuration>\n{properties}</configuration>\n"
