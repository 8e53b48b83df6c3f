"""A Part II job: rounds of plain functions, over lines of text."""

import base64
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from msgspec.json import Encoder, decode

from cooccur.jobs.base import Job, Records

Columns = Mapping[str, type]
Groups = Iterable[tuple[Any, Iterable[Any]]]  # all of a reduce task's keys, each with its values
Function = Callable[..., Iterable[Any]]

encode = Encoder(enc_hook=lambda value: value.tolist()).encode  # for NumPy's numbers

TEXT: Columns = {"text": str}
PLACED_TEXT: Columns = {"file": str, "number": int, "text": str}


class Round(NamedTuple):
    """One shuffle. The mapper is called with a row's fields, and the last stage yields rows."""

    columns: Columns
    mapper: Function
    reducer: Function | None = None
    combiner: Function | None = None
    # Keys are pairs, partitioned by their first half and sorted by both, and the reducer
    # is called once, with Groups.
    ordered: bool = False
    # The last round's rows are side data, and the mapper reads the text again.
    rereads: bool = False


class Rows:
    """The protocol of a round's input and output: fields between tabs, with bytes in base64."""

    def __init__(self, columns: Columns) -> None:
        self._parsers = [base64.b64decode if kind is bytes else kind for kind in columns.values()]

    def read(self, line: bytes) -> tuple[None, tuple[Any, ...]]:
        fields = line.decode().split("\t", len(self._parsers) - 1)
        if len(fields) == 1:
            return None, (fields[0],)
        return None, tuple(
            [parse(field) for parse, field in zip(self._parsers, fields, strict=True)]
        )

    def write(self, _: None, row: Iterable[Any]) -> bytes:
        return b"\t".join(
            [
                base64.b64encode(f) if isinstance(f, bytes | bytearray) else str(f).encode()
                for f in row
            ]
        )

    def read_files(self, paths: Iterable[Path]) -> Iterator[tuple[Any, ...]]:
        for path in paths:
            with path.open("rb") as lines:
                yield from (self.read(line.rstrip(b"\n"))[1] for line in lines)


class Json:
    """The shuffle's protocol. JSON has no tuples, so a key's list is made one again."""

    def read(self, line: bytes) -> tuple[Any, Any]:
        key, _, value = line.partition(b"\t")
        key = decode(key)
        return tuple(key) if type(key) is list else key, decode(value)

    def write(self, key: Any, value: Any) -> bytes:
        return b"%b\t%b" % (encode(key), encode(value))


class Ordered:
    """A key's halves as two fields, with a number padded so that its text sorts as it does."""

    def read(self, line: bytes) -> tuple[Any, Any]:
        first, second, value = line.split(b"\t")
        return (decode(first), int(second) if second.isdigit() else decode(second)), decode(value)

    def write(self, key: tuple[Any, Any], value: Any) -> bytes:
        first, second = key
        second = b"%012d" % second if type(second) is int else encode(second)
        return b"%b\t%b\t%b" % (encode(first), second, encode(value))


class Pattern(Job):
    INPUT: ClassVar[Columns] = TEXT
    OPTIONS: ClassVar[Mapping[str, Any]] = {}  # the job's own, with their defaults
    RESULT: ClassVar[str] = "result.tsv"  # its name in an output folder

    def rounds(self) -> list[Round]:
        raise NotImplementedError

    # These three shape the output, on the user's machine, once the rounds are done.
    # Rows come in order, and may not fit in memory.

    def chosen(self, rows: Iterable[Any]) -> Iterable[Any]:
        return rows

    def lines(self, rows: Iterable[Any], documents: list[str]) -> Iterator[str]:
        """The rows as text. `documents` has their names, if INPUT asks for those."""
        return ("\t".join(map(str, row)) + "\n" for row in rows)

    def keep(self, folder: Path, inputs: list[Path], parts: list[list[Path]]) -> None:
        """Fill an output folder, given the files that went in and each round's part files."""
        for number, files in enumerate(parts, 1):
            home = folder if number == len(parts) else folder / f"round-{number}"
            home.mkdir(exist_ok=True)
            for file in files:
                shutil.copyfile(file, home / file.name)

    # The rest runs the rounds.

    def configure_args(self) -> None:
        super().configure_args()
        self.add_passthru_arg("--round", type=int, default=0)
        self.add_file_arg("--settings", help="JSON: the job's options, and `total` input records")
        self.add_file_arg("--side", help="the rows of the round before")

    def load_args(self, args: list[str]) -> None:
        super().load_args(args)
        path = self.options.settings
        self.given = {
            "total": 0,
            **self.OPTIONS,
            **(decode(Path(path).read_bytes()) if path else {}),
        }
        self.round = self.rounds()[self.options.round]

    def side_rows(self) -> Iterator[tuple[Any, ...]]:
        return Rows(self.rounds()[self.options.round - 1].columns).read_files(
            [Path(self.options.side)]
        )

    def defines(self, stage: str) -> bool:
        return getattr(self.round, stage, None) is not None

    def sort_values(self) -> bool:
        return self.round.ordered

    def jobconf(self) -> dict[str, object]:
        settings = super().jobconf()
        if self.round.ordered and self.round.combiner:
            # Or Hadoop would keep only the first half of each key that a combiner emits.
            settings["stream.num.reduce.output.key.fields"] = 2
        return settings

    def input_protocol(self) -> Rows:
        number = self.options.round
        return Rows(
            self.INPUT if number == 0 or self.round.rereads else self.rounds()[number - 1].columns
        )

    def internal_protocol(self) -> Json | Ordered:
        return Ordered() if self.round.ordered else Json()

    def output_protocol(self) -> Rows:
        return Rows(self.round.columns)

    def mapper(self, _: None, row: tuple[Any, ...]) -> Records:
        output = self.round.mapper(*row)
        return output if self.round.reducer else ((None, each) for each in output)

    def combiner(self, key: Any, values: Iterable[Any]) -> Records:
        assert self.round.combiner
        return self.round.combiner(key, values)

    def reduce_all(self, records: Records, step_num: int) -> Records:
        reducer = self.round.reducer
        assert reducer
        groups = (
            (key, map(itemgetter(1), group)) for key, group in groupby(records, itemgetter(0))
        )
        rows = (
            reducer(groups)
            if self.round.ordered
            else (r for group in groups for r in reducer(*group))
        )
        return ((None, row) for row in rows)
