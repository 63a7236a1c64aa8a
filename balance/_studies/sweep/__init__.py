"""`sweep`: metrics over a grid of rule values."""
