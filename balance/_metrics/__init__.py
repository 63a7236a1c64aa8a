"""Counters turned into named estimates with intervals. catalogue.py declares every metric, once."""
