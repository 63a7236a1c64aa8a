"""What compiled code is written with: structs, bit sets and vectors, and the cache that it is loaded from.

Nothing here knows the game. Only `lowering` imports numba, so code that is in the cache starts without it.
docs/architecture.md says why each piece exists.
"""
