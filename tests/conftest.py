import logging
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import cooccur
from cooccur.apps import profiles
from cooccur.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("COOCCUR_WORKBOOK", raising=False)


@pytest.fixture(scope="session", autouse=True)
def each_profile_is_timed_once():
    """Every plan and experiment times the two jobs, and dozens of tests do it on the same text."""
    timed, known = profiles.of_the_two_jobs, {}

    def remembered(corpus, query, machines, combiner=True):
        text = corpus.files and hash(tuple(corpus.documents(local_only=True)))
        if (key := repr((text, query, machines, combiner))) not in known:
            known[key] = timed(corpus, query, machines, combiner)
        return known[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(profiles, "of_the_two_jobs", remembered)
        yield


@pytest.fixture
def workbook(tmp_path, monkeypatch):
    """A fresh workbook, as the current folder."""
    folder = tmp_path / "my wörk book"
    cooccur.init(folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def outside():
    """Files that others wrote, and that are not ours to ship: see docs/architecture.md."""
    if not os.environ.get("COOCCUR_TEST_DATA"):
        pytest.skip("COOCCUR_TEST_DATA is not set")
    return Path(os.environ["COOCCUR_TEST_DATA"])


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    def run(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as exit:
            status = exit.code
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture
def refused(cli):
    """Runs a command that must fail with one line and no result, and returns the line."""

    def run(*args):
        status, out, err = cli(*args)
        assert (status, out) == (1, "")
        assert err.count("\n") == 1, err
        return err

    return run


@pytest.fixture
def cloud(workbook, monkeypatch):
    """A workbook that is set up for EMR, and an AWS on loopback."""
    from moto.moto_api._internal.models import moto_api_backend
    from moto.server import ThreadedMotoServer
    from moto_emr import Cloud

    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    moto_api_backend.reset()
    monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    monkeypatch.setattr("cooccur.runners.emr.site.POLL_SECONDS", 0.01)
    monkeypatch.setattr("cooccur.runners.emr.node.HOME", sys.prefix)
    Path("emr.toml").write_text('bucket = "class-bucket"\n')
    yield Cloud(monkeypatch)
    server.stop()


@pytest.fixture
def assigned(workbook, tiny):
    """A workbook whose assignment is the tiny datasets."""
    Path("assignment.toml").write_text('small = "tiny.txt"\nlarge = "tiny.txt"\ndocuments = "line"')


@pytest.fixture
def tiny():
    """The experiment's options, for datasets small enough to be quick."""
    Path("tiny.txt").write_text("Freedom of the capital: a landmark, a monument of the free.\n" * 3)
    return ["--small", "tiny.txt", "--large", "tiny.txt", "--documents", "line", "--repeats", 1]
