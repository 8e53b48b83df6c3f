"""A chart for each question. Each takes tables of six runs, and gives each table a panel.

Notebook 08 shows these functions in full: `make notebooks` copies them there.
"""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from cooccur.report.model import caveat, fit, is_noise
from cooccur.report.prices import Prices
from cooccur.report.questions import (
    GB,
    cluster_cost,
    dollars_per_gb,
    median_rate,
    percent_faster,
    total_cost,
)
from cooccur.report.runlog import Experiment
from cooccur.report.style import BLUE, GREEN, GREY, ORANGE, PINK, origin
from cooccur.report.timeline import draw_timeline


def panels(
    title: str, tables: list[pd.DataFrame], rows: int = 1, note: str = ""
) -> tuple[Figure, Any]:
    """A figure, and for each table the table itself and its column of `rows` axes."""
    figure = Figure(figsize=(9, 1 + 2.6 * rows))
    columns = figure.subplots(rows, len(tables), squeeze=False).T
    figure.suptitle(title, x=0.01, ha="left")
    for runs, axes in zip(tables, columns, strict=True):
        axes[0].set_title(runs.origin[1], weight="normal", style="italic")
    if note:
        origin(textwrap.fill(note, 135), figure)
    return figure, [(runs, *axes) for runs, axes in zip(tables, columns, strict=True)]


def of_the_first(tables: list[pd.DataFrame], finding: str) -> str:
    """A title that is true of the first table, and may not be of the others."""
    return f"On the left, {finding}" if len(tables) > 1 else finding[0].upper() + finding[1:]


def time_chart(tables: list[pd.DataFrame], rows: int = 1) -> Figure:
    share = (tables[0].job1_seconds / tables[0].seconds).mean()
    title = of_the_first(tables, f"job 1 takes {share:.0%} of a run's time")
    note = "Beside each bar: job 1's tasks."
    figure, each = panels(title if share > 0 else "The time of each run", tables, rows, note)
    for runs, ax, *_ in each:
        parts = (
            runs[["job1_seconds", "job2_seconds"]].fillna(0).set_axis(["job 1", "job 2"], axis=1)
        )
        parts["both jobs"] = runs.seconds.where(runs.job1_seconds.isna(), 0)
        colours = {"job 1": GREEN, "job 2": PINK, "both jobs": GREY}
        parts.loc[:, parts.any()].plot.barh(ax=ax, stacked=True, color=colours, xlabel="time (s)")
        for y, run in enumerate(runs.itertuples()):
            if pd.notna(run.job1_maps):
                tasks = f" {run.job1_maps:.0f} map, {run.job1_reduces:.0f} reduce"
                ax.text(run.seconds, y, tasks, va="center", size="small")
        ax.set(xlim=(0, 1.6 * runs.seconds.max()), ylim=(5.5, -1.5))
        ax.legend(ncols=3, loc="upper left", borderpad=0, columnspacing=1, handlelength=1)
    return figure


def add_timelines(figure: Figure, experiment: Experiment) -> Figure:
    """Fill the second row of a time chart with the tasks of runs 3 and 4."""
    for number, ax in zip((3, 4), figure.axes[2:], strict=True):
        run = experiment[number]
        draw_timeline(ax, run.jobs)
        tasks = "tasks" if run.jobs[0].tasks else "tasks were not timed"
        title = f"run {number}'s {tasks} (measured, {run.setup.runner} runner)"
        ax.set_title(title, weight="normal", style="italic")
        ax.set_xlim(0, max(experiment[3].seconds, experiment[4].seconds))
    if experiment[4].jobs[0].tasks:
        figure.legend(*figure.axes[-1].get_legend_handles_labels(), loc="lower right", ncols=2)
    return figure


def combiner_chart(tables: list[pd.DataFrame]) -> Figure:
    off, on = tables[0].seconds[[1, 2]]
    title = f"the combiner makes the run {percent_faster(off, on):.0f}% faster"
    if on > off:
        title = f"the combiner makes the run take {on / off - 1:.0%} longer"
    figure, each = panels(of_the_first(tables, title), tables, rows=2)
    for runs, upper, lower in each:
        for ax, values, label in [
            (upper, runs.seconds, "time (s)"),
            (lower, runs.shuffle_bytes / 2**20, "data shuffled (MiB)"),
        ]:
            off, on = values[1], values[2]
            bars = ax.bar(["combiner off", "combiner on"], [off, on], color=[ORANGE, BLUE])
            ax.bar_label(bars, [f"{off:,.1f}", f"{on:,.1f}"])
            ax.margins(y=0.15)
            ax.set(ylabel=label, xlabel=f"off ÷ on = {off / on:.1f}" if on > 0 else "not reported")
    return figure


