"""`run`: the games of one scenario, measured."""
