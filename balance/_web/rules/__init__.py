"""The rules in the editor: their changes, their form and their file."""
