"""Everything that decides a move. A bot returns one, and only the kernel changes the state."""
