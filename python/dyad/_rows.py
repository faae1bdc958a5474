"""Turns what users hold into what the library reads."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.validation import check_array, validate_data

Terms = list[str] | tuple[NDArray[Any], NDArray[Any], NDArray[Any]]


class Rows(NamedTuple):
    """`vectors` has no columns if none were given."""

    terms: Terms
    vectors: NDArray[np.float32]

    @property
    def size(self) -> int:
        return len(self.terms) if isinstance(self.terms, list) else len(self.terms[0]) - 1


def is_missing(value: object) -> bool:
    """None, NaN, NaT or pandas' NA."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def as_texts(X: Any) -> list[str] | None:
    if isinstance(X, str | bytes):
        raise ValueError("expected a list of texts, not one text")
    if sparse.issparse(X) or getattr(getattr(X, "dtype", None), "kind", "O") not in "OSUT":
        return None
    if hasattr(X, "iloc") and X.ndim == 2:
        return _joined_columns(X)
    if getattr(X, "ndim", 1) == 2 and X.shape[1] == 1:
        X = np.asarray(X)[:, 0]
    if getattr(X, "ndim", 1) != 1 or not hasattr(X, "__len__") or isinstance(X, dict | set):
        return None
    items = X.tolist() if hasattr(X, "tolist") else list(X)
    if not any(isinstance(item, str | bytes) for item in items) and any(map(_is_value, items)):
        return None
    return [item if type(item) is str and item.isascii() else _text_of(item, row) for row, item in enumerate(items)]


def _joined_columns(frame: Any) -> list[str] | None:
    """A frame of text columns is read as `--text-column a,b` reads a table."""
    columns = [as_texts(frame.iloc[:, place]) for place in range(frame.shape[1])]
    if not any(column and any(column) for column in columns) and any(column is None for column in columns):
        return None
    texts = []
    for place, column in enumerate(columns):
        if column is None and frame.iloc[:, place].notna().any():
            raise ValueError(f"X mixes text with the numbers in column {frame.columns[place]!r}; pass one kind")
        texts.append(column or [""] * len(frame))
    return ["\n".join(cells).strip() for cells in zip(*texts, strict=True)]


def _is_value(item: object) -> bool:
    return hasattr(item, "__len__") or not is_missing(item)


def _text_of(item: object, row: int) -> str:
    try:
        return (item if isinstance(item, bytes) else str(item).encode()).decode() if _is_value(item) else ""
    except UnicodeError as error:
        raise ValueError(f"row {row} is not valid Unicode: {error}") from None


def _as_terms(estimator: Any, X: Any, reset: bool) -> Terms:
    """Texts stay texts, with a missing one empty. Anything else is checked as scikit-learn does, and becomes CSR."""
    if hasattr(X, "__next__"):
        X = list(X)
    texts = as_texts(X)
    if texts is not None:
        return texts
    matrix = sparse.csr_matrix(validate_data(estimator, X, reset=reset, accept_sparse="csr", dtype=np.float32))
    if matrix.shape[1] >= 2**32 - 1:
        raise ValueError("a matrix must have fewer than 2**32 - 1 columns")
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), np.ascontiguousarray(matrix.data)


def as_rows(estimator: Any, X: Any, vectors: Any, reset: bool) -> Rows:
    """With vectors, X may be None."""
    if vectors is None:
        return Rows(_as_terms(estimator, X, reset), np.empty((0, 0), dtype=np.float32))
    matrix = check_array(vectors, dtype=np.float32, order="C", ensure_min_samples=0, input_name="vectors")
    rows = Rows([""] * len(matrix) if X is None else _as_terms(estimator, X, reset), matrix)
    if rows.size != len(matrix):
        raise ValueError(f"{rows.size} rows need as many vectors, not {len(matrix)}")
    return rows
