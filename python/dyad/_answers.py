"""What a classifier says of a row."""

from typing import Any, Literal, NamedTuple

from dyad import _core


class Guess(NamedTuple):
    label: Any
    score: float
    name: str


class Answer(NamedTuple):
    """`label` is None unless the status is "ok". `score` is that of the best guess, whatever the status."""

    label: Any
    score: float
    status: Literal["ok", "doubtful", "no_known_term"]
    guesses: list[Guess]
    name: str


class Explanation(NamedTuple):
    label: Any
    score: float
    words: list[tuple[str, float]]


class NearRow(NamedTuple):
    """`text` is the beginning of the training row's, or empty if it had none."""

    label: Any
    cosine: float
    text: str


def with_labels(answer: _core.Answer, labels: dict[str, Any]) -> Answer:
    """The library's answer, with the labels as they were in Python."""
    guesses = [Guess(labels[guess.label], guess.score, guess.name) for guess in answer.guesses]
    return Answer(labels.get(answer.label), answer.score, answer.status, guesses, answer.name)
