"""A company's files, and its examples. Customers and types are numbers, and times are seconds."""

from typing import NamedTuple

import numpy as np
import pandas as pd

DAY = 86_400


class Examples(NamedTuple):
    who: np.ndarray
    when: np.ndarray


class Log:
    """Events sorted by customer and time, so that a history is a range of rows."""

    def __init__(self, frame):
        # Times are below 2^32, so one number sorts by both.
        keys = frame.who.to_numpy() * 2.0**32 + frame.time.to_numpy()
        order = keys.argsort(kind="stable")
        self.frame, self.keys = frame.take(order).reset_index(drop=True), keys[order]
        self.times = self.frame.time.to_numpy()

    def span(self, who, when):
        """The first row of each history, and the row after its last."""
        return self.keys.searchsorted(who * 2.0**32), self.keys.searchsorted(who * 2.0**32 + when)

    def totals(self, columns, examples, windows=(np.inf,)):
        """[examples, windows * columns]: each column's sum over the last so many days."""
        running = np.zeros((len(self.keys) + 1, len(columns)))
        np.cumsum(np.column_stack(columns), axis=0, out=running[1:])
        who, when = examples
        now, *then = (
            running[self.keys.searchsorted(who * 2.0**32 + np.maximum(when - days * DAY, 0))]
            for days in (0, *windows)
        )
        return np.hstack([now - opened for opened in then])

    def flags(self, types):
        return [(self.frame.type == name).to_numpy() for name in types]


class Company(NamedTuple):
    customers: pd.DataFrame
    events: Log
    usage: Log


def seconds(times):
    """NaN for a missing time."""
    return (times - pd.Timestamp(0)) / pd.Timedelta(seconds=1)


def read_company(folder):
    def table(name, dates, category):
        frame = pd.read_csv(f"{folder}/{name}.csv", parse_dates=dates, dtype={category: "category"})
        return frame.assign(**{date: seconds(frame[date]) for date in dates})

    def log(name, time, category):
        frame = table(name, [time], category).rename(columns={time: "time", category: "type"})
        return Log(frame.assign(who=customers.index.get_indexer(frame.pop("user_id"))))

    customers = table("subscriptions", ["signup_date", "churn_date"], "plan_type")
    customers = customers.set_index("user_id")
    events = log("user_events", "timestamp", "event_type")
    return Company(customers, events, log("feature_usage", "date", "feature_name"))


def everyone(mask, time):
    who = np.flatnonzero(mask)
    return Examples(who, np.full(len(who), time))


def churn_at(company, time, horizon):
    """The customers at one cut-off, and whether each leaves within the horizon."""
    signup, churn = company.customers[["signup_date", "churn_date"]].to_numpy().T
    examples = everyone((signup < time) & ~(churn < time), time)
    return examples, churn[examples.who] < time + horizon


def seen_by(company, time):
    """Everyone who has had an event."""
    first, end = company.events.span(np.arange(len(company.customers)), time)
    return everyone(first < end, time)


def waits_before(company, time, count):
    """About `count` examples, at every n-th day of each customer, and their [days, observed]."""
    log, seen = company.events, seen_by(company, time)
    days = np.ceil((time - log.times[log.span(*seen)[0]]) / DAY).astype(int) - 1
    stride = max(1, round(days.sum() / count))
    earliest = days - np.random.default_rng(0).integers(stride, size=len(days))
    counts = -(-earliest // stride)
    places = np.arange(counts.sum()) - np.repeat(counts.cumsum() - counts, counts)
    back = np.repeat(earliest, counts) - stride * places
    examples = Examples(np.repeat(seen.who, counts), time - back * DAY)
    following = log.span(*examples)[1]
    observed = following < log.span(examples.who, time)[1]
    wait = (log.times.take(following, mode="clip") - examples.when) // DAY
    return examples, np.column_stack([np.where(observed, wait, back - 1), observed])
