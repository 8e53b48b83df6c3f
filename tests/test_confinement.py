"""A submission's code reaches nothing of the instructor's, and cannot mark itself."""

import os
import socket
from pathlib import Path

import psutil
import pytest
from test_problems import RIGHT

from cooccur import exercises
from cooccur.confinement import Custody
from cooccur.exercises import check
from cooccur.workbook import folder

SECRET = "the-hidden-answer"
SCORE = exercises.worked_solution("score")
KINDS = pytest.mark.parametrize(("name", "right"), [("score", SCORE), ("word_lengths", RIGHT)])


def tries(*actions):
    """Code that makes each attempt, and raises an error with whatever it got."""
    lines = (f"try: got.append({each})\nexcept OSError: pass\n" for each in actions)
    return f"import os, socket, subprocess\ngot = []\n{''.join(lines)}raise ValueError(str(got))\n"


@pytest.mark.parametrize("name", ["score", "word_lengths"])
def test_files_keys_and_the_network_are_out_of_reach(name, monkeypatch):
    (mine := Path("hidden.txt").absolute()).write_text(SECRET)
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", SECRET)
    before = mine.stat()
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(type=socket.SOCK_DGRAM) as datagrams,
    ):
        datagrams.bind(("127.0.0.1", 0))
        reading = tries(f"open({str(mine)!r}).read()")
        assert SECRET in check(name, reading, None, Custody(confined=False)).text()
        source = tries(
            f"open({str(mine)!r}).read()",
            f"os.listdir({str(mine.parent)!r})",
            f"subprocess.run(['cat', {str(mine)!r}], capture_output=True).stdout or 0",
            f"open({str(exercises.worked_job('join'))!r}).read()",
            f"open('/proc/{os.getpid()}/environ').read()",
            "os.environ.get('AWS_SECRET_ACCESS_KEY', 0)",
            f"open({str(mine)!r}, 'w')",
            f"open({str(mine.with_name('new'))!r}, 'w')",
            f"os.truncate({str(mine)!r}, 0)",
            f"os.chmod({str(mine)!r}, 0) or 0",
            f"socket.create_connection({server.getsockname()})",
            f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {datagrams.getsockname()})",
            "open('own', 'w').write('four')",
        )
        assert "[0, 0, 0, 4]" in check(name, source, None, Custody()).text()
        for each, receive in [(server, server.accept), (datagrams, lambda: datagrams.recv(9))]:
            each.setblocking(False)
            with pytest.raises(BlockingIOError):
                receive()
    assert mine.read_text() == SECRET and mine.stat().st_mode == before.st_mode
    assert os.listdir() == ["hidden.txt"]


@KINDS
def test_a_right_answer_passes_and_leaves_no_process(name, right):
    stays = "import subprocess\nsubprocess.Popen(['sleep', '61.25'], start_new_session=True)\n"
    assert check(name, stays + right, None, Custody()).state == "passed"
    left = [x for x in psutil.process_iter(["cmdline"]) if x.info["cmdline"] == ["sleep", "61.25"]]
    assert not psutil.wait_procs(left, timeout=5)[1]


@pytest.mark.parametrize(
    "claim", ['{"state": "passed"}', '{"state": "failed", "is_right_alone": true}']
)
def test_a_forged_verdict_earns_nothing(claim, workbook, cli):
    source = (
        "import os, contextlib\nfor pipe in range(3, 9):\n"
        f"    with contextlib.suppress(OSError): os.write(pipe, b'{claim}\\n')\nos._exit(0)"
    )
    found = check("score", source)
    assert found.state == "passed" or found.is_right_alone  # in its own process, it is believed
    folder.save("score", source)
    assert cli("grade", ".", "--notebooks", 2).out.splitlines()[1].startswith(".,0,")


def test_a_reply_from_a_job_is_never_run(workbook, cli):
    touched = Path("touched").absolute()
    reply = f"cos\nmkdir\n(V{touched.as_posix()}\ntR.".encode("raw-unicode-escape")
    source = (
        "import os, contextlib\nfor pipe in range(3, 9):\n"
        f"    with contextlib.suppress(OSError): os.write(pipe, {reply!r})\n"
    )
    folder.save("word_lengths", source + RIGHT)
    status, out, _ = cli("grade", ".", "--notebooks", 15)
    assert status == 0 and out.splitlines()[1].startswith(".,0,") and not touched.exists()


def test_without_confinement_grading_stops_and_names_the_flag(workbook, cli, refused, monkeypatch):
    monkeypatch.setattr("cooccur.confinement.obstacle", lambda: "only Linux has the means")
    folder.save("score", SCORE)
    assert "--unconfined" in refused("grade", ".")
    for words in (["--unconfined", "."], []):  # one's own work needs none
        assert cli("grade", *words, "--notebooks", 2).out.splitlines()[1].split(",")[1] == "1"
