import json
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"

TABLE = """dataset,method,status,accuracy,train_seconds,model_bytes,rare_accuracy,seeds
task-a,ours,ok,0.5,0.25,3145728
task-a,p=2,ok,0.25,1200,1048576
task-b,ours,ok,0.7,0.75,1048576
task-b,p=2,over_time,,,
task-c,ours,no_data,,,
task-c,p=2,no_data,,,
other,ours,ok,0.123,2,1048576
"""

SUITE = """dataset = [{ name = "toy", train = "rows", test = "rows" }]
method = [{ name = "centroid" }, { name = "knn" }]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(script, *arguments):
    return subprocess.run([SCRIPTS / script, *arguments], capture_output=True, encoding="utf-8")


def table(*arguments):
    deviations = ",accuracy_deviation,train_seconds_deviation,model_bytes_deviation,rare_accuracy_deviation\n"
    Path("table.csv").write_text(TABLE.replace("\n", deviations, 1))
    return run("result-table", ".", *arguments)


def test_a_table_has_the_sets_with_data_and_says_what_failed():
    assert table("--across", "sets").stdout.splitlines() == [
        "| Method | `task-a` | `task-b` | `other` |",
        "| --- | --: | --: | --: |",
        "| `ours` | 50.0 | 70.0 | 12.3 |",
        "| `p=2` | 25.0 | over time |  |",
    ]


def test_a_mean_is_over_all_the_matching_sets_or_absent():
    figures = ("--figures", "accuracy", "train_seconds", "model_bytes")
    lines = table("--across", "methods", "--sets", "task-*=Tasks", "*=All", *figures).stdout.splitlines()
    assert lines[2:] == [
        "| Tasks | 60.0<br><sub>0.50 s, 2.0 MiB</sub> | over time |",
        "| All | 44.1<br><sub>1.0 s, 1.7 MiB</sub> |  |",
    ]


def test_figures_can_be_the_columns():
    chosen = ("--sets", "task-a", "--methods", "p=2=Theirs", "ours", "--figures", "train_seconds=Train s")
    assert table("--across", "figures", *chosen).stdout.splitlines()[::2] == [
        "| Method | Train s |",
        "| Theirs | 1,200 |",
    ]


def test_a_figure_that_was_not_measured_is_an_empty_cell():
    chosen = ("--sets", "task-a", "--methods", "p=2", "--figures", "accuracy", "rare_accuracy")
    assert table("--across", "figures", *chosen).stdout.splitlines()[2] == "| 25.0 |  |"


@pytest.mark.parametrize(
    ("flag", "name"), [("--sets", "absent"), ("--methods", "absent"), ("--figures", "absent"), ("--figures", "seeds")]
)
def test_a_name_that_the_records_lack_is_an_error(flag, name):
    result = table("--across", "sets", flag, name)
    assert (result.returncode, result.stdout) == (1, "")
    assert f"'{name}'" in result.stderr


def test_a_stale_page_fails_the_check_until_it_is_filled():
    page = Path("page.md")
    stale = "before\n<!-- made by: echo\n  'a  \\1' --> \nold\n<!-- end -->\nafter\n<!-- note -->\n<!-- end -->\n"
    page.write_text(stale)
    check = run("fill-docs", "--check", "page.md")
    assert (check.returncode, page.read_text()) == (1, stale)
    assert "-old" in check.stdout
    assert run("fill-docs", "page.md").returncode == 0
    assert page.read_text() == stale.replace("old", "\na  \\1\n")
    assert run("fill-docs", "--check", "page.md").returncode == 0


@pytest.mark.parametrize(
    "text",
    [
        "<!-- made by: -->\nold\n<!-- end -->\n",
        "<!-- made by: echo 'a -->\nold\n<!-- end -->\n",
        " <!--made by: true -->\nold\n<!-- end -->\n",
        "<!-- made by: false -->\nold\n<!-- end -->\n",
        "<!-- made by: no-such-command -->\nold\n<!-- end -->\n",
        "<!-- made by: true -->\nprose\n<!-- made by: true -->\n<!-- end -->\n",
    ],
)
def test_a_part_that_cannot_be_made_leaves_the_page_alone(text):
    Path("page.md").write_text(text)
    result = run("fill-docs", "page.md")
    assert (result.returncode, Path("page.md").read_text()) == (1, text)
    assert "page.md: " in result.stderr


@pytest.fixture
def picture():
    """The one that the README shows, of a suite that has been published."""
    Path("rows").write_text("tea\tgreen leaf\ncoffee\tdark roast\n")
    Path("toy.toml").write_text(SUITE)
    subprocess.run(["dyad", "run", "toy.toml", "--out", "out/toy"], check=True)
    shown = "results" / min(Path("out").glob("toy/figures/*.svg")).relative_to("out")
    Path("README.md").write_text(f"![shown]({shown}) [report](results/other/report.html)\n")
    Path("results").mkdir()
    assert run("publish", "dyad", "toy").returncode == 0
    return shown


def test_publishing_keeps_only_the_linked_picture(picture):
    assert [file for file in Path("results").rglob("*") if file.suffix in (".svg", ".html")] == [picture]
    assert run("publish", "--check", "dyad", "toy").returncode == 0
    subprocess.run(["dyad", "report", "results/toy"], check=True)
    assert run("publish", "--check", "dyad", "toy").returncode == 0


def test_the_check_names_what_is_stale_missing_or_foreign(picture):
    record = Path("results/toy/records/toy/knn/seed-1.json")
    record.write_text(json.dumps(json.loads(record.read_text()) | {"accuracy": 0.25}))
    picture.unlink()
    Path("results/toy/overview.md").touch()
    check = run("publish", "--check", "dyad", "toy")
    assert check.returncode == 1
    for file in ("results/toy/table.md", picture, "results/toy/overview.md"):
        assert f"{file} is not what the records give" in check.stderr


@pytest.mark.parametrize("suite", ["toy/", "", ".", "../out/toy", "absent"])
def test_publishing_what_is_no_suite_loses_nothing(picture, suite):
    before = sorted(Path().rglob("*"))
    assert run("publish", "dyad", suite).returncode != 0
    assert sorted(Path().rglob("*")) == before
