"""What a driver gets from make_runner(): mrjob's methods, over one of our sessions."""

import shutil
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mrjob.fs.local import LocalFilesystem

from cooccur.errors import CooccurError
from cooccur.files import whole
from cooccur.runners.record import JobRecord
from cooccur.runners.session import Session
from cooccur.runners.site import Data

if TYPE_CHECKING:
    from cooccur.mapreduce.plan import Plan


class StandIn:
    fs = LocalFilesystem()
    is_closed = was_read = False

    def __init__(
        self,
        session: Session,
        plan: "Plan",
        inputs: Callable[[], list[Data]],
        output_dir: str | None,
    ) -> None:
        self._session, self.plan, self.inputs = session, plan, inputs
        self._output_dir = output_dir
        self.jobs: list[JobRecord] = []
        self.output: Data | None = None

    @cached_property
    def parts(self) -> list[Path]:
        """Fetched from a cluster only if they are wanted."""
        return self._session.site.get(self.output.place) if self.output else []

    def run(self) -> None:
        session, wanted = self._session, self._output_dir
        if wanted:
            _check_output(Path(wanted), session.written)
        self.output = session.run(self.plan, self.inputs())
        self.jobs = session.jobs[-len(self.plan.steps) :]
        vars(self).pop("parts", None)
        if wanted:
            shutil.rmtree(wanted, ignore_errors=True)
            keep(self.parts, wanted)
            session.written.add(Path(wanted).resolve())

    def counters(self) -> list[dict[str, dict[str, int]]]:
        steps: list[dict[str, dict[str, int]]] = [{} for _ in self.jobs]
        for groups, job in zip(steps, self.jobs, strict=True):
            for (group, name), value in job.known_counters().items():
                groups.setdefault(group, {})[name] = value
        return steps

    def cat_output(self) -> Iterator[bytes]:
        self.was_read = True
        return written_lines(self.parts)

    def get_output_dir(self) -> str | None:
        return self._output_dir or (str(self.parts[0].parent) if self.parts else None)

    def cleanup(self, *args: Any) -> None:
        """The files stay until the session ends."""
        self.is_closed = True

    __exit__ = cleanup

    def __enter__(self) -> "StandIn":
        return self


def written_lines(parts: list[Path]) -> Iterator[bytes]:
    """The lines as the job wrote them, without the tab that Hadoop adds to one that has none."""
    for part in parts:
        with part.open("rb") as file:
            while data := file.read(2**18) + file.readline():
                if b"\t\n" in data:
                    lines = data.split(b"\n")
                    data = b"\n".join(
                        [x.removesuffix(b"\t") if x.count(b"\t") == 1 else x for x in lines]
                    )
                yield data


def keep(parts: list[Path], folder: str | Path) -> None:
    with whole(folder) as draft:
        copy(parts, draft)


def copy(parts: list[Path], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for part in parts:
        shutil.copyfile(part, folder / part.name)
    (folder / "_SUCCESS").touch()


def _check_output(folder: Path, written: set[Path]) -> None:
    """A driver may reuse a folder from an earlier round, so long as only parts are in it."""
    if "://" in str(folder) or ":/" in str(folder)[2:]:
        raise CooccurError(f"The job's output is brought to this machine: {folder} is not on it.")
    if folder.exists():
        names = [each.name for each in folder.iterdir()] if folder.is_dir() else [""]
        ours = folder.resolve() in written
        if not all(ours and name.startswith(("part-", "_SUCCESS")) for name in names):
            raise CooccurError(
                f"The job's --output-dir, {folder}, already exists, which Hadoop does not allow:"
                " remove it, or choose another name."
            )
