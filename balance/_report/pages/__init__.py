"""One module for each command, named after it, with `sections(result) -> list[Section]`."""
