"""Vowpal Wabbit's recall tree. It gives one answer a row, and learns on one thread."""

import random
from importlib import metadata

from protocol import Job
from recall_tree_bits import choose_bits
from vowpalwabbit import Workspace

FLAGS = {
    "classes": "--recall_tree",
    "bits": "--bit_precision",
    "passes": "--passes",
    "rate": "--learning_rate",
    "candidates": "--max_candidates",
    "depth": "--max_depth",
    "depth_penalty": "--bern_hyper",
    "seed": "--random_seed",
}


def version() -> str:
    return metadata.version("vowpalwabbit")


def run(job: Job, arguments: list[str]) -> None:
    with job.timed("work"):
        Workspace(arg_list=["--quiet", *arguments]).finish()


def train(job: Job) -> None:
    sizes = {name: int(job.options[name]) for name in ("features", "classes", "depth", "memory_bytes")}
    bits, shortfall = choose_bits(job.options["bits"], **sizes)
    job.options["bits"] = str(bits)
    if shortfall:
        print(f"warning: {shortfall}")
    lines = [f"{int(label) + 1} |f {features}" for label, features in job.vectors()]
    # An online learner fails on rows that are sorted by class.
    random.Random(int(job.options["seed"])).shuffle(lines)
    arguments = ["--data", job.write("rows", lines), "--final_regressor", job.model, "--loss_function", "logistic"]
    del lines
    arguments += ["--cache_file", str(job.scratch / "cache"), "--holdout_off", "--predict_only_model"]
    arguments += [word for option, flag in FLAGS.items() for word in (flag, job.options[option])]
    if job.options["path_features"] == "true":
        arguments += ["--quadratic", r"\x88f"]
    run(job, arguments)


def predict(job: Job) -> None:
    file = job.write("rows", (f"|f {features}" for _, features in job.vectors()))
    output = job.scratch / "answers"
    run(job, ["--testonly", "--data", file, "--initial_regressor", job.model, "--predictions", str(output)])
    job.answer([[int(line) - 1] for line in output.read_text().splitlines()])
