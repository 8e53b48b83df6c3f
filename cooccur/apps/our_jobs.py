"""Our jobs by name: their input made ready, and their rows put in order."""

import importlib
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from mrjob.job import MRJob

from cooccur.corpus import index_files, splitting, text
from cooccur.corpus.inputs import Inputs
from cooccur.corpus.reader import Corpus
from cooccur.errors import CooccurError
from cooccur.files import PathLike, csv_line, whole
from cooccur.jobs.patterns import bfs, index, tfidf
from cooccur.jobs.patterns.parts import PARTS
from cooccur.mapreduce import driver, failures
from cooccur.mapreduce.options import fitted
from cooccur.report.result import Result
from cooccur.runners import stand_in
from cooccur.runners.session import Session, Texts, map_tasks
from cooccur.runners.site import Data, parts_in
from cooccur.runners.stand_in import StandIn
from cooccur.runners.stored import StoredRows

Row = tuple[Any, ...]


class Table:
    """How a job is fed and read. By default, lines in one file go in, and sorted rows come out."""

    args: tuple[str, ...] = ()  # that the job is always given
    split = "line"
    as_is = False
    saved_as = "result.tsv"

    def __init__(self, **columns: Callable[[str], Any]) -> None:
        self.columns = columns

    def texts(self, corpus: Corpus) -> Texts:
        """One file, which can be split evenly."""
        return [("", text.whole_lines(corpus.name, corpus.pieces()))]

    def has_words(self, local: Data) -> bool:
        return any(line.strip() for line in _lines(local))

    def records(self, local: Data) -> int:
        return sum(1 for _ in _lines(local))

    def rows(self, parts: list[Path]) -> Iterator[Row]:
        kinds = list(self.columns.values())
        for part in parts:
            with part.open(encoding="utf-8", newline="\n") as file:
                while lines := file.readlines(2**18):
                    columns = zip(
                        *[line[:-1].split("\t", len(kinds) - 1) for line in lines], strict=True
                    )
                    yield from zip(*map(map, kinds, columns), strict=True)

    def in_order(self, rows: Iterable[Row]) -> StoredRows:
        return StoredRows.in_order(rows)

    def lines(self, rows: Iterable[Row]) -> Iterator[str]:
        return ("\t".join(map(str, row)) + "\n" for row in rows)

    def keep(self, parts: list[Path], folder: Path) -> None:
        stand_in.copy(parts, folder)


class ByFile(Table):
    def texts(self, corpus: Corpus) -> Texts:
        return ((each.name, text.whole_lines(each.name, each.pieces)) for each in corpus.texts())


class Grep(ByFile):
    as_is = True


class Index(Table):
    args = ("--numbered", "--packed")

    def texts(self, corpus: Corpus) -> Texts:
        self.placed = StoredRows(corpus.placed_lines())
        return [("", (f"{n}\t{line}\n".encode() for n, (_, line) in enumerate(self.placed, 1)))]

    def has_words(self, local: Data) -> bool:
        return any(line.strip() for _, line in self.placed)

    def lines(self, rows: Iterable[Row]) -> Iterator[str]:
        return (f"{word}\t{index.line_numbers(packed)}\n" for word, packed in rows)

    def keep(self, parts: list[Path], folder: Path) -> None:
        stand_in.copy([], folder)
        index_files.write(folder, (self.rows([part]) for part in parts), self.placed)


class Tfidf(Table):
    split = "marker"
    saved_as = "tfidf.csv"

    def texts(self, corpus: Corpus) -> Texts:
        between = splitting.MARKER + b"\n"
        return (
            (each.name, (p.replace(b"\n", between) for p in each.pieces)) for each in corpus.texts()
        )

    def records(self, local: Data) -> int:
        files = zip(parts_in(Path(local.place)), local.names, strict=True)
        self.documents = [name for file in files for name, _ in tfidf.documents_in(*file)]
        return len(self.documents)

    def lines(self, rows: Iterable[Row]) -> Iterator[str]:
        """A row for each word, and a column for each document."""
        yield csv_line(["word", *self.documents])
        column = {name: number for number, name in enumerate(self.documents)}
        for word, cells in groupby(rows, itemgetter(0)):
            dense = ["0"] * len(self.documents)
            for _, name, value in cells:
                dense[column[name]] = str(value or 0)
            yield f"{csv_line([word]).rstrip()},{','.join(dense)}\n"


class Graph(Table):
    as_is = True

    def in_order(self, rows: Iterable[Row]) -> StoredRows:
        ranked = StoredRows.in_order((bfs.numbers_first(row[0]), row) for row in rows)
        return StoredRows(row for _, row in ranked)


