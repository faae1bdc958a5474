import json
import subprocess

import numpy as np
import pytest

import dyad

TEXTS = ["green leaf", "dark roast bean", "sweet bean"]


@pytest.mark.parametrize("threshold", [{"precision": 0.99}, {"min_probability": 0.9}])
def test_abstains_as_the_program_does(many_rows, tmp_path, threshold):
    texts, labels = many_rows
    model = dyad.Classifier(passes=2).fit(texts[:15000], labels[:15000])
    model.save(tmp_path / "model")
    asked = [*texts[15000:16500], "zzqq"]
    ((name, value),) = threshold.items()
    command = ["dyad", "predict", tmp_path / "model", "--json", "--top-k=2", f"--{name.replace('_', '-')}={value}"]
    lines = subprocess.run(command, input="\n".join(asked), check=True, capture_output=True, text=True).stdout
    answers = model.answer(asked, k=2, **threshold)
    assert {answer.status for answer in answers} == {"ok", "doubtful", "no_known_term"}
    for answer, row in zip(answers, map(json.loads, lines.splitlines()), strict=True):
        assert answer.status == row["status"]
        assert answer.label == (int(row["label"]) if row["label"] else None)
        assert answer.score == pytest.approx(row["score"])
        assert [guess.label for guess in answer.guesses] == [int(guess["label"]) for guess in row["top"]]


def test_answers_every_known_row_without_a_threshold():
    answers = dyad.Classifier("ova").fit(TEXTS, [0, 1, 2]).answer(["leaf", "roast", None])
    assert [answer.label for answer in answers] == [0, 1, None]
    assert [len(answer.guesses) for answer in answers] == [1, 1, 0]


@pytest.mark.parametrize("unit", ["D", "ns"])
def test_dates_stay_dates(unit):
    dates = np.array(["2020-01-01", "2021-01-01", "2022-01-01"], dtype=f"datetime64[{unit}]")
    model = dyad.Classifier().fit(TEXTS, dates)
    assert np.datetime64(model.answer(["roast"])[0].label) == dates[1]
    assert np.datetime64(model.explain(["roast"])[0][0].label) == dates[1]


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("dyad", {"precision": 0.95}, "no threshold reaches"),
        ("dyad", {"precision": 95}, "from 0 to 1"),
        ("dyad", {"k": 0}, "at least 1"),
        ("ova", {"min_probability": 0.5}, "no probabilities"),
    ],
)
def test_refuses_what_it_cannot_promise(method, options, message):
    with pytest.raises(ValueError, match=message):
        dyad.Classifier(method).fit(TEXTS, [0, 1, 2]).answer(["leaf"], **options)
