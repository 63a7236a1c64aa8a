"""`train`: fit a bot to the rules, and confirm on fresh games what it gained."""
