"""A class list from Canvas or Moodle, and the same list with marks in it, to import there."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from cooccur.classroom.coursework import tidy
from cooccur.errors import CooccurError
from cooccur.files import as_text
from cooccur.workbook import folder

MAX_BYTES = 64 * 2**20
CANVAS = [
    "student",
    "id",
    "sis user id",
    "sis login id",
    "integration id",
    "root account",
    "section",
]
KEYS = ["sis user id", "sis login id", "id", "id number", "email address", "username"]
NAMES = [["student"], ["full name"], ["first name", "last name"], ["first name", "surname"]]
NAMES += [["firstname", "lastname"]]
UNKNOWN = (
    "is not a roster that we know: export Canvas's gradebook, or Moodle's grading worksheet or"
    " gradebook, as CSV and in English."
)


@dataclass(frozen=True)
class Student:
    row: int
    name: str
    number: str  # the site's own, which is in the names of the files that it gives out
    keys: frozenset[str]  # whatever else they may call themselves, in `plain` form


def plain(text: str) -> str:
    """The same for "Doe, Zoë" and "zoe doe"."""
    letters = "".join(
        x for x in unicodedata.normalize("NFKD", text) if not unicodedata.combining(x)
    )
    if "@" in letters:
        return letters.strip().casefold()
    # A spreadsheet drops a number's leading zeros.
    return " ".join(sorted(x.lstrip("0") or x for x in re.findall(r"[^\W_]+", letters.casefold())))


class Roster:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._header, *self._rows = self._read()
        self._names = [_typed(each).casefold() for each in self._header]
        self.is_canvas = {"student", "id"} <= {*self._names}
        self.is_worksheet = {"identifier", "grade"} <= {*self._names}
        if not (self.is_canvas or self.is_worksheet or "email address" in self._names):
            raise CooccurError(f"{path} {UNKNOWN}")
        found = (self._student(number, row) for number, row in enumerate(self._rows))
        self.students = [each for each in found if each]
        names = Counter(each.name for each in self.students)
        self.students = [self._told_apart(x) if names[x.name] > 1 else x for x in self.students]
        if not self.students:
            raise CooccurError(f"{path} has no students in it: export it again.")

    def _read(self) -> list[list[str]]:
        if not self._path.is_file():
            raise CooccurError(f"There is no roster {self._path}: check the path.")
        with self._path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES or data.startswith((b"PK", b"\xd0\xcf")):
            raise CooccurError(f"{self._path} {UNKNOWN}")
        if "\ufffd" in (text := folder.decode(data)):
            raise CooccurError(
                f"{self._path} is not UTF-8: export it again, or save it as CSV UTF-8."
            )
        text = re.sub(r"\A(sep=.)?\s+", "", text)
        self._between = max(",;\t", key=text.partition("\n")[0].count)
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self._between))
        except csv.Error as error:
            raise CooccurError(f"{self._path} {UNKNOWN}") from error
        rows = [row for row in rows if any(map(str.strip, row))] or [[]]
        return [(row + [""] * len(rows[0]))[: len(rows[0])] for row in rows]

    def _cell(self, row: list[str], column: str) -> str:
        return _typed(row[self._names.index(column)]) if column in self._names else ""

    def _student(self, place: int, row: list[str]) -> Student | None:
        """Canvas has rows for the points and the posting policy, and one for a test student."""
        number = re.sub(r"\D", "", self._cell(row, "id" if self.is_canvas else "identifier"))
        names = (" ".join(self._cell(row, x) for x in columns).strip() for columns in NAMES)
        name = next(filter(None, names), "")
        keys = [name, *(self._cell(row, column) for column in KEYS)]
        is_a_test = name in ("Student, Test", "Test Student") and not self._cell(row, KEYS[0])
        if (self.is_canvas and (not number or is_a_test)) or not (number or any(keys)):
            return None
        keys.append(self._cell(row, "email address").partition("@")[0])
        name = name or self._cell(row, "identifier") or self._cell(row, "email address")
        return Student(place, name, number, frozenset(filter(None, map(plain, keys))))

    def _told_apart(self, student: Student) -> Student:
        ids = (self._cell(self._rows[student.row], column) for column in KEYS)
        return replace(student, name=f"{student.name} ({next(filter(None, ids), student.number)})")

    def column(self, title: str) -> int | None:
        """The one that is already there for an assignment, as in "Homework 1 (5512)"."""
        if self.is_worksheet:
            return self._names.index("grade")
        pattern = r"(?:assignment: )?(.*?)(?: \((?:\d+|real)\))?"
        bare = [plain(re.sub(f"^{pattern}$", r"\1", name)) for name in self._names]
        found = [n for n, x in enumerate(bare) if plain(title) in (x, plain(self._names[n]))]
        if len(found) > 1:
            raise CooccurError(f"{self._path} has several columns for {title}: name one in full.")
        return found[0] if found else None

    def most(self, title: str) -> float | None:
        """What the site has the assignment out of, if it says."""
        column = self.column(title)
        cells = [self._cell(row, "maximum grade") for row in self._rows if self.is_worksheet]
        cells += [row[column] for row in self._points_rows() if column is not None]
        if not (written := next(filter(None, map(_typed, cells)), "")):
            return None
        if not re.fullmatch(r"\d+([.,]\d+)?", written):
            raise CooccurError(f"{self._path} has {title} out of {written!r}: export it again.")
        return float(written.replace(",", ".")) or None

    def with_marks(self, title: str, out_of: float, marks: Mapping[int, tuple[float, str]]) -> str:
        """marks: points and a comment, by row. Any other row keeps the mark that it has."""
        column, scale = self.column(title), (self.most(title) or out_of) / (out_of or 1)
        # Other assignments' columns are left out, or importing would undo any later change to them.
        kept = [n for n, x in enumerate(self._names) if self._identifies(x) and n != column]
        kept = list(range(len(self._names))) if self.is_worksheet else kept
        comma = "," if self._between == ";" else "."

        def number(value: float) -> str:
            return f"{tidy(value)}".replace(".", comma)

        header, rows = [*self._header], [[*row] for row in self._rows]
        if column is None:
            column = len(header)
            header, rows = [*header, as_text(title)], [[*row, ""] for row in rows]
        kept += [column] * (column not in kept)
        for place, (points, comment) in marks.items():
            rows[place][column] = number(points * scale)
            if self.is_worksheet and "feedback comments" in self._names:
                typed = rows[place][said := self._names.index("feedback comments")]
                rows[place][said] = typed or comment
        rows = [rows[student.row] for student in self.students]
        if self.is_canvas:
            rows.insert(0, possible := [""] * len(header))
            possible[self._names.index("student")] = "    Points Possible"
            possible[column] = number(out_of * scale)
        writer = csv.writer(out := io.StringIO(), delimiter=self._between)
        writer.writerow(header[n] for n in kept)
        writer.writerows([_inert(row[n]) for n in kept] for row in rows)
        return out.getvalue()

    def _identifies(self, column: str) -> bool:
        return column in (CANVAS if self.is_canvas else [*KEYS, *(x for n in NAMES for x in n)])

    def _points_rows(self) -> list[list[str]]:
        return [row for row in self._rows if self._cell(row, "student") == "Points Possible"]


def _typed(cell: str) -> str:
    """Without what a spreadsheet may have done to it, such as making 101 into 101.0."""
    return re.sub(r"^(\d+)[.,]0+$", r"\1", unicodedata.normalize("NFKC", cell).strip())


def _inert(cell: str) -> str:
    """Moodle writes - for a date that it lacks, and must get that back."""
    return cell if cell.strip() == "-" else as_text(cell)
