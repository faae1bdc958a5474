"""What every adapter needs. Only what runs inside Job.timed counts, so converting a file costs a peer nothing."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, compress
from pathlib import Path
from typing import Any


@dataclass
class Job:
    rows: Path
    model: str
    scratch: Path
    threads: int
    options: dict[str, str]
    seconds: dict[str, float] = field(default_factory=dict)
    has_terms: list[bool] = field(default_factory=list)

    @property
    def top_k(self) -> int:
        return int(self.options["top_k"])

    @contextmanager
    def timed(self, phase: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[f"{phase}_seconds"] = time.perf_counter() - start

    def vectors(self) -> Iterator[tuple[str, str]]:
        """The labels and features of each row that has a term. Some peers drop the others without a word."""
        self.has_terms.clear()
        with self.rows.open() as lines:
            for line in lines:
                label, _, features = line.rstrip().partition(" ")
                self.has_terms.append(bool(features))
                if features:
                    yield label, features

    def write(self, name: str, lines: Iterable[str]) -> str:
        with (self.scratch / name).open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return str(self.scratch / name)

    def as_repository_file(self) -> str:
        """LIBSVM under the header of the Extreme Classification Repository."""
        header = f"{sum(1 for _ in self.vectors())} {int(self.options['features']) + 1} {self.options['classes']}"
        return self.write("rows", chain([header], map(" ".join, self.vectors())))

    def as_npz(self) -> tuple[str, list[tuple[float, ...]]]:
        """The file of a SciPy matrix of the rows that have a term, and the labels of each."""
        import numpy as np
        from scipy.sparse import save_npz
        from sklearn.datasets import load_svmlight_file

        columns = int(self.options["features"])
        rows, labels = load_svmlight_file(
            self.rows, n_features=columns, dtype=np.float32, multilabel=True, zero_based=False
        )
        kept = rows.getnnz(axis=1) > 0
        self.has_terms = kept.tolist()
        save_npz(self.scratch / "rows.npz", rows[kept], compressed=False)
        return str(self.scratch / "rows.npz"), list(compress(labels, self.has_terms))

    def answer(self, rankings: list[Any]) -> None:
        """Takes one ranking for each row that has a term, and gives the others an empty line."""
        if len(rankings) != sum(self.has_terms):
            raise SystemExit(f"it gave {len(rankings)} answers for {sum(self.has_terms)} rows")
        pending = iter(rankings)
        with self.timed("write"), open(self.options["answers"], "w", encoding="utf-8") as file:
            file.writelines("\t".join(map(str, next(pending) if has else ())) + "\n" for has in self.has_terms)
