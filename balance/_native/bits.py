"""Sets of up to 63 small numbers, held as the bits of an int. The function bodies only say what each one means."""


def lowest(bits: int) -> int:
    """The smallest member."""
    return (bits & -bits).bit_length() - 1


def highest(bits: int) -> int:
    """The largest member. There must be one."""
    return bits.bit_length() - 1


def size(bits: int) -> int:
    return bits.bit_count()


def has(bits: int, member: int) -> bool:
    return bool(bits >> member & 1)


def nth(bits: int, rank: int) -> int:
    """The member with `rank` smaller ones."""
    return [member for member in range(64) if bits >> member & 1][rank]
