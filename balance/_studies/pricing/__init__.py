"""The parts of `price`."""
