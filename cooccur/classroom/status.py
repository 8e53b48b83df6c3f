"""A student's own progress."""

from typing import TYPE_CHECKING

from cooccur import exercises
from cooccur.checks.definition import Judgement
from cooccur.classroom import coursework
from cooccur.classroom.coursework import tidy
from cooccur.classroom.grading import mark

if TYPE_CHECKING:
    import pandas as pd


def status(assignment: str = "") -> "pd.DataFrame":
    """This workbook's progress, a row for each notebook. Saved solutions are checked again.

    assignment: one that was handed out, if not the latest
    """
    import pandas as pd

    work = coursework.of_this_workbook(assignment)
    [marked], groups = mark([], work), dict[str, dict[str, Judgement]]()
    for name, judgement in marked.judgements.items():
        title = f"{work.given.name} problems".strip()
        if work.items[name].notebook is not None:
            title = "{:02} {}".format(*exercises.chapter_of(name)[:2])
        groups.setdefault(title, {})[name] = judgement
    rows = {}
    for title, judgements in groups.items():
        to_do = [name + note for name, x in judgements.items() if (note := _note(x)) is not None]
        passed = sum(each.state == "passed" for each in judgements.values())
        rows[title] = f"{passed} of {len(judgements)}", ", ".join(to_do)
    if work.given.name:
        items = {name: work.points[name] for name in work.items}
        hidden = f"allow for hidden inputs in {', '.join(work.given.hidden)}"
        earned = f"{tidy(sum(marked.earned[x] for x in items))} of {tidy(sum(items.values()))}"
        rows[f"{work.given.name}, points for passes"] = earned, hidden * bool(work.given.hidden)
    return pd.DataFrame.from_dict(rows, orient="index", columns=["passed", "to do"])


def _note(judgement: Judgement) -> str | None:
    """To follow an exercise's name, if there is something to do about it."""
    if judgement.is_right_alone:
        return " (it fails with your earlier code)"
    if judgement.tries:
        return f" (tried {judgement.tries} time{'s' * (judgement.tries > 1)})"
    return {"failed": " (its saved file fails)", "not attempted": ""}.get(judgement.state)
