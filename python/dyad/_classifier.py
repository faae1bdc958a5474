"""The scikit-learn classifier."""

from __future__ import annotations

import json
import operator
import os
import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from dyad import _core, _labels
from dyad._answers import Answer, Explanation, NearRow, with_labels
from dyad._rows import as_rows
from dyad._settings import as_settings
from dyad._taxonomy import Taxonomy, table_of
from dyad._weights import weighted


def _is_dyad(classifier: Classifier) -> bool:
    return classifier.method == "dyad"


def _at_least(least: int, name: str, value: int) -> int:
    if operator.index(value) < least:
        raise ValueError(f"{name} must be at least {least}")
    return int(value)


class Classifier(ClassifierMixin, BaseEstimator):
    """Sorts texts, or rows of term counts, into classes.

    `options` are the method's (see `dyad methods`) and the term options, such as stem="english" or
    encoder="sentence-transformers/all-MiniLM-L6-v2".
    In place of an encoder, every call may bring `vectors`, a matrix with a row for each of X; X may then be None.
    `threads` of 0 or -1 takes every core; the model does not depend on it.
    """

    _model: _core.Model

    def __init__(self, method: str = "dyad", *, seed: int = 1, threads: int = 0, **options: Any) -> None:
        self.method = method
        self.seed = seed
        self.threads = threads
        self._options = options

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"method": self.method, "seed": self.seed, "threads": self.threads, **self._options}

    def set_params(self, **params: Any) -> Classifier:
        for name, value in params.items():
            if name in ("method", "seed", "threads"):
                setattr(self, name, value)
            else:
                self._options = {**self._options, name: value}
        return self

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, *, taxonomy: Taxonomy | None = None, vectors: Any = None
    ) -> Classifier:
        """A row of weight 3 counts as three equal rows, and one of weight 0 as none.

        With a taxonomy, X and y may be empty lists.
        """
        names, labels = _labels.name_labels(y, taxonomy.labels() if taxonomy else {})
        self.__dict__.pop("n_features_in_", None)
        settings = as_settings(self._options)
        given = weighted(as_rows(self, X, vectors, reset=True), names, sample_weight, self.method)
        seed = _at_least(0, "seed", self.seed)
        return self._adopt(
            _core.train(self.method, *given, table_of(taxonomy), settings, seed, self._threads()), labels
        )

    @available_if(_is_dyad)
    def partial_fit(
        self,
        X: Any,
        y: Any,
        classes: Any = None,
        sample_weight: Any = None,
        *,
        remove: Iterable[Any] = (),
        taxonomy: Taxonomy | None = None,
        vectors: Any = None,
    ) -> Classifier:
        """Adds rows, classes and words, and drops the classes in `remove`; the first call is a fit.

        The scorer stays that of the first call, unless that had a taxonomy. `classes` is ignored, for new ones may come
        at any time.
        """
        if not self.__sklearn_is_fitted__():
            return self.fit(X, y, sample_weight, taxonomy=taxonomy, vectors=vectors)
        known = (taxonomy.labels() if taxonomy else {}) | dict(zip(self._model.labels, self._labels, strict=True))
        names, labels = _labels.name_labels(y, known)
        removed = [_labels.name_of(label) for label in ([remove] if isinstance(remove, str) else remove)]
        given = weighted(as_rows(self, X, vectors, reset=False), names, sample_weight, self.method)
        return self._adopt(self._model.updated(*given, table_of(taxonomy), removed, self._threads()), labels)

    @available_if(_is_dyad)
    def calibrate(self, X: Any, y: Any, *, vectors: Any = None) -> Classifier:
        """Refits the probabilities and thresholds on checked rows that are like those to come."""
        check_is_fitted(self)
        names, _ = _labels.name_labels(y, {})
        self._model = self._model.calibrated(as_rows(self, X, vectors, reset=False), names, self._threads())
        return self

    def predict(self, X: Any, *, vectors: Any = None) -> NDArray[Any]:
        """A row with no known term gets the commonest class."""
        return self.predict_top_k(X, 1, vectors=vectors)[0][:, 0]

    def score(self, X: Any, y: Any, sample_weight: Any = None, *, vectors: Any = None) -> float:
        """The accuracy."""
        return float(accuracy_score(y, self.predict(X, vectors=vectors), sample_weight=sample_weight))

    def predict_top_k(self, X: Any, k: int = 5, *, vectors: Any = None) -> tuple[NDArray[Any], NDArray[np.float32]]:
        """The best k labels of each row, and their scores. A row with no known term gets the commonest, scored 0."""
        places, scores = self._rank(X, vectors, _at_least(1, "k", k))
        places[places[:, 0] < 0] = self._commonest[: places.shape[1]]
        return self._labels[places], scores

    def answer(
        self,
        X: Any,
        k: int = 1,
        *,
        min_probability: float | None = None,
        precision: float | None = None,
        back_off: bool = False,
        vectors: Any = None,
    ) -> list[Answer]:
        """What `dyad predict` says of each row: its label or None, its status and its best k guesses.

        An answer is "doubtful" below `min_probability`, or below the threshold that can promise `precision`. With
        `back_off` it is then "coarse" if an ancestor in the taxonomy reaches the threshold.
        """
        check_is_fitted(self)
        if min_probability is not None and self._model.why_uncalibrated:
            warnings.warn(self._model.why_uncalibrated, stacklevel=2)
        rows = as_rows(self, X, vectors, reset=False)
        answers = self._model.answer(rows, _at_least(1, "k", k), min_probability, precision, back_off, self._threads())
        labels = dict(zip(self._model.labels, _labels.as_list(self._labels), strict=True))
        return [with_labels(answer, labels) for answer in answers]

    @available_if(_is_dyad)
    def predict_proba(self, X: Any, *, vectors: Any = None) -> NDArray[np.float64]:
        """One column for each of `classes_`. With many classes, predict_top_k costs far less."""
        check_is_fitted(self)
        places, scores = self._rank(X, vectors, len(self.classes_))
        chances = np.zeros(scores.shape)
        np.put_along_axis(chances, places, scores, axis=1)
        chances[places[:, 0] < 0] = self._model.class_sizes
        return np.asarray(chances[:, self._order] / chances.sum(axis=1, keepdims=True))

    def explain(self, X: Any, k: int = 3, words: int = 5, *, vectors: Any = None) -> list[list[Explanation]]:
        """Each row's leading classes, with the words that speak for each and their shares."""
        check_is_fitted(self)
        rows = as_rows(self, X, vectors, reset=False)
        table = self._model.explain(rows, _at_least(1, "k", k), _at_least(1, "words", words), self._threads())
        labels = _labels.as_list(self._labels)
        return [[Explanation(labels[place], score, spoken) for place, score, spoken in row] for row in table]

    def nearest_rows(self, X: Any, k: int = 3, *, by_meaning: bool = False, vectors: Any = None) -> list[list[NearRow]]:
        """Up to k training rows like each row in terms, or in meaning, nearest first. Only `dyad` keeps any."""
        check_is_fitted(self)
        table = self._model.nearest_rows(
            as_rows(self, X, vectors, reset=False), _at_least(1, "k", k), by_meaning, self._threads()
        )
        labels = _labels.as_list(self._labels)
        return [[NearRow(labels[place], cosine, text) for place, cosine, text in row] for row in table]

    def name_of(self, label: Any) -> str:
        """The class's name in the taxonomy; empty if it has none."""
        check_is_fitted(self)
        return self._model.taxonomy.name_of(_labels.name_of(label))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file that the dyad program reads too."""
        check_is_fitted(self)
        notes = {"label_dtype": self._labels.dtype.str, "features": getattr(self, "n_features_in_", None)}
        self._model.save(os.fspath(path), json.dumps(notes))

    @classmethod
    def load(cls, path: str | os.PathLike[str], encoder: str | os.PathLike[str] = "") -> Classifier:
        """`encoder` says where the model's own is now: a folder, or a name, which may download it."""
        model = _core.load(os.fspath(path), os.fspath(encoder))
        notes = json.loads(model.annotation or "{}")
        loaded = cls(model.method, seed=model.seed).set_params(**model.options)
        if notes.get("features"):
            loaded.n_features_in_ = notes["features"]
        names = model.labels
        return loaded._adopt(
            model, dict(zip(names, _labels.restore(names, notes.get("label_dtype", "U")), strict=True))
        )

    def _adopt(self, model: _core.Model, labels: dict[str, Any]) -> Classifier:
        self._model = model
        self._labels = _labels.as_array([labels.get(name, name) for name in model.labels])
        self._order = _labels.sorting_order(self._labels)
        self._commonest = self._order[np.argsort(-np.array(model.class_sizes)[self._order], kind="stable")]
        self.classes_ = self._labels[self._order]
        return self

    def _threads(self) -> int:
        return max(_at_least(-1, "threads", self.threads), 0)

    def _rank(self, X: Any, vectors: Any, k: int) -> tuple[NDArray[Any], NDArray[Any]]:
        check_is_fitted(self)
        return self._model.predict(as_rows(self, X, vectors, reset=False), k, self._threads())

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.string = True
        tags.input_tags.positive_only = self.method in ("dyad", "ds", "centroid", "knn")
        return tags

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        if self.__sklearn_is_fitted__():
            with tempfile.TemporaryDirectory() as folder:
                self.save(Path(folder, "model"))
                state["_model"] = Path(folder, "model").read_bytes()
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if "_model" in state:
            with tempfile.TemporaryDirectory() as folder:
                Path(folder, "model").write_bytes(state["_model"])
                self._model = _core.load(os.path.join(folder, "model"), "")
