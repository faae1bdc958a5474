import runpy
from pathlib import Path

choose_bits = runpy.run_path(str(Path(__file__).parents[2] / "experiments/peers/recall_tree_bits.py"))["choose_bits"]
WORDNET = {"features": 78_000, "classes": 12_582, "depth": 10}


def test_given_bits_are_kept_and_their_shortfall_is_told():
    bits, warning = choose_bits("24", **WORDNET, memory_bytes=0)
    assert bits == 24
    assert warning == "at 24 bits, 78,000 features share 1,024 slots; one each takes 31 bits and 32G"


def test_the_memory_limit_caps_the_bits():
    assert choose_bits("auto", **WORDNET, memory_bytes=4 << 30)[0] == 27
    assert choose_bits("auto", **WORDNET, memory_bytes=33 << 30) == (31, "")
    assert choose_bits("auto", **WORDNET, memory_bytes=1 << 20)[0] == 18


def test_small_data_takes_no_more_than_it_needs():
    assert choose_bits("auto", features=4096, classes=1009, depth=4, memory_bytes=64 << 30) == (23, "")
    assert choose_bits("auto", features=4096, classes=1010, depth=4, memory_bytes=64 << 30) == (24, "")
