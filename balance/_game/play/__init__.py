"""Whole games, compiled: the loop that joins the kernel to the bots, what it counts, and the look-ahead bot."""
