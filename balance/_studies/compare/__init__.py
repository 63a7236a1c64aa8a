"""`compare`: what a rule change does, measured on the same seeds."""
