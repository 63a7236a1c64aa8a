"""`price`: what each token, building and action is worth, found by banning one player from it."""
