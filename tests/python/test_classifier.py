import enum
import os
import pickle
import signal
import subprocess
import threading

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.model_selection import GridSearchCV, cross_val_score

import dyad

TEXTS = ["green leaf", "dark roast", "sweet bean"]
Drink = enum.Enum("Drink", "tea coffee cocoa")


def program(*words, cwd):
    return subprocess.run(["dyad", *words], cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    "form",
    [
        list,
        tuple,
        iter,
        np.array,
        pd.Series,
        lambda texts: pd.Series(texts, index=[7, 5, 9], dtype="string"),
        lambda texts: pd.DataFrame({"text": texts}),
        lambda texts: pd.Series(texts, dtype="category"),
        lambda texts: [text.encode() for text in texts],
    ],
)
def test_takes_texts_in_any_container(form):
    assert dyad.Classifier().fit(form(TEXTS), list("abc")).predict(form(TEXTS[::-1])).tolist() == list("cba")


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32, np.float64])
@pytest.mark.parametrize(
    "form", [np.array, np.asfortranarray, sparse.csr_matrix, sparse.csc_array, sparse.coo_matrix, pd.DataFrame]
)
def test_takes_counts_of_any_type(rows, form, dtype):
    counts = CountVectorizer(binary=True).fit_transform(rows[0])
    expected = dyad.Classifier("ds").fit(counts, rows[1]).predict_top_k(counts)
    X = form(counts.toarray().astype(dtype))
    np.testing.assert_equal(dyad.Classifier("ds").fit(X, rows[1]).predict_top_k(X), expected)


def test_adds_up_repeated_entries_and_leaves_the_matrix_alone():
    messy = sparse.csr_matrix(([1, 1, 1, 1], [2, 0, 2, 1], [0, 3, 4]), dtype=np.float32)
    model = dyad.Classifier("centroid").fit(messy, [0, 1])
    assert model.predict_top_k([[1, 0, 2]], 1)[1][0, 0] == pytest.approx(1)
    assert messy.indices.tolist() == [2, 0, 2, 1]


@pytest.mark.parametrize(
    ("labels", "survives_a_file"),
    [
        ([10, 2, -3], True),
        ([0.5, 2.0, 1e-9], True),
        ([True, False, True], True),
        (["007", "7", "é\t"], True),
        ([2**62 + 1, 2**62, 0], True),
        (list(np.arange(3).astype("datetime64[D]")), True),
        ([(1, "a"), (1, "b"), (0, "c")], False),
        (list(Drink), False),
        ([1, "a", 2.5], False),
    ],
)
def test_gives_labels_back_as_they_came(labels, survives_a_file, tmp_path):
    model = dyad.Classifier().fit(TEXTS, labels)
    assert list(model.predict(TEXTS)) == labels
    assert list(pickle.loads(pickle.dumps(model)).predict(TEXTS)) == labels
    assert list(model.classes_[model.predict_proba(TEXTS).argmax(axis=1)]) == labels
    model.save(tmp_path / "model")
    assert list(dyad.load(tmp_path / "model").predict(TEXTS)) == (labels if survives_a_file else list(map(str, labels)))


def test_a_row_without_known_terms_gets_the_commonest_class():
    model = dyad.Classifier().fit([*TEXTS, "black leaf"], list("bacb"))
    assert model.predict(["zzqq", None, np.nan, "dark"]).tolist() == list("bbba")
    assert model.predict_proba([""]).tolist() == [[0.25, 0.5, 0.25]]
    assert model.predict_top_k([""], 2)[1].tolist() == [[0, 0]]
    assert model.predict([]).tolist() == []


def test_shares_model_files_with_the_program(rows, tmp_path):
    (tmp_path / "rows.tsv").write_text("".join(f"{label}\t{text}\n" for text, label in zip(*rows, strict=True)))
    program("train", "rows.tsv", "-o", "theirs", "--stem", "english", cwd=tmp_path)
    model = dyad.Classifier(stem="english").fit(*rows)
    model.save(tmp_path / "ours")
    printed = program("predict", "ours", "rows.tsv", cwd=tmp_path)
    assert printed == program("predict", "theirs", "rows.tsv", cwd=tmp_path)
    loaded = dyad.load(tmp_path / "theirs")
    assert loaded.get_params()["stem"] == "english"
    assert (
        "".join(f"{label[0]}\t{score[0]:.6g}\n" for label, score in zip(*loaded.predict_top_k(rows[0]), strict=True))
        == printed
    )


