"""pandas and scikit-learn on one thread, for `deno task bench library`: SETTINGS. Prints JSON."""

import functools
import json
import sys
import time

import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

job = json.loads(sys.argv[1])
CUT_OFF, HORIZON, DRAWS = pd.Timestamp(job["date"]), pd.Timedelta(30, "D"), 400


def timed(work):
    started = time.perf_counter()
    return work(), time.perf_counter() - started


def read(folder):
    """The three files with their times parsed, and the two logs sorted by customer and time."""

    def table(name, dates, category):
        return pd.read_csv(f"{folder}/{name}.csv", parse_dates=dates, dtype={category: "category"})

    return (
        table("subscriptions", ["signup_date", "churn_date"], "plan_type").set_index("user_id"),
        table("user_events", ["timestamp"], "event_type").sort_values(["user_id", "timestamp"]),
        table("feature_usage", ["date"], "feature_name").sort_values(["user_id", "date"]),
    )


company = functools.cache(read)


def rows_at(data, day):
    """The company's row and the label of each customer at one cut-off."""
    customers, events, usage = data
    current = customers[(customers.signup_date < day) & ~(customers.churn_date < day)]
    seen, used = events[events.timestamp < day], usage[usage.date < day].groupby("user_id")
    x = pd.get_dummies(current.plan_type).assign(
        mrr=current.mrr,
        tenure=(day - current.signup_date).dt.days,
        usage=np.log1p(used.usage_count.sum()),
        features=used.feature_name.nunique(),
        events=seen.groupby("user_id").size(),
        support=seen[seen.event_type == "support_message"].groupby("user_id").size(),
    )
    return x.fillna(0).to_numpy("float32"), (current.churn_date < day + HORIZON).to_numpy()


def backtest(folder):
    data = company(folder)
    return {"split": timed(lambda: [rows_at(data, day) for day in (CUT_OFF - HORIZON, CUT_OFF)])[1]}


def learner(model):
    def step(folder):
        data, predict = company(folder), "predict_proba" if hasattr(model, "predict_proba") else "predict"
        return {
            "fit": timed(lambda: model.fit(*rows_at(data, CUT_OFF - HORIZON)))[1],
            "score": timed(lambda: getattr(model, predict)(rows_at(data, CUT_OFF)[0]))[1],
        }

    return step


def intervals(folder):
    """Two models' AUC in each draw. What the scores are makes no difference to the time."""
    _, labels = rows_at(company(folder), CUT_OFF)
    random = np.random.default_rng(0)
    models = random.random((2, len(labels)))

    def draw():
        weights = random.poisson(size=len(labels))
        return [roc_auc_score(labels, scores, sample_weight=weights) for scores in models]

    return {"intervals": timed(lambda: [draw() for _ in range(DRAWS)])[1]}


STEPS = {
    "files": lambda folder: {"read": timed(lambda: company(folder))[1]},
    "backtest": backtest,
    "gbt": learner(GradientBoostingClassifier(n_estimators=40, max_depth=2)),
    "ridge": learner(make_pipeline(StandardScaler(), Ridge(10))),
    "linear": learner(make_pipeline(StandardScaler(), LogisticRegression())),
    "capstone": intervals,
}
with threadpool_limits(1):
    print(json.dumps({name: STEPS[name](folder) for name, folder in job["folders"].items()}))
