"""Holds each real encoder to sentence-transformers. `make test-encoders` runs this, and downloads the models."""

import random
import subprocess
import unicodedata

import numpy as np
import pytest
from sentence_transformers import SentenceTransformer

PREFIXES = {
    "sentence-transformers/all-MiniLM-L6-v2": "",
    "sentence-transformers/all-MiniLM-L12-v2": "",
    "intfloat/e5-small-v2": "query: ",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": "",
}

PLAIN = [
    "a",
    "?",
    "Senior software engineer (C++/Python), 2nd shift",
    "I was charged twice for the same card payment, can you refund it?",
    "Nondisplaced fracture of the medial condyle of the left femur, subsequent encounter",
    "Escherichia coli O157:H7 str. EDL933",
    "a small songbird of open country that nests on the ground",
    "Kfz-Mechatronikerin für Nutzfahrzeuge",
    "ingénieur en génie civil",
    "12 345,67 € + 19% VAT",
    "The secretary shall report on each grant, its purpose and its cost, within 90 days. " * 60,
]

AWKWARD = [
    "İSTANBUL ıi ẞ ǅ ΟΔΟΣ Σίσυφος ﬁ ﬃ ½ ² Ⅻ ™ ㍿ ℃",
    "Tiếng Việt có dấu; 한국어 텍스트; がぎぐ ｶﾞｷﾞｸﾞ ﾊﾟﾝ Ｆｕｌｌ１２３",
    unicodedata.normalize("NFD", "Tiếng Việt có dấu; 한국어 텍스트; がぎぐ; Ångström"),
    "北京大学的学生𠀀𪜀, 東京タワー。ภาษาไทย हिन्दी क्षत्रिय",
    "مَرْحَبًا ﷺ שָׁלוֹם می\u200cخواهم",
    "👩‍👩‍👧 🇩🇪 👍🏽 ❤️ 🫠🫠 1️⃣",
    "no\u00a0break\u2003em\u3000wide\u200bzero\u00adsoft\u2028line\ufeffmark\u202eleft\ufffdlost",
    "bell\x07escape\x1bnext\x85delete\x7f",
    "[CLS] and [SEP]x[MASK] <s> a</s>b <mask> [unused1] [sep] <unk><unk> ☃<unk>",
    "▁under ▁▁two a▁b ## ##ing",
    "x" * 100 + " " + "y" * 101,
    "Z\u0351\u036b\u0343a\u0334\u0321lgo \u0301alone Ａ\u0301",
    "“quotes” ‘single’ – dash — … ¿qué? «so» a_b a@b.c $5 ^~`|",
]


def every_letter():
    """Each assigned letter of the first two planes between two others, and then random mixtures."""
    letters = [chr(code) for code in range(0x20, 0x20000) if unicodedata.category(chr(code)) not in ("Cs", "Co", "Cn")]
    texts = [" ".join(f"a{letter}b" for letter in letters[at : at + 4]) for at in range(0, len(letters), 4)]
    draw = random.Random(1)
    pool = "".join(AWKWARD)
    return texts + ["a" + "".join(draw.choices(pool, k=12)) + "b" for _ in range(3000)]


@pytest.fixture(scope="module", params=PREFIXES)
def pair(request):
    return request.param, SentenceTransformer(request.param, device="cpu")


def embed(name, texts, *flags):
    command = ["dyad", "embed", "--encoder", name, "--format", "lines", *flags]
    return subprocess.run(command, input="\n".join(texts).encode() + b"\n", stdout=subprocess.PIPE, check=True).stdout


def test_the_tokens_are_the_same(pair):
    name, model = pair
    texts = PLAIN + AWKWARD + every_letter()
    ours = [[int(token) for token in line.split()] for line in embed(name, texts, "--tokens").splitlines()]
    theirs = model.tokenizer(
        [PREFIXES[name] + text for text in texts], truncation=True, max_length=model.max_seq_length
    )
    differing = [text for text, one, other in zip(texts, ours, theirs["input_ids"], strict=True) if one != other]
    assert ascii(differing) == "[]"


@pytest.mark.parametrize(("bits", "least_cosine"), [("32", 0.999), ("8", 0.99)])
def test_the_vectors_are_the_same(pair, tmp_path, bits, least_cosine):
    name, model = pair
    texts = PLAIN + AWKWARD
    embed(name, texts, "--encoder-bits", bits, "-o", tmp_path / "vectors.npy")
    ours = np.load(tmp_path / "vectors.npy")
    theirs = model.encode([PREFIXES[name] + text for text in texts])
    lengths = np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1)
    cosines = (ours * theirs).sum(axis=1) / lengths[0] / lengths[1]
    print(f"{name}, {bits} bits: cosine {cosines.min():.5f} at least, {cosines.mean():.5f} on average")
    assert cosines.min() >= least_cosine
    np.testing.assert_allclose(*lengths, rtol=0.05)


def test_a_vector_is_the_same_after_more_tokens_than_a_thread_keeps(pair, tmp_path):
    name, model = pair
    words = sorted(word for word in model.tokenizer.get_vocab() if word.isascii() and word.isalpha())[:9000]
    texts = [" ".join(words[first : first + 30]) for first in range(0, len(words), 30)]
    embed(name, texts, "--threads", "1", "-o", tmp_path / "all.npy")
    embed(name, texts[::-7], "-o", tmp_path / "some.npy")
    np.testing.assert_array_equal(np.load(tmp_path / "all.npy")[::-7], np.load(tmp_path / "some.npy"))
