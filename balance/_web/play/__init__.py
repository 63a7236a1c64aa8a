"""A game at the screen."""
