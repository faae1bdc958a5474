"""Dyad sorts text into very many classes."""

from dyad._answers import Answer, Explanation, Guess, NearRow
from dyad._classifier import Classifier

load = Classifier.load

__all__ = ["Answer", "Classifier", "Explanation", "Guess", "NearRow", "load"]
