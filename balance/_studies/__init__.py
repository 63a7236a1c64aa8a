"""The driver, and a package for each study: study.py, summary.py, findings.py and page.py."""
