"""The freedoms that a cluster has in running a job, and one choice for each."""

import re
from dataclasses import dataclass, fields, replace
from typing import Any

from cooccur.errors import CooccurError

CHOICES: dict[str, list[str]] = {
    "order": ["kept", "reversed", "ascending", "descending", "shuffled"],
    "combiner": ["once", "never", "twice", "again", "part", "pieces", "anyway"],
}


@dataclass(frozen=True)
class Way:
    """By default, one map task for each file and one reducer, even if the job asks for more."""

    splits: int = 1  # of each file, by lines
    reducers: int = 1  # but a job that fixes its number gets that, if this is over 1
    order: str = "kept"  # of values, and of keys that the sort calls equal
    combiner: str = "once"
    retry: bool = False  # each task is run, thrown away, and run again
    hashes: bool = False  # strings have other hashes from task to task
    files: bool = False  # a task can read no file but those declared
    main: bool = False  # a task runs all of the file's main block
    quiet: bool = False  # a print is not a record, as on no cluster
    shared: bool = False  # all tasks have one set of variables, as on no cluster
    alike: bool = False  # all map tasks draw the same random numbers, as on no cluster
    lists: bool = False  # a key's values can be read twice, as on no cluster
    seed: int = 0  # for `shuffled` and the random module
    only: tuple[str, int] | None = None  # this freedom is used in this step alone, from 1

    def in_step(self, number: int) -> "Way":
        if self.only and self.only[1] != number + 1:
            return self.without(self.only[0])
        return self

    def without(self, freedom: str) -> "Way":
        return replace(self, only=None, **{freedom: getattr(PLAIN, freedom)})

    def freedoms(self) -> list[str]:
        names = (each.name for each in fields(self) if each.name != "only")
        return [name for name in names if getattr(self, name) != getattr(PLAIN, name)]

    def __str__(self) -> str:
        def word(name: str) -> str:
            step = f"@{self.only[1]}" if self.only and self.only[0] == name else ""
            return (name if (value := getattr(self, name)) is True else f"{name}={value}") + step

        return ",".join(map(word, self.freedoms())) or "plain"

    @classmethod
    def named(cls, text: str) -> "Way":
        """The reverse of str."""
        values: dict[str, Any] = {}
        for word in text.split(",") if text != "plain" else ():
            found = re.fullmatch(r"(\w+)(?:=(\w+))?(?:@(\d{1,3}))?", word.strip())
            name, value, step = found.groups("") if found else ("", "", "")
            usual = getattr(PLAIN, name, None)
            if usual is False and not value:
                values[name] = True
            elif type(usual) is int and re.fullmatch(r"[1-9]\d?", value):
                values[name] = int(value)
            elif value in CHOICES.get(name, []):
                values[name] = value
            else:
                raise CooccurError(
                    f"{word!r} is no way to run a job: give one that `cooccur check` printed, such"
                    " as plain, splits=2, order=reversed or combiner=never."
                )
            values |= {"only": (name, int(step))} if step else {}
        return cls(**values)


PLAIN = Way()
