from typing import Any, Literal

from numpy.typing import NDArray

# Texts, or the offsets (uint64), columns (uint32) and values (float32) of a CSR matrix.
_Terms = list[str] | tuple[NDArray[Any], NDArray[Any], NDArray[Any]]
# With their vectors (float32), of which there may be no columns.
_Rows = tuple[_Terms, NDArray[Any]]
# All the labels, and how many of them each row has, or None for one each.
_Labels = tuple[list[str], list[int] | None]
# Code, name, description, parent and synonyms.
_Class = tuple[str, str, str, str, list[str]]

class Guess:
    label: str
    name: str
    score: float

class Answer:
    label: str
    name: str
    score: float
    status: Literal["ok", "doubtful", "no_known_term", "coarse"]
    guesses: list[Guess]
    labels: list[Guess]

class Taxonomy:
    def name_of(self, code: str, /) -> str: ...

class Model:
    taxonomy: Taxonomy
    seed: int
    annotation: str
    method: str
    options: dict[str, bool | int | float | str]
    labels: list[str]
    class_sizes: list[int]
    why_uncalibrated: str
    takes_sets: bool
    def predict(self, rows: _Rows, top_k: int, threads: int, /) -> tuple[NDArray[Any], NDArray[Any]]: ...
    def answer(
        self,
        rows: _Rows,
        top_k: int,
        min_probability: float | None,
        precision: float | None,
        back_off: bool,
        labels: bool,
        threads: int,
        /,
    ) -> list[Answer]: ...
    def explain(
        self, rows: _Rows, top_k: int, words: int, threads: int, /
    ) -> list[list[tuple[int, float, list[tuple[str, float]]]]]: ...
    def nearest_rows(
        self, rows: _Rows, most: int, by_meaning: bool, threads: int, /
    ) -> list[list[tuple[list[int], float, str]]]: ...
    def calibrated(self, rows: _Rows, labels: _Labels, threads: int, /) -> Model: ...
    def updated(
        self,
        rows: _Rows,
        labels: _Labels,
        weights: list[float],
        taxonomy: Taxonomy,
        removed: list[str],
        threads: int,
        /,
    ) -> Model: ...
    def save(self, path: str, annotation: str, /) -> None: ...

def train(
    method: str,
    rows: _Rows,
    labels: _Labels,
    weights: list[float],
    taxonomy: Taxonomy,
    options: dict[str, str],
    seed: int,
    threads: int,
    /,
) -> Model: ...
def read_taxonomy(path: str, options: dict[str, str], /) -> list[_Class]: ...
def taxonomy_of(classes: list[_Class], any_level: bool, /) -> Taxonomy: ...
def load(path: str, encoder: str, /) -> Model: ...
def embed(texts: list[str], options: dict[str, str], threads: int, /) -> NDArray[Any]: ...
