"""Omikuji, as Parabel or as Bonsai. It takes no seed."""

from concurrent.futures import ThreadPoolExecutor
from importlib import metadata

import omikuji
from protocol import Job
from scipy.sparse import load_npz

TREES: dict[str, dict[str, int]] = {
    "parabel": {},
    "bonsai": {"cluster_balanced": False, "cluster_k": 100, "max_depth": 3},
}


def version() -> str:
    return metadata.version("omikuji")


def train(job: Job) -> None:
    file = job.as_repository_file()
    settings = omikuji.Model.default_hyper_param()
    settings.linear_c = float(job.options["C"])
    settings.n_trees = int(job.options["trees"])
    for name, value in TREES[job.options["tree"]].items():
        setattr(settings, name, value)
    with job.timed("work"):
        model = omikuji.Model.train_on_data(file, settings, n_threads=job.threads)
    with job.timed("write"):
        model.save(job.model)


def predict(job: Job) -> None:
    file, _ = job.as_npz()
    with job.timed("load"):
        model = omikuji.Model.load(job.model)
        model.init_prediction_thread_pool(job.threads)
        model.densify_weights()
    with job.timed("read"):
        rows = load_npz(file)
        ids, values, ends = (rows.indices + 1).tolist(), rows.data.tolist(), rows.indptr.tolist()

    def rank(begin: int, end: int) -> list[int]:
        pairs = zip(ids[begin:end], values[begin:end], strict=True)
        return [label for label, _ in model.predict(pairs, int(job.options["beam"]), job.top_k)]

    with job.timed("work"), ThreadPoolExecutor(job.threads) as pool:
        rankings = list((map if job.threads == 1 else pool.map)(rank, ends[:-1], ends[1:]))
    job.answer(rankings)
