"""Dyad sorts text into very many classes."""

from dyad._classifier import Classifier, Explanation

load = Classifier.load

__all__ = ["Classifier", "Explanation", "load"]
