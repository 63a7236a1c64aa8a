"""Decisions, compiled. A bot returns a move; only the kernel changes the state.

Worths are ints, in sixteenths of a gold. No bot reads what S4 hides.

The scripted bot's numbers come in four layers, each renewed more often than the last: the guide (once for a scenario),
the policy (once for a script), the stance (for each stage of a game) and the mind (for each decision).
"""
