"""The series networks on simulated noise, for `deno task bench series`: SETTINGS. Prints JSON."""

import json
import sys
import time

import numpy as np
import torch

from series_networks import LAYERS, SeriesNetwork
from training import count_weights, epochs

job = json.loads(sys.argv[1])
torch.set_num_threads(job["threads"])
torch.manual_seed(0)
inputs = {
    "series": torch.randn(job["units"], job["channels"], job["steps"]),
    "labels": torch.randint(2, (job["units"], job["responses"])).float(),
}
control = {**job, "leastSteps": 1, "rate": 1e-3, "weightDecay": 1e-4}


def timed(network):
    loss = torch.nn.BCEWithLogitsLoss()
    ends = [time.perf_counter() for _ in epochs(network, inputs, loss, control)]
    return {"seconds": np.diff(ends).tolist(), "weights": count_weights(network)}


print(json.dumps({name: timed(SeriesNetwork(name, inputs)) for name in LAYERS}))