TABLES: dict[str, Callable[[], Table]] = {
    "wordcount": partial(Table, word=str, count=int),
    "grep": partial(Grep, file=str, number=int, text=str),
    "prefixes": partial(Table, prefix=str, count=int),
    "letters": partial(ByFile, letter=str, file=str, count=int),
    "pmi": partial(Table, x=str, y=str, pmi=float),
    "bigrams": partial(Table, x=str, y=str, frequency=float),
    "index": partial(Index, word=str, postings=bytes.fromhex),
    "tfidf": partial(Tfidf, word=str, document=str, tfidf=float),
    "bfs": partial(Graph, node=str, distance=int),
    "pagerank": partial(Graph, node=str, rank=float),
}


def run_ours(
    session: Session,
    name: str,
    inputs: Inputs,
    args: list[str],
    reading: dict[str, Any],
    output: PathLike | None,
    spark_api: bool,
    mine: bool,
) -> Result:
    job_class, table, replaceable = _job_class(name), TABLES[name](), PARTS.get(name, {})
    if mine and not replaceable:
        raise CooccurError(f"{name} has no parts to replace: leave out --mine.")
    args = [*args, *table.args]
    options = _options(name, job_class, args)
    sources = _own_sources(name) if mine else {}
    reading = reading | {"split": reading["split"] or table.split, "as_is": table.as_is}
    corpus = Corpus(inputs, **reading)
    if corpus.uris:
        raise CooccurError(f"{name} reads files on this machine: download {corpus.uris[0]}.")
    local = session.write(table.texts(corpus))
    if not table.has_words(local):
        raise corpus.has_no_words()
    records = table.records(local)
    tasks = session.settings.mappers or map_tasks(local.size)
    reducers = session.settings.reducers or max(tasks // 2, 1)
    session.settings = replace(session.settings, reducers=reducers)

    if spark_api:
        parts = _in_spark(session, local, options.method, reducers)
    else:
        parts = _driven(session, job_class, local, args, parts=replaceable, sources=sources)

    rows = table.in_order(table.rows(parts))
    result = Result(
        columns=list(table.columns),
        each_row=rows.__iter__,
        lines=partial(table.lines, rows),
        count=len(rows),
        documents=records,
        jobs=session.jobs,
        authors={
            part: "Your code" if part in sources else "Reference" for part in replaceable if mine
        },
    )
    if output:
        with whole(output) as draft:
            table.keep(parts, draft)
            for number, earlier in enumerate(session.outputs[:-1], 1):
                stand_in.copy(session.site.get(earlier.place), draft / f"round-{number}")
            result.save(draft / table.saved_as)
    return result


class _Round(StandIn):
    def get_output_dir(self) -> str | None:
        """Our drivers only pass it to their next job, so it can stay on the cluster."""
        return self.output.place if self.output else None


def _driven(
    session: Session, job_class: type[MRJob], local: Data, args: list[str], **replaced: Any
) -> list[Path]:
    """The last job's part files. Each job reads an earlier one's output, or else the input."""
    rounds: list[_Round] = []

    def make_runner(job: MRJob, _: object) -> _Round:
        plan = session.plan(job, **replaced)
        data = [each for each in session.outputs if each.place in job.options.args]
        data = data or (rounds[0].inputs() if rounds else [session.put(local, plan.steps[0].raw)])
        rounds.append(_Round(session, plan, lambda: data, None))
        return rounds[-1]

    driver.start(job_class, [local.place, "--no-cat-output", *args], make_runner, io.BytesIO())
    return rounds[-1].parts


def _job_class(name: str) -> type[MRJob]:
    module = importlib.import_module(f"cooccur.jobs.patterns.{name}")
    return next(
        each for key, each in vars(module).items() if key.lower() == name and isinstance(each, type)
    )


def _options(name: str, job_class: type[MRJob], args: list[str]) -> Any:
    try:
        with fitted():
            return job_class(args).options
    except ValueError as error:
        raise CooccurError(f"{name} cannot start: {failures.option_problem(error)}.") from error


def _own_sources(name: str) -> dict[str, str]:
    from cooccur.workbook import folder

    return {part: source for part, source in folder.saved().items() if part in PARTS[name]}


def _lines(local: Data) -> Iterator[bytes]:
    for file in parts_in(Path(local.place)):
        with file.open("rb") as lines:
            yield from lines


def _in_spark(session: Session, local: Data, method: str, reducers: int) -> list[Path]:
    from cooccur.jobs.patterns import bigrams_in_spark
    from cooccur.runners import spark

    command, env = spark.launch(session.site.folder, session.settings.workers)
    output = session.site.place("bigrams")
    args = [method, f"file://{local.place}", f"file://{output}", str(reducers)]
    spark.submit([*command, bigrams_in_spark.__file__, *args], env, session.site.folder)
    return session.site.get(output)
