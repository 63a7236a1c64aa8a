"""Reading files as people save them, and writing files safely. Nothing here knows the game."""
