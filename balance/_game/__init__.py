"""Elasund: its scenarios, rules, bots and logs. Nothing here knows of studies, threads or reports."""
