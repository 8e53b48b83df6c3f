"""Learn MapReduce by ranking the words that go with a word.

>>> import cooccur
>>> cooccur.rank("capital", "addresses", top=5)
"""

import importlib
from typing import TYPE_CHECKING, Any

from cooccur.errors import CooccurError as CooccurError

if TYPE_CHECKING:
    from cooccur.books.download import gutenberg as gutenberg
    from cooccur.books.learn import classify as classify
    from cooccur.cloud import emr_status as emr_status
    from cooccur.cloud import emr_stop as emr_stop
    from cooccur.corpus.generate import generate as generate
    from cooccur.corpus.tables import addresses as addresses
    from cooccur.corpus.tables import read_documents as read_documents
    from cooccur.corpus.tables import read_sequencefile as read_sequencefile
    from cooccur.course import import_corpus as import_corpus
    from cooccur.course import proj1 as proj1
    from cooccur.experiments import answers as answers
    from cooccur.experiments import emr_plan as emr_plan
    from cooccur.experiments import experiment as experiment
    from cooccur.experiments import runs as runs
    from cooccur.gate import bench as bench
    from cooccur.grading import grade as grade
    from cooccur.grading import status as status
    from cooccur.patterns import job as job
    from cooccur.patterns import run_job as run_job
    from cooccur.ranking import LoadedCorpus as LoadedCorpus
    from cooccur.ranking import rank as rank
    from cooccur.ranking import run as run
    from cooccur.report.tables import published as published
    from cooccur.search import Index as Index
    from cooccur.workbook.assignment import assignment as assignment
    from cooccur.workbook.folder import init as init
    from cooccur.workbook.submission import submit as submit

__version__ = "0.2.0"

# Imported on first use: every task imports this file, and must not pay for pandas or Numba.
_EXPORTS = {
    "books.download": ["gutenberg"],
    "books.learn": ["classify"],
    "patterns": ["job", "run_job"],
    "search": ["Index"],
    "corpus.generate": ["generate"],
    "corpus.tables": ["addresses", "read_documents", "read_sequencefile"],
    "course": ["import_corpus", "proj1"],
    "cloud": ["emr_status", "emr_stop"],
    "experiments": ["answers", "emr_plan", "experiment", "runs"],
    "report.tables": ["published"],
    "gate": ["bench"],
    "ranking": ["LoadedCorpus", "rank", "run"],
    "workbook.assignment": ["assignment"],
    "workbook.folder": ["init"],
    "workbook.submission": ["submit"],
    "grading": ["grade", "status"],
}


def __getattr__(name: str) -> Any:
    for module, names in _EXPORTS.items():
        if name in names:
            return getattr(importlib.import_module(f"cooccur.{module}"), name)
    raise AttributeError(f"module 'cooccur' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *(name for names in _EXPORTS.values() for name in names)]
