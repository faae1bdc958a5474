"""napkinXC's probabilistic label tree. It takes a file's first line for a header, whatever it holds."""

from importlib import metadata

from napkinxc.models import PLT
from protocol import Job


def version() -> str:
    return metadata.version("napkinxc")


def train(job: Job) -> None:
    # Its own reader, which takes far less memory than a matrix passed from Python, is part of fitting.
    file = job.as_repository_file()
    with job.timed("work"):
        PLT(
            job.model,
            loss=job.options["loss"],
            liblinear_c=float(job.options["C"]),
            ensemble=int(job.options["trees"]),
            seed=int(job.options["seed"]),
            threads=job.threads,
        ).fit_on_file(file)


def predict(job: Job) -> None:
    file = job.as_repository_file()
    with job.timed("load"):
        model = PLT(job.model, threads=job.threads)
        model.load()
    with job.timed("work"):
        rankings = model.predict_for_file(file, top_k=job.top_k)
    job.answer(rankings)
