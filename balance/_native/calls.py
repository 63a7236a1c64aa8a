"""A call from one entry point to another, which is compiled apart and found only at run time."""

from balance._native.struct import Struct


def call_at(address: int, first: Struct | int, second: Struct | int, third: Struct | int, fourth: Struct | int) -> int:
    """Call an entry point that takes four structs and returns an int. A struct may be given by its address."""
    raise NotImplementedError