def rate_chart(tables: list[pd.DataFrame]) -> Figure:
    figure, each = panels("", tables, note="Large dataset. Bars are medians, and dots are runs.")
    gains = []
    for runs, ax in each:
        rates = []
        for workers, some in runs[runs.dataset == "large"].groupby("workers"):
            rates.append(median_rate(list(some.input_bytes), list(some.seconds)))
            ax.bar_label(ax.bar(str(workers), rates[-1], color=BLUE), fmt="%.3g", padding=8)
            ax.plot([str(workers)] * len(some), some.input_bytes / GB / some.seconds, "k.")
        ax.set(xlabel="workers", ylabel="input rate (GB/s)", ymargin=0.15)
        gains.append(rates[1] / rates[0])
    title = of_the_first(tables, f"the larger cluster reads {gains[0]:.2f} times as fast")
    figure.suptitle(title, x=0.01, ha="left")
    return figure


def speedup_chart(tables: list[pd.DataFrame]) -> Figure:
    title = f"a serial part of {fit(tables[0]).serial_fraction:.1%} holds the speedup back"
    if is_noise(tables[0]):
        title = "the speedup is no larger than the noise between runs"
    figure, each = panels(of_the_first(tables, title), tables, note=caveat())
    for runs, ax in each:
        few, model = runs.workers[3], fit(runs)
        sizes = np.linspace(few, 4 * runs.workers[4])
        projected = [runs.seconds[3] / model.seconds(size) for size in sizes]
        ax.plot(sizes, sizes / few, ":", color=GREY, label="ideal")
        ax.plot(
            sizes,
            projected,
            "--",
            color=ORANGE,
            label=f"projected, {model.serial_fraction:.1%} serial",
        )
        actual = runs.seconds[3] / runs.seconds[[3, 4]]
        ax.plot(runs.workers[[3, 4]], actual, "o", color=BLUE, label="runs 3 and 4")
        ax.set(xlabel="workers", ylabel="speedup over run 3 (times)", ylim=0)
        ax.legend()
    return figure


def price_chart(tables: list[pd.DataFrame], prices: Prices) -> Figure:
    note = (
        f"{caveat()} Hourly price: {prices.course_date}. EMR's price: {prices.emr_date}."
        " Its workers are assumed to be equally fast."
    )
    figure, each = panels(
        "Billing by the hour charges for time that a run never uses", tables, note=note
    )
    for runs, ax in each:
        model, size, price = fit(runs), runs.input_bytes[3], prices.course_hourly
        sizes = range(1, 2 * runs.workers[4] + 3)
        hourly = [dollars_per_gb(n, model.seconds(n), size, price) for n in sizes]
        today = [prices.emr_bill(n, model.seconds(n)) / (size / GB) for n in sizes]
        ax.step(
            sizes, hourly, "--", where="mid", color=ORANGE, label="projected: 2013, by the hour"
        )
        ax.plot(sizes, today, "-.", color=GREEN, label="projected: EMR, by the second")
        actual = [dollars_per_gb(runs.workers[n], runs.seconds[n], size, price) for n in (3, 4)]
        ax.plot(runs.workers[[3, 4]], actual, "o", color=BLUE, label="runs 3 and 4, by the hour")
        ax.set(xlabel="workers", ylabel="cost of one run ($ per GB)", ylim=0)
        ax.locator_params(axis="x", integer=True)
        ax.legend(fontsize="small")
    return figure


def spend_chart(tables: list[pd.DataFrame], prices: Prices) -> Figure:
    note = f"At the course's price ({prices.course_date}), by the started hour. Not an actual bill."
    figure, each = panels("Each cluster is billed for whole hours, used or not", tables, note=note)
    for runs, ax in each:
        price = prices.course_hourly
        clusters = runs.groupby(["workers", "cluster"]).seconds.sum().reset_index()
        used = clusters.workers * clusters.seconds / 3600 * price
        billed = [cluster_cost(c.workers, c.seconds, price) for c in clusters.itertuples()]
        ax.bar(clusters.index, used, color=BLUE, label="time in use")
        bars = ax.bar(
            clusters.index, billed - used, bottom=used, color=ORANGE, label="rest of the hour"
        )
        ax.bar_label(bars, [f"${dollars:.2f}" for dollars in billed])
        total = total_cost(list(zip(runs.cluster, runs.workers, runs.seconds, strict=True)), price)
        ax.set_xticks(clusters.index, clusters.workers)
        ax.set(
            xlabel=f"workers in the cluster (total ${total:.2f})", ylabel="cost ($)", ymargin=0.35
        )
        ax.legend(loc="upper left")
    return figure
