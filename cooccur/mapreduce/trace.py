"""The records of a traced step, stage by stage, in words that a picture can show."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any, NamedTuple

from mrjob.job import MRJob

from cooccur.mapreduce.executor import Finished
from cooccur.mapreduce.pages import readable
from cooccur.mapreduce.plan import Step
from cooccur.mapreduce.protocols import Pair
from cooccur.mapreduce.shuffle import Shuffle


class Record(NamedTuple):
    text: str
    reducer: int | None  # that it is bound for, or came from
    key: Any
    value: Any


Row = list[list[Record] | None]  # each task's records, or None if it never got this far


class Round(NamedTuple):
    title: str
    map_side: dict[str, Row]
    reduce_side: dict[str, Row]
    crossing: int | None  # records, if there was a shuffle
    error: str

    def crosses(self) -> str:
        return (
            f"{self.crossing} record{'s cross' if self.crossing != 1 else ' crosses'} the network"
        )

    def stages(self) -> dict[str, Row]:
        return self.map_side | self.reduce_side

    def lines(self, marked: Sequence[tuple[str, int, int]] = ()) -> list[str]:
        lines = [f"{self.title}:"] * bool(self.title)
        for stage, row in self.stages().items():
            cells = []
            for task, records in enumerate(row):
                texts = [
                    f">>> {record.text} <<<" if (stage, task, place) in marked else record.text
                    for place, record in enumerate(records or [])
                ]
                cells.append("(not run)" if records is None else "; ".join(texts))
            lines.append(f"{stage}: {' | '.join(cells)}")
        if self.crossing is not None:
            lines.append(self.crosses())
        return lines + self.error.splitlines()


def described(job: MRJob, step: Step, map_tasks: int, finished: Finished) -> Round:
    rules = Shuffle(step.conf, step.reducers or 1, step.combines)
    given, mapped = readers(job, step, "mapper")
    arrived, written = readers(job, step, "reducer")
    if "mapper" not in step.stages:  # which then passes its lines on as they are
        given = mapped = arrived
    traces = [finished.maps[n].trace if n in finished.maps else None for n in range(map_tasks)]

    def owner(line: str) -> int | None:
        return rules.owner(rules.mapped.key(line)) if step.reducers else None

    def row(records: Callable[[dict[str, list[str]]], Iterable[Record]]) -> Row:
        return [None if trace is None else list(records(trace)) for trace in traces]

    def combined(trace: dict[str, list[str]], stage: str = "combine") -> Iterable[Record]:
        for reducer in range(step.reducers):
            for line in trace.get(f"{stage} {reducer}", []):
                yield _record(mapped(line), reducer)

    map_side = {
        "split": row(lambda t: (_record(given(x)) for x in t.get("split", []))),
        "map": row(lambda t: (_record(mapped(x), owner(x)) for x in t.get("map", []))),
    }
    error = str(finished.error() or "")
    if any(first := row(lambda trace: combined(trace, "first combine"))):
        map_side["first combine"] = first
    if step.combines and not (error and not any("combine" in k for t in traces for k in t or ())):
        map_side["combine"] = row(combined)
    if not finished.reduces:
        return Round(step.title, map_side, {}, None, error)

    sent = [record for task in [*map_side.values()][-1] for record in task or []]
    reduce_side: dict[str, Row] = {"partition": [], "sort": [], "reduce": []}
    for number in range(step.reducers):
        reduce_side["partition"].append([record for record in sent if record.reducer == number])
        if (outcome := finished.reduces.get(number)) is None:
            reduce_side["sort"].append(None)
            reduce_side["reduce"].append(None)
            continue
        groups = groupby(map(arrived, outcome.trace.get("sort", [])), lambda pair: pair[0])
        lists = (_record((key, [value for _, value in own]), number) for key, own in groups)
        rows = (_record(written(line), number, True) for line in outcome.trace.get("reduce", []))
        reduce_side["sort"].append(list(lists))
        reduce_side["reduce"].append(list(rows))
    return Round(step.title, map_side, reduce_side, len(sent), error)


def _record(pair: Pair, reducer: int | None = None, is_final: bool = False) -> Record:
    return Record(label(*pair, reducer is not None and not is_final), reducer, *map(portable, pair))


def portable(value: Any) -> Any:
    """Without the job's own classes, which another process may not have."""
    if isinstance(value, dict):
        return {str(key): portable(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(portable, value), key=repr)
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(portable, value))
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if type(value) in (type(None), bool, int, float, str):
        return value
    return portable(vars(value)) if hasattr(value, "__dict__") else repr(value)


def readers(job: MRJob, step: Step, kind: str) -> list[Callable[[str], Pair]]:
    """For the lines that go into this stage, and for those that come out."""

    def reader(protocol: Any) -> Callable[[str], Pair]:
        def read(line: str) -> Pair:
            with suppress(Exception):  # a command's line, or one that was printed
                key, value = protocol.read(line.encode("latin-1"))
                return key, value
            key, tab, value = readable(line).partition("\t")
            return (key, value) if tab else (None, key)

        return read

    is_script = step.stages.get(kind, {}).get("type") == "script"
    protocols = job._pick_protocol_instances(step.number, kind) if is_script else (None, None)
    return list(map(reader, protocols))


def label(key: Any, value: Any, is_shuffled: bool) -> str:
    return plain(value) if key is None and not is_shuffled else f"{plain(key)} → {plain(value)}"


def plain(value: Any) -> str:
    if hasattr(value, "first") and hasattr(value, "second"):
        value = value.first, value.second
    if isinstance(value, list | tuple):
        inside = ", ".join(map(plain, value))
        return f"[{inside}]" if isinstance(value, list) else f"({inside})"
    if isinstance(value, bytes | bytearray):
        is_text = value.isascii() and value.decode().isprintable()
        return value.decode() if is_text else value.hex(" ")
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k}: {plain(v)}" for k, v in value.items()) + "}"
    if isinstance(value, float):  # three figures, but never fewer than two decimals need
        return f"{value:.3g}" if abs(value) < 10 else f"{round(value, 2):.15g}"
    return str(value) or '""'
