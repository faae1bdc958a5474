"""Tables that Python's csv module and pandas write give the program the cells that went in."""

import csv
import io
import random
import subprocess

import pandas as pd
import pytest

PIECES = ["green", "leaf", "thé", "чай", "5", " ", " ", ",", ";", "|", "\t", "\n", '"', "'", "\\", "text"]
TABLES = 8


def cell(draw):
    return ("x" + "".join(draw.choices(PIECES, k=draw.randrange(8)))).strip().strip(draw.choice("x ")).strip() or "y"


def random_frame(draw):
    rows = range(draw.randrange(1, 12))
    columns = {"label": [cell(draw) for _ in rows], "text": [f"{cell(draw)} w{row} {cell(draw)}" for row in rows]}
    columns["note"] = [draw.choice(["", cell(draw)]) for _ in rows]
    names = ["label", "text", "note"][: draw.randrange(2, 4)]
    return pd.DataFrame(columns)[draw.sample(names, len(names))]


def with_csv(dialect, **more):
    def write(frame, path):
        with open(path, "w", newline="", encoding="utf-8") as file:
            csv.writer(file, dialect, **more).writerows([frame.columns, *frame.values])

    return write


def with_pandas(**options):
    return lambda frame, path: frame.to_csv(path, **options)


WRITERS = {
    **{dialect: with_csv(dialect) for dialect in csv.list_dialects()},
    "bars": with_csv("excel", delimiter="|"),
    "returns": with_csv("unix", lineterminator="\r"),
    "pandas": with_pandas(),
    "pandas-semicolons": with_pandas(sep=";", index=False, encoding="utf-8-sig"),
    "pandas-tabs": with_pandas(sep="\t", index=False),
    "pandas-tabs-quoted": with_pandas(sep="\t", quoting=csv.QUOTE_NONNUMERIC, encoding="utf-16"),
    "pandas-gzip": with_pandas(compression="gzip", quoting=csv.QUOTE_ALL),
    "pandas-json": lambda frame, path: frame.to_json(path, orient="records", lines=True),
}


def dyad(*arguments):
    done = subprocess.run(["dyad", *map(str, arguments)], capture_output=True, text=True, check=False)
    # Tabs and newlines in one cell can look like two whole rows. Then it must stop, and the option must settle it.
    if done.returncode != 0 and "--quotes csv" in done.stderr and "--quotes" not in arguments:
        return dyad(*arguments, "--quotes", "csv")
    assert done.returncode == 0, done.stderr
    return done.stdout


def assert_reads_back(frame, path, *flags):
    model = path.with_name("model")
    dyad("train", path, "-o", model, "--method", "centroid", *flags)
    answers = list(csv.DictReader(io.StringIO(dyad("predict", model, path, "--csv", "--top-k", 99, *flags))))
    assert [row["text"] for row in answers] == [text.replace("\n", " ") for text in frame["text"]]
    assert {label for name, label in answers[0].items() if name.startswith("guess_")} == set(frame["label"])


@pytest.mark.parametrize("writer", WRITERS)
def test_a_table_reads_back(writer, tmp_path):
    draw = random.Random(writer)
    for _ in range(TABLES):
        frame = random_frame(draw)
        WRITERS[writer](frame, tmp_path / "table")
        assert_reads_back(frame, tmp_path / "table")


@pytest.mark.parametrize("delimiter", ",;\t:")
def test_a_table_with_no_header_reads_back(delimiter, tmp_path):
    draw = random.Random(delimiter)
    for _ in range(TABLES):
        frame = random_frame(draw)
        frame.to_csv(tmp_path / "table", sep=delimiter, header=False, index=False)
        label, text = (list(frame).index(name) + 1 for name in ("label", "text"))
        flags = ["--no-header", "--delimiter", delimiter, "--label-column", label, "--text-column", text]
        assert_reads_back(frame, tmp_path / "table", *flags)
