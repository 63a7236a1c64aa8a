"""The runs of several scenarios, side by side."""
