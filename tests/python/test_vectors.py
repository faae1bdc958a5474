import pickle
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import sklearn
from sklearn.model_selection import cross_val_score

import dyad

STORED = Path(__file__).parent.parent / "stored/model-2/encoder"


def clusters(rows_a_class, seed):
    centres = np.random.default_rng(0).normal(size=(15, 20))
    labels = np.tile(np.arange(15), rows_a_class)
    return centres[labels] + 0.4 * np.random.default_rng(seed).normal(size=(len(labels), 20)), labels


def labelled(name):
    pairs = [line.split("\t") for line in (STORED / name).read_text().splitlines()]
    return [text for _, text in pairs], [label for label, _ in pairs]


@pytest.mark.parametrize("method", ["dyad", "knn", "centroid", "lp-svm"])
def test_a_matrix_serves_alone_or_beside_text(method):
    train, labels = clusters(12, 1)
    test, truths = clusters(5, 2)
    alone = dyad.Classifier(method).fit(None, labels, vectors=train)
    assert alone.score(None, truths, vectors=test) > 0.95
    beside = dyad.Classifier(method).fit(["some text"] * len(labels), labels, vectors=train)
    assert beside.score(["other words"] * len(truths), truths, vectors=test) > 0.95
    with pytest.raises(ValueError, match="needs one for each row"):
        beside.predict(["some text"])
    with pytest.raises(ValueError, match="1 rows need as many vectors"):
        beside.predict(["some text"], vectors=test)


def test_every_call_takes_vectors_and_weights_choose_them():
    train, labels = clusters(30, 1)
    test, truths = clusters(20, 2)
    model = dyad.Classifier().fit(None, labels, sample_weight=labels != 3, vectors=train)
    assert 3 not in model.classes_
    model.partial_fit(None, labels[labels == 3], vectors=train[labels == 3]).calibrate(None, truths, vectors=test)
    assert list(model.predict_proba(None, vectors=test[:15]).argmax(axis=1)) == list(range(15))
    assert model.answer(None, vectors=test[3:4])[0].label == 3
    assert model.explain(None, vectors=test[3:4])[0][0].label == 3
    assert [row.label for row in model.nearest_rows(None, by_meaning=True, vectors=test[3:4])[0]] == [3, 3, 3]
    assert model.answer(None, vectors=np.zeros((1, 20)))[0].label is None


def test_cross_validation_routes_the_vectors():
    train, labels = clusters(12, 1)
    with sklearn.config_context(enable_metadata_routing=True):
        model = dyad.Classifier().set_fit_request(vectors=True).set_score_request(vectors=True)
        assert cross_val_score(model, [""] * len(labels), labels, cv=2, params={"vectors": train}).min() > 0.95


@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_the_program_reads_a_matrix_as_numpy_saves_it(tmp_path, dtype, order):
    train, labels = clusters(4, 1)
    whole = np.round(10 * train)
    np.save(tmp_path / "vectors.npy", np.asarray(whole, dtype=dtype, order=order))
    (tmp_path / "labels").write_text("".join(f"{label}\n" for label in labels))
    subprocess.run(["dyad", "train", "labels", "--vectors", "vectors.npy", "-o", "model"], cwd=tmp_path, check=True)
    expected = dyad.Classifier().fit(None, labels.astype(str), vectors=whole).predict_proba(None, vectors=train)
    np.testing.assert_array_equal(dyad.load(tmp_path / "model").predict_proba(None, vectors=train), expected)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        (np.ones(2), "its shape is '(2,)'"),
        (np.ones((2, 3, 4)), "its shape is"),
        (np.ones((2, 0)), "from 1 to 4096 values"),
        (np.ones((2, 3), dtype=">f4"), "of type '>f4'"),
        (np.array([[1, 2], [3, np.nan]]), "vector 2 holds a value that is not"),
        (np.array([[1e300, 2], [3, 4]]), "vector 1 holds a value that is not"),
    ],
)
def test_the_program_names_what_is_wrong_with_a_matrix(tmp_path, matrix, message):
    np.save(tmp_path / "vectors.npy", matrix)
    command = ["dyad", "train", "-", "--vectors", "vectors.npy", "-o", "model"]
    done = subprocess.run(command, cwd=tmp_path, input="a\nb\n", capture_output=True, text=True)
    assert done.returncode == 1
    assert "vectors.npy: " in done.stderr
    assert message in done.stderr


def test_an_encoder_is_an_option_and_embed_gives_its_vectors(tmp_path):
    shutil.copytree(STORED / "tiny", tmp_path / "tiny")
    texts, labels = labelled("train.txt")
    asked, truths = labelled("rows.txt")
    model = dyad.Classifier(encoder=tmp_path / "tiny").fit(texts, labels)
    assert pickle.loads(pickle.dumps(model)).score(asked, truths) > 0.8
    model.save(tmp_path / "model")
    subprocess.run(["dyad", "embed", STORED / "rows.txt", "--encoder", "tiny", "-o", "a.npy"], cwd=tmp_path, check=True)
    np.testing.assert_array_equal(np.load(tmp_path / "a.npy"), dyad.embed(asked, tmp_path / "tiny"))
    (tmp_path / "tiny").rename(tmp_path / "moved")
    with pytest.raises(ValueError, match="the model needs the encoder"):
        dyad.load(tmp_path / "model").predict(asked)
    assert list(dyad.load(tmp_path / "model", encoder=tmp_path / "moved").predict(asked)) == list(model.predict(asked))
