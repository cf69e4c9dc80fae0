"""LightGBM on one thread, for `deno task bench trees`: TRAIN TEST SETTINGS. Prints JSON."""

import json
import sys
import time

import lightgbm
import numpy as np
from sklearn.metrics import roc_auc_score

from boosting import lightgbm_settings

job = json.loads(sys.argv[3])


def read(path):
    cells = np.fromfile(path, dtype=np.float32).reshape(-1, job["columns"] + 1)
    return np.ascontiguousarray(cells[:, :-1]), cells[:, -1].copy()


(x, labels), (test_x, test_labels) = read(sys.argv[1]), read(sys.argv[2])
started = time.process_time()
model = lightgbm.train(lightgbm_settings(job), lightgbm.Dataset(x, labels), job["trees"])
seconds = time.process_time() - started
auc = roc_auc_score(test_labels, model.predict(test_x, num_threads=1))
print(json.dumps({"auc": auc, "seconds": seconds}))
