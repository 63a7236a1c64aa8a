"""How numba turns compiled code, and each operation that `_native` declares, into machine code."""
