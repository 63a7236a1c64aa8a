"""Studies that are started from a form, and the history of results."""
