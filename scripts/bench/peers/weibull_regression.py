"""Days to the next purchase, by lifelines' Weibull regression on recency, frequency and spend.

    python weibull_regression.py online-retail.csv.gz CUT_OFF

Trains on what came before the cut-off, tests on every customer seen by then, and prints JSON.
"""
import json
import sys

import numpy as np
import pandas as pd
from lifelines import WeibullAFTFitter
from lifelines.utils import concordance_index

DAY = pd.Timedelta(days=1)
FEATURES = ["recency", "frequency", "spend"]

path, date = sys.argv[1:]
lines = pd.read_csv(path, parse_dates=["InvoiceDate"]).dropna(subset="CustomerID")
lines["spend"] = lines.Quantity * lines.UnitPrice
visits = lines.groupby(["CustomerID", "InvoiceDate"], as_index=False).spend.sum()
cut_off, log_end = pd.Timestamp(date), visits.InvoiceDate.max().normalize() + DAY


def snapshot(time, known):
    """Everyone seen before `time`, with the whole days that they then waited, censored at `known`."""
    past = visits[visits.InvoiceDate < time].groupby("CustomerID")
    future = visits[(visits.InvoiceDate >= time) & (visits.InvoiceDate < known)].groupby("CustomerID")
    rows = pd.DataFrame({"recency": (time - past.InvoiceDate.max()) / DAY, "frequency": past.size(), "spend": past.spend.sum()})
    wait = ((future.InvoiceDate.min() - time) // DAY).reindex(rows.index)
    return rows.assign(observed=wait.notna(), wait=wait.fillna((known - time) // DAY - 1))


def logged(rows):
    return rows.assign(**{name: np.log1p(rows[name].clip(lower=0)) for name in FEATURES})


test = snapshot(cut_off, log_end)
weeks = (cut_off - visits.InvoiceDate.min()) // (7 * DAY)
trainings = {
    "weekly snapshots": pd.concat([snapshot(cut_off - 7 * DAY * week, cut_off) for week in range(1, weeks + 1)], ignore_index=True),
    "one snapshot": snapshot(cut_off - 90 * DAY, cut_off),
}
results = []
for sampling, train in trainings.items():
    for scale, transform in {"raw": lambda rows: rows, "logged": logged}.items():
        # An event is placed in the middle of its day, and a censored duration outlasts its last day.
        rows = transform(train).assign(wait=train.wait + np.where(train.observed, 0.5, 1))
        model = WeibullAFTFitter().fit(rows, "wait", "observed")
        x = transform(test)[FEATURES]
        hazards = model.predict_cumulative_hazard(x, times=np.arange(test.wait.max() + 2)).values
        before, after = (hazards[test.wait.astype(int) + shift, np.arange(len(test))] for shift in (0, 1))
        results.append({
            "date": date,
            "model": f"lifelines, {scale}, {sampling}",
            "concordance": concordance_index(test.wait, model.predict_median(x), test.observed),
            "logLikelihood": np.where(test.observed, np.log(-np.expm1(before - after)) - before, -after).mean(),
        })
print(json.dumps({"testRows": len(test), "rows": results}))
