"""The row and the wide row, column for column as Rowbeat builds them."""

import numpy as np
import pandas as pd

from company import DAY

PAIRED_TYPES = 8


def row(company, examples):
    customers, events, usage = company
    who, when = examples
    firsts = ~usage.frame.duplicated(["who", "type"])
    used, features = usage.totals([usage.frame.usage_count, firsts], examples).T
    return np.column_stack([
        customers.mrr.to_numpy()[who],
        (when - customers.signup_date.to_numpy()[who]) // DAY,
        np.log1p(used),
        features,
        events.totals([np.ones(len(events.times)), *events.flags(["support_message"])], examples),
        pd.get_dummies(customers.plan_type).to_numpy()[who],
    ]).astype("float32")


def wide_row(company, examples, state):
    """The row, then totals over all time and recent windows, then recencies."""
    _, events, usage = company
    flags = events.flags(state["types"])
    totals = events.totals([*counted(events), *flags], examples, [np.inf, *state["windows"]])
    days, since = recencies(events, flags, examples)
    ranks = np.nan_to_num(since, nan=len(events.times))
    later, earlier = np.tril_indices(min(len(flags), PAIRED_TYPES), -1)
    return np.column_stack([
        row(company, examples),
        totals[:, 1:],  # The row has the count of all events.
        days,
        since,
        np.sign(ranks[:, earlier] - ranks[:, later]),
        *(recencies(log, counted(log)[:1], examples)[0] for log in (events, usage)),
        usage.totals([*counted(usage), usage.frame.usage_count], examples, state["usageWindows"]),
    ]).astype("float32")


def counted(log):
    """The columns that add up to a count of events, and of distinct times."""
    return [np.ones(len(log.keys), bool), np.diff(log.keys, prepend=0) > 0]


def recencies(log, flags, examples):
    """For each flag, the days and the events since it was last set. NaN if it never was."""
    first, end = (places[:, None] for places in log.span(*examples))
    flagged = np.where(np.column_stack(flags), np.arange(len(log.times))[:, None], -1)
    latest = np.maximum.accumulate(flagged)[end[:, 0] - 1]
    seen = (first <= latest) & (latest < end)
    days = (examples.when[:, None] - log.times[latest]) / DAY
    return np.where(seen, days, np.nan), np.where(seen, end - 1 - latest, np.nan)


def scaled(values, scalings):
    """Columns standardised, each by one of Rowbeat's scalings. A missing value becomes 0."""
    logarithm, centre, scale = (
        np.array([scaling[key] for scaling in scalings], float)
        for key in ("logarithm", "centre", "scale")
    )
    values = values.astype("float32")
    values[:, logarithm > 0] = np.log1p(values[:, logarithm > 0])
    return np.nan_to_num((values - centre) / scale).astype("float32")
