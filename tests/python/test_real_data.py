import random

import numpy as np
import pytest
from scipy import sparse

import dyad

TEXTS = ["green leaf", "green leaf", "dark roast", "pale malt"]
LABELS = ["tea", "salad", "coffee", "ale"]


def noisy_rows(count, noise, seed):
    draw = random.Random(seed)
    labels = [draw.randrange(40) for _ in range(count)]
    sources = [[draw.randrange(40) if draw.random() < noise else label for _ in range(4)] for label in labels]
    return [" ".join(f"t{source}w{draw.randrange(9)}" for source in row) for row in sources], labels


@pytest.mark.parametrize("method", ["dyad", "centroid"])
@pytest.mark.parametrize("as_matrix", [False, True])
def test_a_weight_is_a_number_of_repeats(method, as_matrix):
    rows = sparse.csr_matrix([[1, 1, 0, 0], [1, 1, 0, 0], [0, 1, 1, 0], [0, 0, 0, 1]]) if as_matrix else np.array(TEXTS)
    weights = [1, 3, 2, 0]
    repeats = np.repeat(np.arange(4), weights)
    weighted = dyad.Classifier(method).fit(rows, LABELS, sample_weight=weights)
    repeated = dyad.Classifier(method).fit(rows[repeats], np.array(LABELS)[repeats])
    assert list(weighted.classes_) == ["coffee", "salad", "tea"]
    for found, expected in zip(weighted.predict_top_k(rows[:3]), repeated.predict_top_k(rows[:3]), strict=True):
        np.testing.assert_array_equal(found, expected)


def test_the_heavier_label_wins_and_a_later_one_outweighs_it():
    model = dyad.Classifier().fit(TEXTS, LABELS, sample_weight=[0.6, 0.5, 1, 1])
    assert model.predict(["green leaf"])[0] == "tea"
    model.partial_fit(["green leaf"] * 2, ["ale", "salad"], sample_weight=[0.1, 0.2])
    assert model.predict(["green leaf"])[0] == "salad"


@pytest.mark.parametrize(
    ("method", "weights", "message"),
    [
        ("dyad", [1, 1, 1], "as many"),
        ("dyad", [1, 1, -1, 1], "negative"),
        ("dyad", [1, 1, np.nan, 1], "finite"),
        ("dyad", [0, 0, 0, 0], "zero"),
        ("ova", [1, 1, 0.5, 1], "whole"),
    ],
)
def test_bad_weights_are_refused(method, weights, message):
    with pytest.raises(ValueError, match=message):
        dyad.Classifier(method).fit(TEXTS, LABELS, sample_weight=weights)


def shifted_rows(count, seed):
    """Half are vaguer than the training rows, and of a class that training never had."""
    texts, labels = noisy_rows(count, 0.1, seed)
    return texts + noisy_rows(count, 0.6, seed + 100)[0], labels + [-1] * count


def test_calibration_makes_a_precision_hold_on_other_rows():
    model = dyad.Classifier().fit(*noisy_rows(1000, 0.1, 1))
    texts, labels = shifted_rows(1500, 3)

    def precision():
        answers = zip(model.answer(texts, precision=0.8), labels, strict=True)
        return np.mean([answer.label == label for answer, label in answers if answer.status == "ok"])

    assert precision() < 0.7
    with pytest.warns(UserWarning, match="lacks the class"):
        model.calibrate(*shifted_rows(500, 2))
    assert precision() > 0.75


def test_a_threshold_on_uncalibrated_scores_warns():
    with pytest.warns(UserWarning, match="not calibrated"):
        dyad.Classifier().fit(TEXTS, LABELS).answer(["green"], min_probability=0.5)


def test_the_nearest_rows_have_their_labels_and_texts():
    model = dyad.Classifier().fit(["Dark Roast", "pale malt"], [1, 2])
    assert model.nearest_rows(["dark roast", "zzz"]) == [[(1, pytest.approx(1), "Dark Roast")], []]
