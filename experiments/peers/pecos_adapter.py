"""PECOS's XR-Linear. It reads SciPy's binary files, as its own programs do."""

from importlib import metadata

import numpy as np
from pecos.utils import smat_util
from pecos.xmc import Indexer, LabelEmbeddingFactory
from pecos.xmc.xlinear.model import XLinearModel
from protocol import Job
from scipy.sparse import csc_matrix


def version() -> str:
    return metadata.version("libpecos")


def train(job: Job) -> None:
    file, labels = job.as_npz()
    places = np.array([(row, label) for row, own in enumerate(labels) for label in own], dtype=np.int64)
    targets = csc_matrix(
        (np.ones(len(places), np.float32), tuple(places.T)), (len(labels), int(job.options["classes"]))
    )
    with job.timed("read"):
        rows = smat_util.load_matrix(file)
    with job.timed("work"):
        embedding = LabelEmbeddingFactory.create(targets, rows, method="pifa", threads=job.threads)
        tree = Indexer.gen(embedding, seed=int(job.options["seed"]), threads=job.threads)
        cost, threshold = float(job.options["C"]), float(job.options["threshold"])
        model = XLinearModel.train(rows, targets, C=tree, Cp=cost, Cn=cost, threshold=threshold, threads=job.threads)
    with job.timed("write"):
        model.save(job.model)


def predict(job: Job) -> None:
    file, _ = job.as_npz()
    with job.timed("load"):
        model = XLinearModel.load(job.model, is_predict_only=True)
    with job.timed("read"):
        rows = smat_util.load_matrix(file)
    with job.timed("work"):
        scores = model.predict(rows, beam_size=int(job.options["beam"]), only_topk=job.top_k, threads=job.threads)
    ranked = smat_util.sorted_csr(scores)
    job.answer([ranking.tolist() for ranking in np.split(ranked.indices, ranked.indptr[1:-1])])
