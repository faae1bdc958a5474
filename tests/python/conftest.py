import random

import pytest


def topic_rows(classes, rows_per_class, seed, noise=0.2):
    draw = random.Random(seed)
    labels = [row % classes for row in range(classes * rows_per_class)]

    def word(label):
        return f"t{draw.randrange(classes) if draw.random() < noise else label}w{draw.randrange(5)}"

    return [" ".join(word(label) for _ in range(6)) for label in labels], labels


@pytest.fixture
def rows():
    return topic_rows(12, 15, 1)


@pytest.fixture
def many_rows():
    return topic_rows(500, 40, 1, 0.6)
