"""What the workbench takes on. docs/workbench.md states each."""

MAX_BODY_BYTES = 100_000
MAX_DESKS = 20  # tabs whose work is kept
MAX_UNDO = 100
MAX_ANSWERS = 3  # tabs whose games are played at once
MAX_WAITING_STUDIES = 5  # the one under way included
MAX_LOG_LINES = 20_000  # read from one file
MAX_FOLDER_DEPTH = 5
MAX_FOLDERS = 3_000  # looked through for scenarios, logs and results
