"""What a classifier says of a row."""

from typing import Any, Literal, NamedTuple

from dyad import _core


class Guess(NamedTuple):
    label: Any
    score: float
    name: str


class Answer(NamedTuple):
    """`label` is None unless the status is "ok" or "coarse". `score` is the label's, or else the best guess's."""

    label: Any
    score: float
    status: Literal["ok", "doubtful", "no_known_term", "coarse"]
    guesses: list[Guess]
    name: str


class Explanation(NamedTuple):
    label: Any
    score: float
    words: list[tuple[str, float]]


class NearRow(NamedTuple):
    """`text` is the beginning of the training row's, or empty if it had none. With sets, `label` is a list."""

    label: Any
    cosine: float
    text: str


def with_labels(answer: _core.Answer, labels: dict[str, Any]) -> Answer:
    """The library's answer, with the labels as they were in Python."""
    guesses = [Guess(labels[guess.label], guess.score, guess.name) for guess in answer.guesses]
    # An ancestor need not be one of the model's classes.
    label = labels.get(answer.label, answer.label or None)
    return Answer(label, answer.score, answer.status, guesses, answer.name)
