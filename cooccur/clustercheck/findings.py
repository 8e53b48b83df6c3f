"""What a check has to say: each fault's rule and usual cure, in plain words."""

from dataclasses import dataclass, field
from typing import NamedTuple

from cooccur.clustercheck.sample import Line
from cooccur.mapreduce.trace import Round
from cooccur.mapreduce.way import Way

# For each kind of fault: the rule that was broken, and the usual cure.
FAULTS = {
    "value order": (
        "Hadoop promises no order within a key.",
        "Put what you need into the value, such as a tag or a time, and choose by that, or have"
        " them sorted by it with SORT_VALUES = True. If two values tie, break the tie by a rule.",
    ),
    "tie": (
        "Hadoop promises no order within a key, so a tie must not go to whichever comes first.",
        "Break ties by a rule: compare (score, name), and not the score alone.",
    ),
    "sorted values and a combiner": (
        "Hadoop merges what combiners emit by its first field alone, which undoes SORT_VALUES.",
        "Leave the combiner out, or set stream.num.reduce.output.key.fields to 2 in JOBCONF.",
    ),
    "combiner": (
        "A combiner may run never, once or again on its own output, and on any part of a key's"
        " values. So it must emit values of the mapper's shape, and no grouping may matter.",
        "Send what can be merged again and again, such as (sum, count) for a mean, or the best ten"
        " so far. Divide, compare with a threshold, or otherwise finish, only in the reducer.",
    ),
    "combiner keys": (
        "A combiner must emit the key that it was given: its output is not sorted or partitioned"
        " again, and it may never run.",
        "Choose the final key in the mapper.",
    ),
    "combiner without a reducer": (
        "In a step with no reducer, Hadoop never runs the combiner.",
        "Add a reducer that does the same work.",
    ),
    "reducer state": (
        "A reduce task sees only some of the keys, or none, and there may be any number of them.",
        "Send what must meet to one key, merge the tasks' results in another step, or fix"
        " mapreduce.job.reduces at 1. To keep related keys together, use a partitioner.",
    ),
    "mapper state": (
        "A map task sees only some of the lines, and may start anywhere in a file.",
        "Leave totals to a reducer, and send it only what can be merged. Know a line, such as a"
        " header, by what is in it. To read a whole file in order, use mapper_raw.",
    ),
    "shared state": (
        "Tasks share no variables, with each other or with the program that starts them.",
        "Yield whatever a later stage needs, and read the job's output when it has ended.",
    ),
    "side effect": (
        "A task may be run twice, and only its output is thrown away in between.",
        "Let a task change nothing outside its own folder.",
    ),
    "string hashes": (
        "Each task is a new Python, where hash() of a string, and so the order of a set, differs.",
        "Use zlib.crc32(text.encode()) for a hash, and sorted() for an order.",
    ),
    "random in each task": (
        "Each task loads the job afresh, so each draws its own random numbers.",
        "Give the generator a fixed seed, or draw once in a driver and pass that as an option.",
    ),
    "files": (
        "A task runs on another machine, and has only the files that its job declares.",
        "Name the file in FILES or with add_file_arg, and open it by its bare name.",
    ),
    "print": (
        "Whatever a task prints is a record, and every task runs the whole of the job's file.",
        "Print to sys.stderr, or use a counter.",
    ),
    "missing run": (
        "A cluster runs the job's file as a program, once for each task.",
        'End it with `if __name__ == "__main__": YourJob.run()`.',
    ),
    "endless": (
        "Every task must end, and a cluster is billed until it does.",
        "Look for a loop that never moves towards its end.",
    ),
    "memory": (
        "A task has a gigabyte or two of memory.",
        "Look for something that grows without end.",
    ),
    "crash": (
        "One bad record fails its task, and four failures end the job.",
        "Mend the line that the error points to, or count such records and pass over them.",
    ),
}

NOTES = {
    "float rounding": "Some numbers differ in their last digits, since floats round at each"
    " addition, and the order of adding is free.",
    "list order": "The order within a list or a dictionary varies. If it matters, sort it.",
    "random": "The answer is random, or depends on the time, so its runs could not be compared."
    " They were tried only for crashes.",
}


def freedom_of(way: Way, name: str) -> str:
    """What happened in the run that went wrong, to follow "when"."""
    combiner = {
        "never": "never runs",
        "twice": "runs again on its own output",
        "again": "runs on parts of a key's records, and again on its own output",
        "part": "runs on only some of a key's records",
        "pieces": "runs on a key's records in two lots",
        "anyway": "runs, as it does on mrjob's own runners",
    }
    return {
        "order": "a key's values arrive in another order",
        "combiner": f"the combiner {combiner.get(way.combiner)}",
        "reducers": "there are several reducers",
        "splits": "the input is split among several map tasks",
        "retry": "a task is run twice",
        "hashes": "each task has its own string hashes",
        "files": "a task has only its declared files",
        "main": "each task runs the file's main block",
        "quiet": "what a task prints is taken for a record",
        "alike": "each map task draws its own random numbers",
        "shared": "each task starts with fresh state",
    }[name]


class Shown(NamedTuple):
    """One of a fault's two runs, on its smallest input."""

    way: Way
    rounds: list[Round]
    output: list[str]
    error: str
    mark: tuple[int, str, int, int] | None = None  # first difference: round, stage, task, record


@dataclass(frozen=True)
class Finding:
    kind: str
    step: int
    harmless: bool
    message: str
    freedom: str = ""
    cure: str = ""
    input: list[Line] = field(default_factory=list)
    is_smallest: bool = True
    runs: list[Shown] = field(default_factory=list)  # the usual one, then the one that went wrong
