"""`check`: judge scenarios against their targets and a baseline, for a CI job."""
