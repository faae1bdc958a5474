"""The scikit-learn classifier."""

from __future__ import annotations

import json
import operator
import os
import tempfile
import warnings
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from dyad import _core, _labels, _sets
from dyad._answers import Answer, Explanation, Guess, NearRow, with_labels
from dyad._rows import Rows, as_rows
from dyad._settings import as_settings
from dyad._taxonomy import Taxonomy, table_of
from dyad._weights import weighted


def _is_dyad(classifier: Classifier) -> bool:
    return classifier.method == "dyad"


def _at_least(least: int, name: str, value: int) -> int:
    if operator.index(value) < least:
        raise ValueError(f"{name} must be at least {least}")
    return int(value)


class _Given(NamedTuple):
    """Labelled rows as the library takes them, the label of each name, and the form of any sets."""

    arguments: tuple[Rows, tuple[list[str], list[int] | None], list[float]]
    labels: dict[str, Any]
    form: _sets.Form | None


class Classifier(ClassifierMixin, BaseEstimator):
    """Sorts texts, or rows of term counts, into classes.

    `options` are the method's (see `dyad methods`) and the term options, such as stem="english" or
    encoder="sentence-transformers/all-MiniLM-L6-v2".
    In place of an encoder, every call may bring `vectors`, a matrix with a row for each of X; X may then be None.
    `threads` of 0 or -1 takes every core; the model does not depend on it.
    """

    _model: _core.Model
    # None unless it was fitted on sets.
    _form: _sets.Form | None = None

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

        y has a label for each row; or a list or set of labels; or is an indicator matrix. With a taxonomy, X and y
        may be empty lists.
        """
        settings = as_settings(self._options)
        given = self._given(X, y, sample_weight, vectors, taxonomy.labels() if taxonomy else {}, reset=True)
        seed = _at_least(0, "seed", self.seed)
        model = _core.train(self.method, *given.arguments, table_of(taxonomy), settings, seed, self._threads())
        return self._adopt(model, given.labels, given.form)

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
        removed = [_labels.name_of(label) for label in ([remove] if isinstance(remove, str) else remove)]
        given = self._given(X, y, sample_weight, vectors, known, reset=False)
        model = self._model.updated(*given.arguments, table_of(taxonomy), removed, self._threads())
        return self._adopt(model, given.labels, self._form)

    @available_if(_is_dyad)
    def calibrate(self, X: Any, y: Any, *, vectors: Any = None) -> Classifier:
        """Refits the probabilities and thresholds on checked rows that are like those to come."""
        check_is_fitted(self)
        rows, labels, _ = self._given(X, y, None, vectors, {}, reset=False).arguments
        self._model = self._model.calibrated(rows, labels, self._threads())
        return self

    def predict(self, X: Any, *, vectors: Any = None) -> Any:
        """A row with no known term gets the commonest class.

        After a fit on sets it gives sets, in the form of that y, and such a row gets none.
        """
        if self._form is None:
            return self.predict_top_k(X, 1, vectors=vectors)[0][:, 0]
        lists = [[guess.label for guess in row] for row in self.predict_sets(X, vectors=vectors)]
        return _sets.in_form(lists, self._form)

    def predict_sets(
        self, X: Any, *, min_probability: float | None = None, precision: float | None = None, vectors: Any = None
    ) -> list[list[Guess]]:
        """What `dyad predict --labels` says of each row: its labels, best first."""
        check_is_fitted(self)
        rows = as_rows(self, X, vectors, reset=False)
        answers = self._model.answer(rows, 1, min_probability, precision, False, True, self._threads())
        labels = dict(zip(self._model.labels, _labels.as_list(self._labels), strict=True))
        return [[Guess(labels[guess.label], guess.score, guess.name) for guess in row.labels] for row in answers]

    def score(self, X: Any, y: Any, sample_weight: Any = None, *, vectors: Any = None) -> float:
        """The accuracy. A set counts only if it is wholly right, as in scikit-learn."""
        sets = None if self._form is None else _sets.sets_in(y, are_expected=True)
        if sets is None:
            return float(accuracy_score(y, self.predict(X, vectors=vectors), sample_weight=sample_weight))
        if (
            self._form is not None
            and self._form.kind == "lists"
            and sets.form.kind != "lists"
            and self.classes_.dtype.kind not in "iu"
        ):
            raise ValueError("the model was fitted on lists of labels, so y must be such lists, and not a matrix")
        pairs = zip(sets.lists, self.predict_sets(X, vectors=vectors), strict=True)
        are_right = [set(truths) == {guess.label for guess in guesses} for truths, guesses in pairs]
        return float(np.average(are_right, weights=sample_weight))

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
        k = _at_least(1, "k", k)
        answers = self._model.answer(rows, k, min_probability, precision, back_off, False, self._threads())
        labels = dict(zip(self._model.labels, _labels.as_list(self._labels), strict=True))
        return [with_labels(answer, labels) for answer in answers]

    @available_if(_is_dyad)
    def predict_proba(self, X: Any, *, vectors: Any = None) -> NDArray[np.float64]:
        """One column for each of `classes_`. With many classes, predict_top_k costs far less.

        With sets each column stands alone, and a row need not add up to 1.
        """
        check_is_fitted(self)
        places, scores = self._rank(X, vectors, len(self.classes_))
        chances = np.zeros(scores.shape)
        np.put_along_axis(chances, places, scores, axis=1)
        if self._form is not None and self._form.kind != "lists":
            by_column = np.zeros((len(chances), self._form.columns))
            by_column[:, self._labels] = chances
            return by_column
        if self._form is not None:
            return chances[:, self._order]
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

        def label_of(places: list[int]) -> Any:
            return labels[places[0]] if self._form is None else [labels[place] for place in places]

        return [[NearRow(label_of(places), cosine, text) for places, cosine, text in row] for row in table]

    def name_of(self, label: Any) -> str:
        """The class's name in the taxonomy; empty if it has none."""
        check_is_fitted(self)
        return self._model.taxonomy.name_of(_labels.name_of(label))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a model file that the dyad program reads too."""
        check_is_fitted(self)
        notes = {"label_dtype": self._labels.dtype.str, "features": getattr(self, "n_features_in_", None)}
        self._model.save(os.fspath(path), json.dumps(notes if self._form is None else {**notes, "sets": self._form}))

    @classmethod
    def load(cls, path: str | os.PathLike[str], encoder: str | os.PathLike[str] = "") -> Classifier:
        """`encoder` says where the model's own is now: a folder, or a name, which may download it."""
        model = _core.load(os.fspath(path), os.fspath(encoder))
        notes = json.loads(model.annotation or "{}")
        loaded = cls(model.method, seed=model.seed).set_params(**model.options)
        if notes.get("features"):
            loaded.n_features_in_ = notes["features"]
        names = model.labels
        labels = dict(zip(names, _labels.restore(names, notes.get("label_dtype", "U")), strict=True))
        form = _sets.Form(*notes.get("sets", ())) if model.takes_sets or "sets" in notes else None
        return loaded._adopt(model, labels, form)

    def _given(self, X: Any, y: Any, sample_weight: Any, vectors: Any, known: dict[str, Any], reset: bool) -> _Given:
        sets = _sets.sets_in(y, are_expected=not reset and self._form is not None)
        if sets is not None and not reset and self._form is None:
            raise ValueError(
                "the model takes one label a row; call fit with sets of labels to make one that takes sets"
            )
        names, labels = _labels.name_labels(y, known) if sets is None else _sets.name_sets(sets.lists, known)
        if reset:
            self.__dict__.pop("n_features_in_", None)
        given = weighted(as_rows(self, X, vectors, reset=reset), names, sample_weight, self.method)
        if sets is None:
            return _Given((given.rows, (given.names, None), given.weights), labels, None)
        rows, lists, weights = given
        return _Given((rows, (list(chain.from_iterable(lists)), list(map(len, lists))), weights), labels, sets.form)

    def _adopt(self, model: _core.Model, labels: dict[str, Any], form: _sets.Form | None) -> Classifier:
        self._model = model
        self._labels = _labels.as_array([labels.get(name, name) for name in model.labels])
        self._order = _labels.sorting_order(self._labels)
        self._commonest = self._order[np.argsort(-np.array(model.class_sizes)[self._order], kind="stable")]
        self.classes_ = self._labels[self._order]
        self._form = form and _sets.form_for(self.classes_, form)
        if self._form and self._form.kind != "lists":
            self.classes_ = np.arange(self._form.columns)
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
