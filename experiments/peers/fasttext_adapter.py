"""fastText's program. It splits at blanks only, so the text is lowered and its punctuation set apart."""

import hashlib
import random
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote, unquote

from protocol import Job

PREFIX = "__label__"


def version() -> str:
    program = shutil.which("fasttext")
    if program is None:
        raise SystemExit("fasttext is not installed")
    # The program cannot print its version.
    return "binary " + hashlib.sha256(Path(program).read_bytes()).hexdigest()[:12]


def texts(job: Job) -> Iterator[tuple[list[str], str]]:
    with job.rows.open(encoding="utf-8", newline="\n") as lines:
        for line in lines:
            *labels, text = line.split("\t")
            yield labels, " ".join(re.findall(r"[^\W_]+|\S", text.lower()))


def train(job: Job) -> None:
    lines = ["".join(f"{PREFIX}{quote(label)} " for label in labels) + text for labels, text in texts(job)]
    random.Random(int(job.options["seed"])).shuffle(lines)
    command = ["fasttext", "supervised", "-input", job.write("rows", lines), "-output", job.model, "-verbose", "0"]
    del lines
    for option, value in {**job.options, "thread": str(job.threads)}.items():
        command += [f"-{option}", value]
    with job.timed("work"):
        ended = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    # Too high a rate is a bad point of the grid, not a fault.
    if "Encountered NaN" in ended.stderr:
        print("warning: fastText diverged, so it answers nothing")
        Path(f"{job.model}.bin").unlink(missing_ok=True)
    elif ended.returncode != 0:
        raise SystemExit(ended.stderr)


def predict(job: Job) -> None:
    lines = [text for _, text in texts(job)]
    job.has_terms = [bool(line) for line in lines]
    if not Path(f"{job.model}.bin").exists():
        job.answer([[]] * sum(job.has_terms))
        return
    command = ["fasttext", "predict", f"{job.model}.bin", job.write("rows", filter(None, lines)), str(job.top_k)]
    with job.timed("work"):
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    job.answer([[unquote(word.removeprefix(PREFIX)) for word in line.split()] for line in output.splitlines()])
