"""The classes that rows are sorted into, with their names and their tree."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from dyad import _core, _labels
from dyad._rows import is_missing
from dyad._settings import as_settings


class ClassInfo(NamedTuple):
    """`code` is the label of its rows, and `parent` the code of the class above it."""

    code: Any
    name: str
    description: str | None = None
    parent: Any = None
    synonyms: Sequence[str] = ()


@dataclass
class Taxonomy:
    """Answers are the leaves and the codes that have a coded row; with `any_level`, every code."""

    classes: Sequence[ClassInfo]
    any_level: bool = False

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, any_level: bool = False, **options: Any) -> Taxonomy:
        """The options are the program's for a taxonomy, such as code_column="NAICS" or parents_from_prefixes=True."""
        return cls([ClassInfo(*row) for row in _core.read_taxonomy(os.fspath(path), as_settings(options))], any_level)

    def labels(self) -> dict[str, Any]:
        """Each code, by the name that the library knows it by."""
        return {_labels.name_of(each[0]): each[0] for each in self.classes}


def _cell(value: object) -> str:
    return "" if is_missing(value) else _labels.name_of(value)


def table_of(taxonomy: Taxonomy | None) -> _core.Taxonomy:
    """Empty for None."""
    if taxonomy is None:
        return _core.taxonomy_of([], False)
    rows = []
    for code, name, description, parent, synonyms in (ClassInfo(*each) for each in taxonomy.classes):
        others = [synonyms] if isinstance(synonyms, str) else list(synonyms)
        rows.append((_cell(code), _cell(name), _cell(description), _cell(parent), others))
    return _core.taxonomy_of(rows, taxonomy.any_level)
