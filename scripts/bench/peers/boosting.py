"""Rowbeat's tree options in LightGBM's words."""

NAMES = {
    "rate": "learning_rate",
    "minLeafRows": "min_data_in_leaf",
    "minLeafWeight": "min_sum_hessian_in_leaf",
    "l2": "lambda_l2",
    "featureShare": "feature_fraction",
    "rowShare": "bagging_fraction",
}


def lightgbm_settings(options):
    """The two have the same defaults, 255 bins among them. A depth of None is no limit."""
    return {
        "objective": "binary",
        "num_leaves": options.get("leaves") or 2 ** options["depth"],
        "max_depth": options["depth"] or -1,
        "bagging_freq": int("rowShare" in options),
        "num_threads": 1,
        "verbose": -1,
        **{theirs: options[ours] for ours, theirs in NAMES.items() if ours in options},
    }
