import json
import pickle
import random
import subprocess

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import MultiLabelBinarizer

import dyad


def tagged(count, seed):
    draw = random.Random(seed)
    sets = [draw.sample(range(12), draw.randint(1, 4)) for _ in range(count)]
    return [" ".join(f"w{label}x{draw.randrange(4)}" for label in labels) for labels in sets], sets


def indicator(sets, columns=14):
    return MultiLabelBinarizer(classes=range(columns)).fit_transform(sets)


def test_every_form_of_y_gives_the_same_sets_in_its_own_form():
    texts, sets = tagged(400, 1)
    new, truths = tagged(100, 2)
    expected = indicator(dyad.Classifier().fit(texts, sets).predict(new))
    assert f1_score(indicator(truths), expected, average="micro") > 0.9
    assert (indicator(dyad.Classifier().fit(texts, list(map(set, sets))).predict(new)) == expected).all()
    for y in (indicator(sets), indicator(sets).tolist(), sparse.csr_matrix(indicator(sets))):
        model = pickle.loads(pickle.dumps(dyad.Classifier().fit(texts, y)))
        answers = model.predict(new)
        assert sparse.issparse(answers) == sparse.issparse(y)
        assert (sparse.csr_matrix(answers).toarray() == expected).all()
        assert model.classes_.tolist() == list(range(14))
    chances = model.predict_proba(new)
    assert chances.shape == (100, 14)
    assert f1_score(indicator(truths), chances > 0.5, average="micro") > 0.9
    assert model.score(new, indicator(truths)) == (expected == indicator(truths)).all(axis=1).mean()


def test_the_program_gives_scikit_learns_f1_for_the_same_model(tmp_path):
    texts, sets = tagged(60, 1)
    new, truths = tagged(100, 2)
    model = dyad.Classifier().fit(texts, indicator(sets, 12))
    model.save(tmp_path / "model")
    lines = [json.dumps({"label": labels, "text": text}) for labels, text in zip(truths, new, strict=True)]
    (tmp_path / "test.jsonl").write_text("\n".join(lines))
    figures = json.loads(subprocess.check_output(["dyad", "test", "model", "test.jsonl", "--json"], cwd=tmp_path))
    answers = dyad.load(tmp_path / "model").predict(new)
    for average in ("micro", "macro"):
        assert figures[f"set_{average}_f1"] == pytest.approx(f1_score(indicator(truths, 12), answers, average=average))
    assert figures["set_micro_f1"] < 1


def test_sets_are_updated_calibrated_and_cross_validated():
    texts, sets = tagged(400, 1)
    model = dyad.Classifier().fit(texts, sets).partial_fit(["novel thing"], [[20, 3]], remove=[0])
    assert sorted(model.predict(["novel thing"])[0]) == [3, 20]
    assert sorted(model.nearest_rows(["novel thing"])[0][0].label) == [3, 20]
    with pytest.warns(match="lacks the class"):
        model.calibrate(*tagged(200, 3))
    assert min(guess.score for row in model.predict_sets(texts, min_probability=0.6) for guess in row) >= 0.6
    assert model.predict(["zzz"]) == [[]]
    assert min(cross_val_score(dyad.Classifier("ova"), texts, indicator(sets, 12), cv=2, scoring="f1_micro")) > 0.7


@pytest.mark.parametrize("method", ["dyad", "ova"])
def test_a_row_of_zeros_counts_against_every_label(method):
    texts, sets = tagged(600, 1)
    new, truths = tagged(200, 2)
    model = dyad.Classifier(method).fit(texts, indicator(sets)[:, :3])
    y = indicator(truths)[:, :3]
    labels, scores = model.predict_top_k(new, 9)
    assert (np.sort(labels) == [0, 1, 2]).all()
    assert (y[np.arange(200), labels[:, 0]] == y.any(axis=1)).all()
    assert scores[~y.any(axis=1), 0].max() < scores[y.any(axis=1), 0].min()
    assert [row[0].label for row in model.explain(new)] == labels[:, 0].tolist()
    if method == "dyad":
        assert model.score(new, y) > 0.95
        assert model.predict_proba(new).mean(axis=0) == pytest.approx(y.mean(axis=0), abs=0.02)
        model.partial_fit(["novel thing"], [[]])
        assert model.nearest_rows(["novel thing"])[0][0].label == []


def test_what_was_one_label_a_row_stays_so():
    texts = ["green tea", "dark coffee"]
    assert dyad.Classifier().fit(texts, [("a", 1), ("b", 2)]).predict(texts)[1] == ("b", 2)
    with pytest.warns(match="column-vector"):
        assert dyad.Classifier().fit(texts, [["a"], ["b"]]).predict(texts).tolist() == ["a", "b"]
    assert dyad.Classifier().fit(texts, [{"a"}, {"b"}]).predict(texts) == [["a"], ["b"]]


def test_bad_sets_are_named():
    texts = ["green tea", "dark coffee"]
    with pytest.warns(match="each tuple is one label"):
        dyad.Classifier().fit(texts, [("a", "b"), ("c",)])
    with pytest.raises(ValueError, match="not a matrix"):
        dyad.Classifier().fit(texts, [["a", "b"], ["c"]]).score(texts, np.eye(2, 3))
    with pytest.raises(ValueError, match="call fit with sets"):
        dyad.Classifier().fit(texts, ["a", "b"]).partial_fit(texts, [["a", "b"], ["c"]])
    with pytest.raises(ValueError, match="only 0 and 1"):
        dyad.Classifier().fit(texts, np.array([[0, 2], [1, 0]]))
    with pytest.raises(ValueError, match="not 1 set for 2 rows"):
        dyad.Classifier().fit(texts, [["a", "b"]])
