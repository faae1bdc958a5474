"""Options in the form that the library reads."""

from collections.abc import Mapping

import numpy as np


def _as_setting(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool | np.bool_) else str(value)


def as_settings(options: Mapping[str, object]) -> dict[str, str]:
    """As `--set` takes them. None stands for the default."""
    return {name: _as_setting(value) for name, value in options.items() if value is not None}