def test_partial_fit_adds_and_removes_classes():
    model = dyad.Classifier().partial_fit(TEXTS, [1, 2, 3]).partial_fit(["pale malt"], [10], remove=[2])
    assert model.classes_.tolist() == [1, 3, 10]
    assert model.predict(["malt", "green"]).tolist() == [10, 1]
    assert not hasattr(dyad.Classifier("ds"), "partial_fit")


def test_explains():
    first = dyad.Classifier(word_pairs=0).fit(TEXTS, [1, 2, 3]).explain(["very green"])[0][0]
    assert (first.label, first.words) == (1, [("green", 1.0)])


def test_works_with_model_selection(rows):
    assert clone(dyad.Classifier("ds", rivals=3)).get_params()["rivals"] == 3
    search = GridSearchCV(dyad.Classifier("ova"), {"C": [1e-9, 1.0]}, cv=3, n_jobs=2).fit(*rows)
    assert search.best_params_ == {"C": 1.0}
    assert cross_val_score(dyad.Classifier(), *rows, cv=3).min() > 0.9


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (lambda: dyad.Classifier(candidate=3).fit(TEXTS, [1, 2, 3]), ValueError, "did you mean 'candidates'"),
        (lambda: dyad.Classifier().fit(TEXTS, [1, 2]), ValueError, "2 labels for 3 rows"),
        (lambda: dyad.Classifier().fit(TEXTS, [1, None, 2]), ValueError, "no label"),
        (lambda: dyad.Classifier().fit(TEXTS, [1, "1", 2]), ValueError, "written alike"),
        (lambda: dyad.Classifier().fit(TEXTS, [1, 2, 3]).predict("one text"), ValueError, "list of texts"),
        (lambda: dyad.Classifier().fit(TEXTS, [1, 2, 3]).predict([[1, 2]]), ValueError, "trained on text"),
        (lambda: dyad.Classifier().fit(["a\ud800", "b"], [1, 2]), ValueError, "row 0"),
        (lambda: dyad.load("no such model"), FileNotFoundError, "no such model"),
        (lambda: dyad.load(__file__), ValueError, "not a Dyad model"),
    ],
)
def test_mistakes_name_their_cause(action, error, cause):
    with pytest.raises(error, match=cause):
        action()


def test_releases_the_gil_and_answers_ctrl_c(many_rows):
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer needs the GIL to send the signal, and the fit would take many minutes.
    model = dyad.Classifier("fastxml", trees=10_000)
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        model.fit(*many_rows)
    assert not hasattr(model, "classes_")


def test_an_option_of_several_values_takes_a_list(tmp_path):
    for name, groups in {"list": ["topics", "contest"], "text": "contest,topics", "none": []}.items():
        dyad.Classifier(without_features=groups).fit(TEXTS, [1, 2, 3]).save(tmp_path / name)
    assert (tmp_path / "list").read_bytes() == (tmp_path / "text").read_bytes() != (tmp_path / "none").read_bytes()


@pytest.mark.parametrize(("dtype", "labels"), [("Int64", [2**53 + 1, 2**53]), ("boolean", [True, False])])
def test_nullable_labels_keep_their_type(dtype, labels):
    column = pd.Series(labels, dtype=dtype)
    for y in (column, column.array, column.to_frame()):
        answers = dyad.Classifier("centroid").fit(["green", "dark"], y).predict(["green", "dark"]).tolist()
        assert answers == labels
        assert type(answers[0]) is type(labels[0])
    with pytest.raises(ValueError, match="no label"):
        dyad.Classifier().fit(["green", "dark"], pd.Series([labels[0], None], dtype=dtype))


def test_a_frame_of_text_columns_is_text():
    frame = pd.DataFrame({"title": ["green", None], "body": ["leaf", "dark roast"], "price": [1, 2]})
    for columns in (["body"], ["title", "body"]):
        model = dyad.Classifier("centroid").fit(frame[columns], ["tea", "coffee"])
        assert list(model.predict(["roast", "leaf"])) == ["coffee", "tea"]
    assert list(model.predict(["green"])) == ["tea"]
    with pytest.raises(ValueError, match="numbers in column 'price'"):
        dyad.Classifier().fit(frame, ["tea", "coffee"])


def test_counts_cannot_be_added_to_a_model_of_text():
    model = dyad.Classifier().fit(["green", "dark"], ["tea", "coffee"])
    with pytest.raises(ValueError, match="trained on text"):
        model.partial_fit(np.eye(2), ["tea", "ale"])
