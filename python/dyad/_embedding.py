"""An encoder's vectors, for use elsewhere."""

import os
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dyad import _core
from dyad._rows import as_texts
from dyad._settings import as_settings


def embed(texts: Any, encoder: str | os.PathLike[str], *, threads: int = 0, **options: Any) -> NDArray[np.float32]:
    """One vector a text, as `dyad embed` writes them. `options` are such as encoder_bits=32."""
    checked = as_texts(list(texts) if hasattr(texts, "__next__") else texts)
    if checked is None:
        raise ValueError("an encoder reads text, and these rows are numbers")
    return _core.embed(checked, as_settings({"encoder": os.fspath(encoder), **options}), max(threads, 0))
