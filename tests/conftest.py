import gc
import os
import signal

# The kernel checks no bounds, so the whole suite, subprocesses too, runs with numba's checks on.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
# A shell's background jobs ignore Ctrl-C, and so would every command that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
gc.set_threshold(100_000)  # as the command does. Collecting would be a twentieth of the suite's time
