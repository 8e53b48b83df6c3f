"""What machines cost, then and now."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import msgspec

from cooccur.config import read_toml
from cooccur.corpus.shipped import DATA

Amount = Annotated[float, msgspec.Meta(ge=0, le=1e6)]


@dataclass(frozen=True)
class Prices:
    course_hourly: Amount
    course_date: str
    emr_hourly: Amount
    emr_instance: str
    emr_date: str
    startup_seconds: Amount

    def emr_bill(self, workers: int, seconds: float) -> float:
        """For a new cluster that works for `seconds`. Start-up and the primary node are billed."""
        return (workers + 1) * self.emr_hourly * max(self.startup_seconds + seconds, 60) / 3600


def load(answers: Path | None = None) -> Prices:
    """The shipped prices, with any changes from prices.toml in an answers folder."""
    shipped = read_toml(Prices, DATA / "prices.toml")
    if not answers:
        return shipped
    own = read_toml(Prices, DATA / "prices.toml", answers / "prices.toml")
    # Our date must not vouch for someone else's figure.
    if own.emr_hourly != shipped.emr_hourly and own.emr_date == shipped.emr_date:
        own = replace(own, emr_date="from prices.toml")
    if own.course_hourly != shipped.course_hourly and own.course_date == shipped.course_date:
        own = replace(own, course_date="from prices.toml")
    return own
