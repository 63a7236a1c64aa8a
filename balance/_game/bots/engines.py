"""The ways in which a bot can decide."""
