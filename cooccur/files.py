"""Where the shipped files are, and how output is written whole or not at all."""

import csv
import errno
import io
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cooccur.errors import CooccurError

PathLike = str | os.PathLike[str]

PACKAGE = Path(__file__).parent
# A wheel carries data/, docs/ and notebooks/ in the package; a checkout has them beside it.
SHIPPED = PACKAGE if (PACKAGE / "data").is_dir() else PACKAGE.parent


@contextmanager
def whole(destination: PathLike) -> Iterator[Path]:
    """A path at which to make a file or folder. It becomes `destination` if no error occurs."""
    given = Path(destination).expanduser()
    with writing(destination):
        if given.is_char_device() or given.is_fifo():  # /dev/null must not be replaced
            yield given
            return
        final = given.resolve()
        final.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".cooccur-", dir=final.parent) as scratch:
            draft = Path(scratch, final.name)
            yield draft
            if final.is_file():
                shutil.copymode(final, draft)
            draft.replace(final)


@contextmanager
def writing(destination: PathLike) -> Iterator[None]:
    """Turn a failure to write into one sentence that names the place."""
    try:
        yield
    except OSError as error:
        # Windows will not replace a file that a spreadsheet, say, has open.
        remedy = "close it" if os.name == "nt" and error.errno == errno.EACCES else "make room"
        raise CooccurError(
            f"Cannot write {destination} ({error.strerror}): {remedy}, or choose another place."
        ) from error


def refuse_existing(*paths: PathLike) -> None:
    for path in paths:
        if os.path.lexists(Path(path).expanduser()):
            raise CooccurError(f"{path} already exists: remove it, or choose another name.")


def as_text(cell: str) -> str:
    """For a CSV file: an apostrophe stops a spreadsheet from taking the cell for a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def csv_line(cells: Iterable[object]) -> str:
    writer = csv.writer(out := io.StringIO(), lineterminator="\n")
    writer.writerow([as_text(cell) if type(cell) is str else cell for cell in cells])
    return out.getvalue()
