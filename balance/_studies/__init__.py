"""The public commands. Each plays games through a session, and returns a Result."""
