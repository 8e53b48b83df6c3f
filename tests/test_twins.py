"""Each file in twins/ holds a wrong job and its mended twin, told apart by their lines' marks."""

import json
import shutil
from pathlib import Path

import pytest

import cooccur

pytestmark = pytest.mark.bank

TWINS = Path(__file__).parent / "twins"
CASES = json.loads((TWINS / "cases.json").read_text("utf-8"))
KINDS = {
    "order of values": "value order",
    "state in a reduce task": "reducer state",
    "state shared between tasks": "shared state",
    "combiner changes shape": "combiner",
    "combiner not associative": "combiner",
    "state in a map task": "mapper state",
    "combiner emits other keys": "combiner keys",
    "print becomes data": "print",
    "missing run()": "missing run",
    "hash() of a string": "string hashes",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_the_fault_is_named_and_its_twin_passes(case):
    shutil.copytree(TWINS / "inputs", "inputs")
    lines = (TWINS / case["file"]).read_text("utf-8").splitlines()

    def faults(without):
        Path("job.py").write_text("".join(f"{x}\n" for x in lines if not x.endswith(without)))
        return cooccur.check("job.py", case["inputs"], args=case["args"], seconds=60).faults

    [fault] = faults(without="# right")
    assert fault.kind == KINDS.get(case["kind"], case["kind"])
    assert fault.is_smallest and len(fault.input) <= 4
    assert faults(without="# wrong") == []
