"""Each learner's peer. Given Rowbeat's work, it fits and returns a scorer and its sizes."""

import lightgbm
import numpy as np
import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boosting import lightgbm_settings
from company import churn_at, seen_by, waits_before
from event_networks import EventNetwork
from rows import row, scaled, wide_row
from sequences import SEQUENCES
from series_networks import SeriesNetwork
from training import balanced_loss, count_weights, epochs, logits, weibull, weibull_loss


def churn(company, work):
    """The training examples and their labels, and a function that finds the examples to score."""
    cut_off, horizon = work["cutOff"], work["horizon"] / 1000
    examples, labels = churn_at(company, cut_off - horizon, horizon)
    return examples, labels, lambda: churn_at(company, cut_off, horizon)[0]


def on_row(make_model):
    def fit(company, work):
        examples, labels, scored = churn(company, work)
        model = make_model(work["learner"]).fit(row(company, examples), labels)
        predict = model.predict_proba if hasattr(model, "predict_proba") else model.predict
        return lambda: predict(row(company, scored())), {"examples": len(labels)}

    return fit


def on_wide_row(company, work):
    """Like Rowbeat, it grows a trial forest beside held-out rows, and then one on all the rows."""
    examples, labels, scored = churn(company, work)
    learner, state = work["learner"], work["row"]
    settings, stopping = lightgbm_settings(learner), learner["stopping"]
    x = wide_row(company, examples, state)
    rows = lightgbm.Dataset(x, labels, params=settings)
    held = np.random.default_rng(0).random(len(x)) < stopping["share"]
    kept, judges = (rows.subset(np.flatnonzero(part)) for part in (~held, held))
    # Where a trial stops is largely luck, so this one runs for as long as Rowbeat's did.
    rounds = min(work["trees"] + stopping["patience"], learner["trees"])
    lightgbm.train(settings, kept, rounds, valid_sets=[judges], keep_training_booster=True)
    model = lightgbm.train(settings, rows, work["trees"])
    sizes = {"examples": len(x), "columns": x.shape[1], "trees": model.num_trees()}
    return lambda: model.predict(wide_row(company, scored(), state), num_threads=1), sizes


def trained(network, inputs, loss, work):
    """Trains a network, and gives its sizes."""
    for _ in epochs(network, inputs, loss, work["learner"]["control"]):
        pass
    return {"examples": len(inputs["labels"]), "weights": count_weights(network)}


def event_inputs(company, examples, work):
    inputs = {"row": scaled(row(company, examples), work["scalings"])}
    if "sequence" not in work:
        return inputs
    build = SEQUENCES[work["learner"]["sequence"]["kind"]]
    return inputs | build(company.events, examples, work["sequence"])


def on_events(company, work):
    examples, labels, scored = churn(company, work)
    labels = labels[:, None].astype("float32")
    network = EventNetwork(work["learner"]["encoder"], work["shapes"])
    inputs = event_inputs(company, examples, work) | {"labels": labels}
    sizes = trained(network, inputs, balanced_loss(labels), work)
    return lambda: logits(network, event_inputs(company, scored(), work)).sigmoid(), sizes


def on_waits(company, work):
    examples, labels = waits_before(company, work["cutOff"], work["examples"])
    start = float(np.log((labels[:, 0] + 1).sum() / labels[:, 1].sum()))
    network = EventNetwork(work["learner"]["encoder"], work["shapes"])
    inputs = event_inputs(company, examples, work) | {"labels": labels.astype("float32")}

    def score():
        scored = event_inputs(company, seen_by(company, work["cutOff"]), work)
        return weibull(logits(network, scored), start)

    return score, trained(network, inputs, weibull_loss(start), work)


def read_sites(folder):
    readings = pd.read_csv(f"{folder}/readings.csv", parse_dates=["time"], dtype={"id": "category"})
    labels = pd.read_csv(f"{folder}/labels.csv", index_col="id").loc[readings.id.cat.categories]
    return readings.set_index(["id", "time"]), labels.to_numpy("float32")


def on_sites(sites, work):
    readings, labels = sites

    def monthly():
        (ids, times), (site, time) = readings.index.levels, readings.index.codes
        means = readings.groupby([site, times.month.to_numpy()[time]]).mean().to_numpy()
        steps = scaled(means, work["sequence"]["channels"]).reshape(len(ids), -1, means.shape[1])
        return {"series": steps.transpose(0, 2, 1).copy()}

    inputs = monthly() | {"labels": labels}
    network = SeriesNetwork(work["learner"]["encoder"], inputs)
    sizes = trained(network, inputs, balanced_loss(labels), work)
    return lambda: logits(network, monthly()).sigmoid(), sizes


def sklearn_trees(learner):
    return GradientBoostingClassifier(
        n_estimators=learner["trees"], max_depth=learner["depth"], learning_rate=learner["rate"]
    )


ON_COMPANY = {
    "gbt": on_row(sklearn_trees),
    "ridge": on_row(lambda learner: make_pipeline(StandardScaler(), Ridge(learner["l2"]))),
    "linear": on_row(lambda _: make_pipeline(StandardScaler(), LogisticRegression())),
    **dict.fromkeys(["gbt-wide", "gbt-leafwise"], on_wide_row),
    **dict.fromkeys(["static", "bag", "cnn", "gru", "transformer", "tfidf-gru"], on_events),
    "gru, time to event": on_waits,
}
