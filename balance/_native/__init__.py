"""What the kernel needs from numba beyond plain `njit`: structs, bit masks, vectors and a safe compile cache.

Nothing here knows the game. docs/architecture.md says why each piece exists.
"""
