"""Amdahl's law as a model of a run's time, and how far it can be trusted."""

from functools import cache
from typing import NamedTuple

import pandas as pd

from cooccur.report.questions import amdahl
from cooccur.report.tables import published, published_sets


class Model(NamedTuple):
    serial: float
    parallel: float

    @property
    def serial_fraction(self) -> float:
        return self.serial / (self.serial + self.parallel)

    def seconds(self, workers: float) -> float:
        return self.serial + self.parallel / workers


def fit(runs: pd.DataFrame) -> Model:
    """Through runs 3 and 4. Noise can make one part negative; the other then takes all of run 3."""
    (few, many), (slow, fast) = runs["workers"].loc[[3, 4]], runs["seconds"].loc[[3, 4]]
    serial, parallel = amdahl(few, slow, many, fast)
    if serial < 0:
        return Model(0, slow * few)
    return Model(serial, parallel) if parallel > 0 else Model(slow, 0)


def is_noise(runs: pd.DataFrame) -> bool:
    """Do runs 4 to 6, on one cluster, differ as much as runs 3 and 4 do on two?"""
    alike = runs["seconds"].loc[[4, 5, 6]]
    return bool(alike.max() - alike.min() >= abs(runs["seconds"][3] - runs["seconds"][4]))


@cache
def errors() -> "pd.Series[float]":
    """Predict each 2013 set's run 4 from its run 3 and the other sets' median serial fraction."""
    sets = {name: published(name) for name in published_sets().index.unique("set")}
    fractions = pd.Series({name: fit(runs).serial_fraction for name, runs in sets.items()})
    relative = {}
    for name, runs in sets.items():
        serial = fractions.drop(name).median()
        unit = Model(serial, 1 - serial)
        ratio = unit.seconds(runs["workers"][4]) / unit.seconds(runs["workers"][3])
        relative[name] = runs["seconds"][3] * ratio / runs["seconds"][4] - 1
    return pd.Series(relative)


def caveat() -> str:
    error = errors().abs()
    return (
        f"Projected by Amdahl's law, which is off by {error.mean():.1%} on average"
        f" ({error.max():.1%} at worst) from 5 to 9 workers on the published runs, and is untested"
        " beyond."
    )
