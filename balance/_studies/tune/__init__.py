"""`tune`: the smallest rule change that meets targets."""
