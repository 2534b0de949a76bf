"""Fits trees that correct a linear ranker's scores, and prints them in the form that @firstread/retrieval reads.

Usage: fit_trees.py symbols|files FOLDER, where `firstread-bench train` wrote the lists.
"""

import json
import sys
from pathlib import Path

import lightgbm
import numpy as np

# `recall` runs from 0, where finding any right row is enough, to 1, where each of them has to be found.
STAGES = {
    "symbols": {"rounds": 80, "recall": 1.0, "num_leaves": 24},
    "files": {"rounds": 90, "recall": 0.6, "num_leaves": 16},
}
SETTINGS = {
    "learning_rate": 0.1,
    "feature_fraction": 0.4,
    "lambda_l2": 20,
    "min_sum_hessian_in_leaf": 4,
    "max_bin": 63,
    # The same lists give the same trees.
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "use_missing": False,
    "feature_pre_filter": False,
    "verbosity": -1,
}


def softmax_objective(lists: list[dict], recall: float):
    """The loss of the linear models, so that scores stay log-odds."""
    sizes = np.array([len(each["scores"]) for each in lists])
    starts = np.cumsum(sizes) - sizes
    linear = np.concatenate([each["scores"] for each in lists])
    weights = np.repeat([each["weight"] for each in lists], sizes)
    gold = np.zeros(len(linear))
    for start, each in zip(starts, lists):
        gold[start + np.array(each["gold"])] = 1

    def shares(values: np.ndarray) -> np.ndarray:
        return values / np.repeat(np.add.reduceat(values, starts), sizes)

    evenly = shares(gold)

    def objective(changes: np.ndarray, _: lightgbm.Dataset) -> tuple[np.ndarray, np.ndarray]:
        scores = linear + changes
        chances = shares(np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)) + 1e-300)
        wanted = recall * evenly + (1 - recall) * shares(chances * gold)
        return weights * (chances - wanted), weights * np.maximum(chances * (1 - chances), 1e-6)

    return objective


def flatten(node: dict) -> list[float]:
    if "leaf_value" in node:
        return [-1, round(1000 * node["leaf_value"])]
    split = [node["split_feature"], float(f"{node['threshold']:.4g}"), round(1000 * node["internal_value"])]
    # LightGBM splits at zero with a tiny threshold, which would take more room to write.
    split[1] = 0 if 0 < split[1] < 1e-30 else split[1]
    return split + flatten(node["left_child"]) + flatten(node["right_child"])


def main(stage: str, folder: Path) -> None:
    job = json.loads((folder / "lists.json").read_text(encoding="utf-8"))
    values = np.fromfile(folder / "values.f32", dtype=np.float32).reshape(-1, len(job["features"]))
    rounds, recall, leaves = STAGES[stage].values()
    settings = {**SETTINGS, "num_leaves": leaves, "objective": softmax_objective(job["lists"], recall)}
    model = lightgbm.train(settings, lightgbm.Dataset(values), rounds).dump_model()
    trees = [flatten(tree["tree_structure"]) for tree in model["tree_info"]]
    json.dump({"features": job["features"], "trees": trees}, sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
