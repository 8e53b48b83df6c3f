"""Learn MapReduce by ranking the words that go with a word.

>>> import cooccur
>>> cooccur.rank("capital", "addresses", top=5)
"""

import importlib
from typing import TYPE_CHECKING, Any

from cooccur.errors import CooccurError as CooccurError

if TYPE_CHECKING:
    from cooccur.apps.answers import answers as answers
    from cooccur.apps.answers import runs as runs
    from cooccur.apps.bench import bench as bench
    from cooccur.apps.check import check as check
    from cooccur.apps.classify import classify as classify
    from cooccur.apps.emr import emr_status as emr_status
    from cooccur.apps.emr import emr_stop as emr_stop
    from cooccur.apps.experiment import emr_plan as emr_plan
    from cooccur.apps.experiment import experiment as experiment
    from cooccur.apps.forecast import forecast as forecast
    from cooccur.apps.gutenberg import gutenberg as gutenberg
    from cooccur.apps.job import job as job
    from cooccur.apps.job import run_job as run_job
    from cooccur.apps.playground import playground as playground
    from cooccur.apps.proj1 import import_corpus as import_corpus
    from cooccur.apps.proj1 import proj1 as proj1
    from cooccur.apps.rank import LoadedCorpus as LoadedCorpus
    from cooccur.apps.rank import rank as rank
    from cooccur.apps.rank import run as run
    from cooccur.apps.search import Index as Index
    from cooccur.classroom.assignment import assignment as assignment
    from cooccur.classroom.grading import grade as grade
    from cooccur.classroom.handout import handout as handout
    from cooccur.classroom.marking import mark_class as mark_class
    from cooccur.classroom.status import status as status
    from cooccur.classroom.submission import submit as submit
    from cooccur.classroom.trying import try_course as try_course
    from cooccur.corpus.generate import generate as generate
    from cooccur.corpus.tables import addresses as addresses
    from cooccur.corpus.tables import read_documents as read_documents
    from cooccur.corpus.tables import read_sequencefile as read_sequencefile
    from cooccur.report.tables import published as published
    from cooccur.workbook.folder import init as init

__version__ = "0.2.0"

# Imported on first use: every task imports this file, and must not pay for pandas or Numba.
_EXPORTS = {
    "apps.gutenberg": ["gutenberg"],
    "apps.classify": ["classify"],
    "apps.check": ["check"],
    "apps.forecast": ["forecast"],
    "apps.playground": ["playground"],
    "apps.job": ["job", "run_job"],
    "apps.search": ["Index"],
    "corpus.generate": ["generate"],
    "corpus.tables": ["addresses", "read_documents", "read_sequencefile"],
    "apps.proj1": ["import_corpus", "proj1"],
    "apps.emr": ["emr_status", "emr_stop"],
    "apps.answers": ["answers", "runs"],
    "apps.experiment": ["emr_plan", "experiment"],
    "report.tables": ["published"],
    "apps.bench": ["bench"],
    "apps.rank": ["LoadedCorpus", "rank", "run"],
    "classroom.assignment": ["assignment"],
    "workbook.folder": ["init"],
    "classroom.submission": ["submit"],
    "classroom.handout": ["handout"],
    "classroom.marking": ["mark_class"],
    "classroom.trying": ["try_course"],
    "classroom.grading": ["grade"],
    "classroom.status": ["status"],
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(importlib.import_module(f"cooccur.{module}"), name)
    raise AttributeError(f"module 'cooccur' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *(name for names in _EXPORTS.values() for name in names)]
