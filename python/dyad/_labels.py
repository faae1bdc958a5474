"""A model's labels are strings. This keeps what they were in Python."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import column_or_1d

from dyad._rows import is_missing


def _objects(values: Iterable[Any]) -> NDArray[Any]:
    return np.fromiter(values, dtype=object)


def name_of(label: object) -> str:
    """Equal numbers have one name, whatever their type."""
    if isinstance(label, float | np.floating) and float(label).is_integer():
        return str(int(label))
    return str(label)


def _in_own_type(y: Any) -> Any:
    """scikit-learn turns pandas' Int64 and boolean into floats, which merges large codes."""
    if hasattr(y, "iloc") and y.ndim == 2 and y.shape[1] == 1:
        y = y.iloc[:, 0]
    is_nullable = hasattr(getattr(y, "dtype", None), "na_value") and y.ndim == 1
    return y.tolist() if is_nullable else y


def name_labels(y: Any, known: dict[str, Any]) -> tuple[list[str], dict[str, Any]]:
    """Each row's name, and the label of every name, `known` included."""
    if y is None:
        raise ValueError("Classifier requires y to be passed, but the target y is None")
    y = _in_own_type(y)
    is_plain_list = isinstance(y, list | tuple) and not any(isinstance(label, list | np.ndarray) for label in y[:1])
    labels = list(y if is_plain_list else column_or_1d(y, warn=True))
    names: dict[Any, str] = {}
    known = dict(known)
    for label in dict.fromkeys(labels):
        if is_missing(label) or (isinstance(label, float | np.floating) and np.isinf(label)):
            raise ValueError(f"y contains {label}; drop the rows that have no label (NaN or infinity)")
        name = names[label] = name_of(label)
        known.setdefault(name, label)
    if len(set(names.values())) < len(names):
        raise ValueError("two different labels are written alike, as 1 and '1' are; give them one type")
    return [names[label] for label in labels], known


def as_array(labels: list[Any]) -> NDArray[Any]:
    """Of NumPy's own type where all the labels have one, and of objects otherwise."""
    for kind in (str, bool | np.bool_, int | np.integer, int | float | np.number, np.datetime64):
        if all(isinstance(label, kind) and type(label).__module__ in ("builtins", "numpy") for label in labels):
            return np.array(labels)
    return _objects(labels)


def as_list(labels: NDArray[Any]) -> list[Any]:
    """Of Python's own types, but for dates finer than a microsecond, which would turn into integers."""
    values: list[Any] = labels.tolist()
    return list(labels) if labels.dtype.kind == "M" and isinstance(values[0], int) else values


def sorting_order(labels: NDArray[Any]) -> NDArray[np.intp]:
    try:
        return np.argsort(labels, kind="stable")
    except TypeError:
        return np.arange(len(labels))


def restore(names: list[str], dtype: str) -> list[Any]:
    """The labels of a model file: numbers, truth values and dates if it says so, and strings otherwise."""
    kind = np.dtype(dtype).kind
    if kind == "b" and set(names) <= {"True", "False"}:
        return [name == "True" for name in names]
    try:
        return list(np.array(names).astype(dtype)) if kind in "iufM" else names
    except (ValueError, OverflowError):
        # `dyad update` has added classes of another kind.
        return names
