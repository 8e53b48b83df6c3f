"""What to say when someone's job fails: their own line, the record, and the usual cure."""

import linecache
import os
import re
import sysconfig
import traceback
from collections.abc import Iterable
from typing import Any

from cooccur.errors import CooccurError
from cooccur.files import PACKAGE

Frame = tuple[str, int, str]  # file, line, function

PYTHON_2 = {
    "xrange": "write `range`",
    "unicode": "write `str`",
    "basestring": "write `str`",
    "long": "write `int`",
    "reduce": "add `from functools import reduce`",
    "iteritems": "write `items`",
    "iterkeys": "write `keys`",
    "itervalues": "write `values`",
    "has_key": "write `key in table`",
    "izip": "write `zip`",
    "imap": "write `map`",
    "ifilter": "write `filter`",
    "maxint": "write `maxsize`",
    "setdefaultencoding": "leave that line out",
    "cPickle": "import `pickle`",
    "StringIO": "import it from `io`",
    "cStringIO": "import StringIO from `io`",
    "urlparse": "import `urllib.parse`",
    "urllib2": "import `urllib.request`",
}
PYTHON_2_MESSAGES = {
    r"Missing parentheses in call to 'print'": "write `print(...)`",
    r"exception types must be parenthesized": "write `except Error as name`",
    r"parameters cannot be parenthesized": "unpack the tuple inside the function",
    r"'str' object has no attribute 'decode'": "a line is text already, so leave out `decode`",
    r"'generator' object has no attribute 'next'": "write `next(values)`",
}
REMOVED_FROM_MRJOB = {
    "mr": "write `MRStep(...)`, from mrjob.step",
    "configure_options": "call it `configure_args`",
    "load_options": "call it `load_args`",
    "add_passthrough_option": "write `add_passthru_arg`",
    "add_file_option": "write `add_file_arg`",
    "stream_output": "loop over `job.parse_output(runner.cat_output())`",
    "parse_output_line": "loop over `job.parse_output(runner.cat_output())`",
    "get_jobconf_value": "write `jobconf_from_env`",
}
IN_MRJOB = {"MRJob": "job", "MRStep": "step", "JSONProtocol": "protocol"}


class JobError(CooccurError):
    """The job's own fault, and not that of how it was asked for."""

    cause = ""  # the kind of exception
    line: str | None = None  # of the input, that its mapper was on


def refuse_removed_methods(kind: type) -> None:
    """mrjob would ignore these without a word."""
    for name in ("configure_options", "load_options"):
        if hasattr(kind, name):
            raise JobError(f"{kind.__name__} defines {name}. {_removed(name)}")


def option_problem(error: ValueError) -> str:
    """argparse's complaint."""
    problem = str(error).replace("the following arguments are required:", "it needs")
    return problem.replace("unrecognized arguments:", "it does not take")


def frames_of(error: BaseException) -> list[Frame]:
    found = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        found.append((error.filename, error.lineno, "<module>"))
    return found


def paused_in(generator: Any) -> list[Frame]:
    """Where a generator has just yielded."""
    found = []
    while frame := getattr(generator, "gi_frame", None):
        found.append((frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name))
        generator = generator.gi_yieldfrom
    return found


def describe(
    who: str, error: BaseException, frames: Iterable[Frame], record: str = "", origin: str = ""
) -> list[str]:
    """A headline, then the user's last few lines, the record and any advice."""
    what = error.msg if isinstance(error, SyntaxError) else str(error)
    lines = [f"{who} failed with {type(error).__name__}{': ' * bool(what)}{brief(what)}"]
    lines += dict.fromkeys([at(*frame) for frame in frames if is_the_users(frame[0])][-3:])
    if isinstance(error, KeyError) and re.search(r"counter", lines[-1]):
        lines.append("A counter that no task has added to is missing: read it with `.get`.")
    return [*lines, *filter(None, [record, _advice(error, origin)])]


def brief(text: str, most: int = 200) -> str:
    text = text.replace("\n", " ")
    return text if len(text) <= most else f"{text[:most]} …"


def is_the_users(file: str) -> bool:
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    return not file.startswith((*libraries, os.path.join(PACKAGE, ""), "<frozen", "<string>"))


def at(file: str, line: int, function: str) -> str:
    if file.startswith("<your "):
        name = f"your saved {file[6:-1]}"
    else:
        name = "your cell" if re.search(r"ipykernel_|<ipython", file) else os.path.basename(file)
    inside = "" if function.startswith("<") else f", in {function}"
    return f"at {name}, line {line}{inside}: {brief(linecache.getline(file, line).strip())}"


def _advice(error: BaseException, origin: str) -> str:
    message, name = str(error), getattr(error, "name", None)
    if isinstance(error, ImportError) and (
        wanted := re.match(r"cannot import name '(\w+)", message)
    ):
        name = wanted[1]
    if origin and isinstance(error, ModuleNotFoundError | FileNotFoundError):
        path = str(getattr(error, "filename", None) or name).removeprefix(os.getcwd() + os.sep)
        first = re.split(r"[/\\]", os.path.normpath(path))[0]
        for each in [first, f"{first}.py"] if first not in ("", "..") else []:
            if os.path.exists(place := os.path.join(origin, each)):
                kind = "DIRS" if os.path.isdir(place) else "FILES"
                return (
                    "A task has only the files that its job declares, as on a cluster: add"
                    f" `{kind} = [{each!r}]` to the class."
                )
    if str(getattr(error, "filename", "")).startswith("file:"):
        return "That is the file's name on the cluster: open mapper_raw's first argument, its copy."
    if name in REMOVED_FROM_MRJOB:
        return _removed(name)
    if isinstance(error, NameError) and name in IN_MRJOB:
        return f"Add `from mrjob.{IN_MRJOB[name]} import {name}`."
    if "unhashable type: 'list'" in message:
        return "A set or a key needs `tuple(x)`. Even a tuple that is yielded arrives as a list."
    if re.fullmatch(r"'(int|float|\w*Path)' object has no attribute 'partition'", message):
        return "A job is made from a list of strings, as on a command line: use `str`."
    cures = [cure for text, cure in PYTHON_2_MESSAGES.items() if text in message]
    if name in PYTHON_2 or cures:
        return f"That is Python 2, and this is Python 3: {PYTHON_2.get(name or '') or cures[0]}."
    if isinstance(error, ModuleNotFoundError):
        return "Install it where the tasks run, or ship it with --py-files."
    if "is not JSON serializable" in message or "keys must be str, int" in message:
        return "Records travel as JSON: yield only text, numbers, None, lists and dictionaries."
    if re.match(r"object of type 'generator' has no len|'generator' object is not subs", message):
        return "A key's values come as a stream: loop over them once, or make a list of them."
    if re.search(r"(map|combine|reduce)\w*\(\) (takes|missing) \d+ (required )?posit", message):
        return "mrjob calls a method with self, a key and a value; an init or a final with self."
    if re.search(
        r"__init__\(\) takes 1 posit|has no attribute '(options|_stdout|_stderr)'", message
    ):
        return "A job's __init__ must take `*args, **kwargs`, and pass them to `super().__init__`."
    return ""


def _removed(name: str) -> str:
    return f"mrjob has removed `{name}`: {REMOVED_FROM_MRJOB[name]}."
