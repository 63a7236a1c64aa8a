"""`balance.Game`: one game that Python plays move by move."""
