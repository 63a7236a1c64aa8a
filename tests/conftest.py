import os

# The kernel checks no bounds, so the whole suite, subprocesses too, runs with numba's checks on.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
