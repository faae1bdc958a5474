"""Applies `sample_weight`, which says how often each row was given."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from dyad._rows import Rows, Terms


class Weighted(NamedTuple):
    """`names` has a label's, or a list of them, for each row. `weights` is empty if every row counts once."""

    rows: Rows
    names: list[Any]
    weights: list[float]


def _select_terms(rows: Terms, chosen: list[int]) -> Terms:
    if isinstance(rows, list):
        return [rows[row] for row in chosen]
    offsets, columns, values = rows
    shape = (len(offsets) - 1, int(columns.max(initial=0)) + 1)
    matrix = sparse.csr_matrix((values, columns.astype(np.int64), offsets.astype(np.int64)), shape=shape)[chosen]
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data


def _select(rows: Rows, chosen: list[int]) -> Rows:
    return Rows(_select_terms(rows.terms, chosen), rows.vectors[chosen] if rows.vectors.size else rows.vectors)


def weighted(rows: Rows, names: list[Any], sample_weight: Any, method: str) -> Weighted:
    """Rows of weight 0 are dropped. Only `dyad` keeps a count for each text; another method gets the rows repeated."""
    if sample_weight is None:
        return Weighted(rows, names, [])
    weights = np.asarray(sample_weight, dtype=np.float64)
    size = rows.size
    if weights.shape != (size,) or len(names) != size:
        raise ValueError(f"{size} rows need as many labels and weights, not {len(names)} and shape {weights.shape}")
    if not np.all((weights >= 0) & (weights <= np.finfo(np.float32).max)):
        raise ValueError("every sample weight must be finite as a 32-bit float, and none negative")
    if size > 0 and not weights.any():
        raise ValueError("every sample weight is zero")
    if method == "dyad":
        chosen = np.flatnonzero(weights).tolist()
        return Weighted(_select(rows, chosen), [names[row] for row in chosen], weights[chosen].tolist())
    if np.any(weights % 1):
        raise ValueError(f"method '{method}' takes only whole sample weights, as numbers of repeats")
    chosen = np.repeat(np.arange(size), weights.astype(np.int64)).tolist()
    return Weighted(_select(rows, chosen), [names[row] for row in chosen], [])
