"""The command line: thin commands over the Python functions. Each imports its work late, to keep --help quick."""
