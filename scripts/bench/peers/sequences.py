"""The steps that networks read, as arrays by name. Sequences are padded on the right."""

import numpy as np
import pandas as pd

from company import DAY, Log
from rows import scaled

NONE, FIRST_TYPE = 1, 3
TWO_YEARS = np.log1p(730)


def tokens_of(log, state):
    """A type with no token of its own gets the one before the first type's."""
    types = log.frame.type.cat
    return pd.Index(state["types"]).get_indexer(types.categories)[types.codes] + FIRST_TYPE


def padded(tokens, first, end, length):
    """The last `length` steps of each span: their places, and their tokens and count."""
    first = np.maximum(first, end - length)
    places = np.minimum(first[:, None] + np.arange((end - first).max()), len(tokens) - 1)
    taken = np.where((first < end)[:, None], tokens[places], NONE)
    return places, {"tokens": taken, "lengths": np.maximum(end - first, 1)}


def events(log, examples, state):
    """The last events, each with its recency."""
    first, end = log.span(*examples)
    places, steps = padded(tokens_of(log, state), first, end, state["length"])
    recency = np.log1p(np.maximum(examples.when[:, None] - log.times[places], 0) / DAY) / TWO_YEARS
    recency[first == end] = 1
    return {**steps, "numbers": recency[..., None].astype("float32")}


def visits(log, examples, state):
    """The last visits before one cut-off, and the TF-IDF of the whole history."""
    past = log.frame.time.to_numpy() < examples.when[0]
    opens = np.flatnonzero(np.diff(log.keys[past], prepend=-np.inf) > state["gap"] / 1000)
    visited = Log(log.frame[past].take(opens).assign(events=np.diff(opens, append=past.sum())))
    frame = visited.frame
    since = frame.groupby("who").time.diff() * 1000 / state["unit"]
    previous = frame.groupby(["who", "type"], observed=True).events.shift(fill_value=0)
    numbers = scaled(np.column_stack([since, frame.events, previous]), state["scalings"])
    first, end = visited.span(*examples)
    places, steps = padded(tokens_of(visited, state), first, end, state["length"])
    numbers = numbers[places]
    numbers[first == end] = 0

    counts = log.totals(log.flags(state["tfidf"]["types"]), examples)
    tfidf = (counts > 0) * (1 + np.log(np.maximum(counts, 1))) * state["tfidf"]["weights"]
    tfidf /= np.maximum(np.linalg.norm(tfidf, axis=1, keepdims=True), 1e-9)
    return {**steps, "numbers": numbers, "tfidf": tfidf.astype("float32")}


def history(log, examples, state):
    """Sequences that a customer's examples share: `counts` of them each, read at steps `reads`."""
    who, length = examples.who, state["length"]
    starts, _ = log.span(np.arange(who.max() + 1), 0)
    gaps = log.frame.groupby("who").time.diff() * 1000 / state["unit"]
    # Each step counts one event: the simulator never repeats an event at one instant.
    # Every history opens with one more step, which moves the later ones along.
    tokens = np.insert(tokens_of(log, state), starts, NONE)
    numbers = np.insert(np.column_stack([gaps, np.ones(len(gaps))]), starts, np.nan, axis=0)
    first, end = log.span(*examples)
    first, end = first + who, end + who + 1

    stretches = first + (end - 1 - first) // length
    _, openers, counts = np.unique(stretches, return_index=True, return_counts=True)
    ends = end[openers + counts - 1]
    places, steps = padded(tokens, first[openers], ends, length)
    reads = end - 1 - np.repeat(places[:, 0], counts)
    numbers = scaled(numbers, state["columns"])[places]
    return {**steps, "numbers": numbers, "counts": counts, "reads": reads}


SEQUENCES = {"events": events, "visits": visits, "history": history}
