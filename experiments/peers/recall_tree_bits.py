"""How many hash bits Vowpal Wabbit's recall tree needs, and how many fit."""

# A weight is a float, with three more for its adaptive and normalised rates.
WEIGHT_BYTES = 16
# Python, the examples and the tree.
OTHER_BYTES = 512 << 20
# Without a limit the result must still not depend on the machine.
USUAL_MEMORY = 4 << 30
FEWEST_BITS = 18
MOST_BITS = 32


def bits_for(count: int) -> int:
    return (count - 1).bit_length()


def choose_bits(wanted: str, features: int, classes: int, depth: int, memory_bytes: int) -> tuple[int, str]:
    """The bits to use, which `wanted` gives unless it is "auto", and a warning if features have to share weights."""
    # Each feature has a weight for every router and every class, rounded up to a power of two.
    model_bits = bits_for(2**depth - 1 + classes)
    needed = model_bits + bits_for(features)
    if wanted == "auto":
        fitting = (max((memory_bytes or USUAL_MEMORY) - OTHER_BYTES, 0) // WEIGHT_BYTES).bit_length() - 1
        # Spare bits keep the features of the tree's nodes apart from the data's.
        bits = max(min(needed + 1, fitting, MOST_BITS), FEWEST_BITS)
    else:
        bits = int(wanted)
    if bits >= needed:
        return bits, ""
    slots = 2 ** max(bits - model_bits, 0)
    return bits, (
        f"at {bits} bits, {features:,} features share {slots:,} slots; "
        f"one each takes {needed} bits and {WEIGHT_BYTES * 2**needed / 2**30:g}G"
    )
