"""Decisions, compiled. A bot returns a move; only the kernel changes the state.

Worths are ints, in sixteenths of a gold. No bot reads what S4 hides.
"""
