"""Several labels a row: lists of labels, or an indicator matrix."""

import warnings
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from dyad._labels import name_labels, name_of


class Form(NamedTuple):
    """How sets were given, which is how they are answered. `columns` is the width of a matrix."""

    kind: Literal["lists", "dense", "sparse"] = "lists"
    columns: int = 0


class Sets(NamedTuple):
    lists: list[list[Any]]
    form: Form


def _of_matrix(y: Any) -> Sets:
    try:
        matrix = sparse.csr_matrix(y if sparse.issparse(y) else np.asarray(y, dtype=float), copy=True)
        matrix.sum_duplicates()
        is_indicator = bool(np.isin(matrix.data, (0, 1)).all())
    except (TypeError, ValueError):
        is_indicator = False
    if not is_indicator:
        raise ValueError("a y with several columns must hold only 0 and 1; or give a list of labels for each row")
    matrix.eliminate_zeros()
    lists = [columns.tolist() for columns in np.split(matrix.indices, matrix.indptr[1:])[:-1]]
    return Sets(lists, Form("sparse" if sparse.issparse(y) else "dense", matrix.shape[1]))


def _is_collection(item: object) -> bool:
    """A tuple or a frozenset can be a label."""
    return isinstance(item, list | set) or (isinstance(item, np.ndarray) and item.ndim > 0)


def _as_list(item: Any) -> list[Any]:
    if isinstance(item, set | frozenset):
        return sorted(item, key=name_of)
    return list(item) if _is_collection(item) or isinstance(item, tuple) else [item]


def sets_in(y: Any, *, are_expected: bool) -> Sets | None:
    """None if y has one label a row, which a single column also means unless sets are expected."""
    if sparse.issparse(y) or (getattr(y, "ndim", 1) == 2 and y.shape[1] > 1):
        return _of_matrix(y)
    if not are_expected and not (isinstance(y, list | tuple) or getattr(y, "dtype", None) == np.dtype(object)):
        return None
    items = list(np.asarray(y) if getattr(y, "ndim", 1) == 2 else y)
    if not are_expected and not any(map(_is_collection, items)):
        if len({len(item) for item in items if isinstance(item, tuple)}) > 1:
            warnings.warn("each tuple is one label; if it is a row's set of labels, make it a list", stacklevel=4)
        return None
    lengths = {len(item) if _is_collection(item) and not isinstance(item, set) else 0 for item in items}
    lists = [_as_list(item) for item in items]
    if lengths == {1} and not are_expected:
        return None
    is_square = len(lengths) == 1 and min(lengths) > 1
    if is_square and all(label in (0, 1) for label in chain.from_iterable(lists)):
        return _of_matrix(lists)
    return Sets(lists, Form())


def name_sets(lists: list[list[Any]], known: dict[str, Any]) -> tuple[list[list[str]], dict[str, Any]]:
    """As name_labels."""
    names, labels = name_labels(list(chain.from_iterable(lists)), known)
    pending = iter(names)
    return [list(islice(pending, len(row))) for row in lists], labels


def form_for(classes: NDArray[Any], form: Form) -> Form:
    """An update may bring more columns, or labels that are none. `classes` are sorted."""
    if form.kind == "lists" or classes.dtype.kind not in "iu" or classes[0] < 0:
        return Form()
    return Form(form.kind, max(form.columns, int(classes[-1]) + 1))


def in_form(lists: list[list[Any]], form: Form) -> Any:
    if form.kind == "lists":
        return lists
    columns = list(chain.from_iterable(lists))
    ends = np.cumsum([0, *map(len, lists)])
    matrix = sparse.csr_matrix((np.ones(len(columns), dtype=int), columns, ends), shape=(len(lists), form.columns))
    matrix.sort_indices()
    return matrix if form.kind == "sparse" else matrix.toarray()
