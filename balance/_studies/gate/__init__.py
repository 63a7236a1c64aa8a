"""The parts of `balance check`: what is checked, the baseline file, the verdicts, and the files that CI reads."""
