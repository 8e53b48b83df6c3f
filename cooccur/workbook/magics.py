"""`%%exercise` and `%use`: how a notebook checks, saves and picks up a student's code."""

import ast
import traceback
from contextlib import suppress
from dataclasses import replace
from typing import Any

from IPython.core.magic import Magics, cell_magic, line_magic, magics_class
from IPython.display import display

from cooccur import exercises
from cooccur.checks import solution
from cooccur.checks.definition import Exercise
from cooccur.exercises import check
from cooccur.files import PACKAGE
from cooccur.jobs import parts
from cooccur.workbook import attempts, cards, folder, handed_out, problem_cards

NOT_CHECKED = (
    "This cell defines `{}`, but it was not checked or saved. If it is your answer, its first line"
    " must be `%%exercise {}`."
)
CONFLICTS = (
    "Your saved `{}`, from notebook {:02}, fails with this version. Run its cell again to see why."
)


@magics_class
class WorkbookMagics(Magics):
    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self._notebook = shell.user_ns
        self._in_use: dict[str, Exercise] = {}
        self._defined: dict[tuple[Any, ...], dict[str, Any]] = {}

    @cell_magic
    def exercise(self, line: str, cell: str) -> None:
        """Check this cell as the named exercise, and save it if it passes."""
        exercise = handed_out.work_named(line.partition("#")[0].strip())
        name, saved = exercise.name, folder.saved()
        judgement = check(exercise, "\n" + cell, saved)  # so that line numbers are the cell's
        if handed_out.withholds_solutions():  # a change is found with the worked solution's help
            judgement = replace(judgement, change="")
        if judgement.state == "passed":
            folder.save(name, cell)
        if isinstance(exercise, Exercise):
            display(cards.judged(exercise, judgement, name in saved))
            if judgement.state == "passed" and saved.get(name) != cell:
                _tell_of_conflicts(name)
            self._use([exercise])
        else:
            display(problem_cards.judged(exercise, judgement, name in saved))
        if judgement.state != "not attempted":
            attempts.keep(name, cell, judgement)
        if judgement.state == "failed":
            self._notebook["attempt"] = (
                _Unchecked(exercise, cell)
                if isinstance(exercise, Exercise)
                else attempts.last_failing(name)
            )

    def after_a_cell(self, result: Any) -> None:
        """Without its first line, an exercise's cell would run in silence, and look as if saved."""
        with suppress(SyntaxError, ValueError, AttributeError):
            statements = ast.parse(result.info.raw_cell).body
            defined = {x.name for x in statements if isinstance(x, ast.FunctionDef | ast.ClassDef)}
            for name, exercise in exercises.with_functions().items() if defined else ():
                if defined.issuperset(exercise.names):
                    display(cards.notice(NOT_CHECKED.format(exercise.names[0], name)))

    @line_magic
    def use(self, line: str) -> None:
        """Define the functions of earlier exercises: yours if you passed, else the reference."""
        names, saved = line.replace(",", " ").split(), folder.saved()
        self._use([exercises.named(name) for name in names])
        for label, yours in [("Your code", True), ("Reference", False)]:
            if those := [name for name in names if (name in saved) == yours]:
                print(f"{label}: {', '.join(those)}")

    def _use(self, more: list[Exercise]) -> None:
        """Define these, and define again those that might call them."""
        self._in_use |= {exercise.name: exercise for exercise in more}
        saved = folder.saved()
        for exercise in self._in_use.values():
            if any(each.name in exercise.parts for each in more):
                with parts.blaming_the_student():
                    defined = self._define(exercise, saved)
                self._notebook.update({name: defined[name] for name in exercise.names})

    def _define(self, exercise: Exercise, saved: parts.Sources) -> dict[str, Any]:
        """A part is run again only if it, or one that it calls, has changed.

        Two copies of a class would make unequal objects.
        """
        defined: dict[str, Any] = {}
        for name, references in {**exercise.earlier, exercise.name: exercise.solution}.items():
            source = saved.get(name) or solution.source(exercises.named(name))
            key = (name, saved.get(name), *exercises.called_by(name, source, saved).items())
            if key not in self._defined:
                self._defined[key] = vars(parts.assemble(saved, {name: references}, **defined))
            defined |= {each.__name__: self._defined[key][each.__name__] for each in references}
        return defined


def _tell_of_conflicts(changed: str) -> None:
    """A later pass may have relied on how this part was before."""
    saved = folder.saved()
    for name in exercises.with_functions():
        uses_it = name in saved and changed in exercises.called_by(name, saved[name], saved)
        if uses_it and check(name, saved[name], saved).state == "failed":
            display(cards.notice(CONFLICTS.format(name, exercises.chapter_of(name).number)))


def magic_first(lines: list[str]) -> list[str]:
    """IPython wants `%%exercise` on a cell's first line, but students put comments above it."""
    for number, line in enumerate(lines):
        if line.startswith("%%exercise"):
            return [line, *lines[:number], *lines[number + 1 :]]
        if line.strip() and not line.lstrip().startswith("#"):
            break
    return lines


def on_interrupt(shell: Any, *error: Any, tb_offset: int | None = None) -> None:
    """Where a job or a check happened to be is of no interest; where your own loop was, is."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error[2]))
    if any(file.startswith(str(PACKAGE)) for file in files):
        print("Interrupted. Run the cell again when you are ready.")
    else:
        shell.showtraceback(error, tb_offset=tb_offset)


class _Unchecked:
    """The last attempt that failed, to try by hand. It runs only when asked for."""

    def __init__(self, exercise: Exercise, source: str) -> None:
        self._exercise, self._source = exercise, source

    def __getattr__(self, name: str) -> Any:
        if name not in self._exercise.names:
            raise AttributeError(
                f"the last failed attempt has only {', '.join(self._exercise.names)}"
            )
        given = vars(parts.assemble(folder.saved(), self._exercise.earlier))
        return parts.execute("attempt", "\n" + self._source, given)[name]
