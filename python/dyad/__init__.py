"""Dyad sorts text into very many classes."""

from dyad._answers import Answer, Explanation, Guess, NearRow
from dyad._classifier import Classifier
from dyad._embedding import embed
from dyad._taxonomy import ClassInfo, Taxonomy

load = Classifier.load

__all__ = ["Answer", "ClassInfo", "Classifier", "Explanation", "Guess", "NearRow", "Taxonomy", "embed", "load"]
