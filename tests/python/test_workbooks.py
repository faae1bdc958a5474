"""Workbooks that openpyxl and pandas write are read, and come back from --annotate with the cells that went in."""

import csv
import datetime
import random
import subprocess

import openpyxl
import pandas as pd
import pytest

import dyad

PIECES = ["green", "thé", "чай", "🍵", " ", ",", ";", "\t", "\n", '"', "'", "=", "<", "&amp;", "0"]
CODES = "code,name\n0110,Green tea\n7512,Black tea\n"


@pytest.fixture
def run(tmp_path):
    def run(*words):
        return subprocess.run(["dyad", *words], cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    (tmp_path / "codes.csv").write_text(CODES)
    run("train", "--taxonomy", "codes.csv", "-o", "model")
    return run


def random_cell(draw):
    text = "".join(draw.choices(PIECES, k=draw.randrange(1, 6)))
    moment = datetime.datetime(2024, 2, 29, draw.randrange(24))
    return draw.choice([None, text, text, draw.randrange(10**12), draw.randrange(999) / 8, True, moment, moment.time()])


def save(rows, path):
    book = openpyxl.Workbook()
    book.active.title = "Our rows"
    for row in rows:
        book.active.append(row)
    for cells in book.active:
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"
            elif type(cell.value) is int:
                cell.number_format = "0000"
    book.save(path)
    return openpyxl.load_workbook(path).active


@pytest.mark.parametrize("seed", range(5))
def test_a_workbook_comes_back_with_its_types(run, tmp_path, seed):
    draw = random.Random(seed)
    teas = draw.choices(["green", "black"], k=20)
    rows = [[random_cell(draw), tea, random_cell(draw), random_cell(draw)] for tea in teas]
    given = save([["A title"], [], ["id", "text", "note", 2024], *rows], tmp_path / "in.xlsx")
    run("predict", "model", "in.xlsx", "--annotate", "out.xlsx")
    back = openpyxl.load_workbook(tmp_path / "out.xlsx")["Our rows"]
    for cells in given:
        for cell in cells:
            same = back[cell.coordinate]
            assert (same.value, same.data_type) == (cell.value, cell.data_type)
            assert cell.data_type != "n" or cell.value is None or same.number_format == cell.number_format
    frame = pd.read_excel(tmp_path / "out.xlsx", header=2, dtype={"dyad_label": str})
    assert list(frame.dyad_label) == [{"green": "0110", "black": "7512"}[tea] for tea in teas]
    assert list(frame.dyad_name) == [f"{tea.title()} tea" for tea in teas]
    assert frame.dyad_probability.between(0, 1).all()


@pytest.mark.parametrize("dialect", ["excel", "excel-tab", "unix"])
@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_a_text_table_comes_back_cell_for_cell(run, tmp_path, dialect, ending):
    draw = random.Random(1)
    rows = [["id", "text", "note"]]
    rows += [[f"0{row}", "green", "x" + "".join(draw.choices(PIECES, k=5))] for row in range(30)]
    with open(tmp_path / "in", "w", newline="", encoding="utf-8") as file:
        csv.writer(file, dialect).writerows(rows)
    out = tmp_path / f"out.{ending}"
    run("predict", "model", "in", "--annotate", out)
    if ending == "xlsx":
        back = list(openpyxl.load_workbook(out).active.values)
    else:
        with open(out, newline="", encoding="utf-8") as file:
            back = list(csv.reader(file, delimiter="\t" if ending == "tsv" else ","))
    assert [list(row[:4]) for row in back] == [[*rows[0], "dyad_label"], *([*row, "0110"] for row in rows[1:])]


def test_a_corrected_workbook_goes_into_update(run, tmp_path):
    pd.DataFrame({"Item": ["green", "assam"]}).to_excel(tmp_path / "in.xlsx")
    run("predict", "model", "in.xlsx", "--text-column", "Item", "--annotate", "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert (book.active["C1"].value, book.active["C3"].number_format) == ("dyad_label", "@")
    book.active["C3"] = 7512
    book.save(tmp_path / "out.xlsx")
    run("update", "model", "out.xlsx", "-o", "model")
    assert list(dyad.load(tmp_path / "model").predict(["assam"])) == ["7512"]


def test_codes_are_read_as_the_sheet_shows_them(run, tmp_path):
    save([["code", "name"], [110, "Green tea"], [7512.0, "Black tea"]], tmp_path / "codes.xlsx")
    run("train", "--taxonomy", "codes.xlsx", "-o", "other")
    assert (tmp_path / "other").read_bytes() == (tmp_path / "model").read_bytes()
