"""A measured run's costs, and which budget it breaks."""

from collections.abc import Sequence

from cooccur.checks.problem import Costs
from cooccur.mapreduce.loads import FIELDS_A_RECORD, Load, Share

ONE_KEY = "One key takes most of the work"
CROWDED = "One reducer is given too much"
TOO_MUCH_SHUFFLED = "Too many records are shuffled"
TOO_MUCH_HELD = "A task holds too much in memory"
NOT_SHARED = "The input is not shared among map tasks"
NO_SHARE = Share(0, "", 0)


def costs_of(loads: Sequence[Load]) -> Costs:
    return Costs(
        sum(each.shuffled for each in loads),
        max(each.busiest for each in loads),
        max(held for each in loads for held in each.held.values()),
    )


def broken(loads: Sequence[Load], budget: Costs, lines: int) -> tuple[str, str] | None:
    """The cause, and the particulars. A reducer with most of a step's records comes first."""
    costs = costs_of(loads)

    def where(load: Load) -> str:
        return f" in step {loads.index(load) + 1}" * (len(loads) > 1)

    long = f" A long record counts once for every {FIELDS_A_RECORD} words or numbers in it." * any(
        each.has_long_records for each in loads
    )
    steps = f" in {len(loads)} steps" * (len(loads) > 1)
    shuffle = (
        f"{costs.shuffled:,} records cross the shuffle{steps}, from {lines:,} lines of input, and"
        f" the budget is {budget.shuffled:,}. "
    ) * (costs.shuffled > budget.shuffled)
    load = max(loads, key=lambda each: each.busiest)
    share = max(load.shares, default=NO_SHARE)
    if shuffle and (share.records <= budget.busiest or 2 * share.records <= load.shuffled):
        return TOO_MUCH_SHUFFLED, shuffle.strip() + long
    if costs.busiest > budget.busiest:
        said = f"{shuffle}One reducer{where(load)} gets {share.records:,} of {load.shuffled:,}"
        said += f" records, and may have {budget.busiest:,}."
        if share.of_hottest > budget.busiest:
            key = f" The key `{share.hottest[:80]}` alone has {share.of_hottest:,},"
            return ONE_KEY, f"{said}{key} so more reducers would not help.{long}"
        alone = " That step has only the one reducer." * (len(load.shares) == 1)
        return CROWDED, said + alone + long
    if costs.held > budget.held:
        load, side = next((x, side) for x in loads for side in x.held if x.held[side] == costs.held)
        share = max(load.shares, default=NO_SHARE)
        is_one_key = side == "reduce" and 2 * share.of_hottest > load.shuffled
        key = f" The key `{share.hottest[:80]}` has {share.of_hottest:,} of that step's records."
        return TOO_MUCH_HELD, (
            f"A {side} task{where(load)} keeps {costs.held:,} items in memory at"
            f" once, and the budget is {budget.held:,}.{key * is_one_key}"
        )
    if not any(sum(count > 0 for count in each.read) > 2 for each in loads) or (
        2 * sum(sum(each.read) for each in loads) < lines
    ):
        return NOT_SHARED, (
            "One process reads a whole file, so more machines would not help. Let a `mapper` take"
            " the input a line at a time."
        )
    return None
