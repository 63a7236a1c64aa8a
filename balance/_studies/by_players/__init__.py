"""`run` or `compare` at several player counts, in one report."""
