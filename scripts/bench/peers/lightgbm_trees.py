"""LightGBM on one thread, for `deno task bench trees`: TRAIN TEST SETTINGS. Prints JSON."""

import json
import sys
import time

import lightgbm
import numpy as np
from sklearn.metrics import roc_auc_score

job = json.loads(sys.argv[3])


def read(path):
    cells = np.fromfile(path, dtype=np.float32).reshape(-1, job["columns"] + 1)
    return np.ascontiguousarray(cells[:, :-1]), cells[:, -1].copy()


(x, labels), (test_x, test_labels) = read(sys.argv[1]), read(sys.argv[2])
settings = {
    "objective": "binary",
    "learning_rate": job["rate"],
    "num_leaves": job.get("leaves") or 2 ** job["depth"],
    "max_depth": job["depth"] or -1,
    "min_data_in_leaf": job["minLeafRows"],
    "min_sum_hessian_in_leaf": job["minLeafWeight"],
    "lambda_l2": job["l2"],
    "max_bin": 255,
    "num_threads": 1,
    "verbose": -1,
}
started = time.process_time()
model = lightgbm.train(settings, lightgbm.Dataset(x, labels), job["trees"])
seconds = time.process_time() - started
auc = roc_auc_score(test_labels, model.predict(test_x, num_threads=1))
print(json.dumps({"auc": auc, "seconds": seconds}))
