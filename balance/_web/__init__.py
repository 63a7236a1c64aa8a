"""The workbench: a local page over the same functions as the command line. docs/workbench.md is its manual."""
