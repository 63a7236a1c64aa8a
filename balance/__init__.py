"""A rules-balancing toolkit for the board game Elasund."""
