"""The rules of the game, compiled. The kernel knows nothing of bots, files or pandas.

Players are numbered by seat from 0, rows from 0 in the north, and square = row * columns + column. A site is the
north-west square of a place where a tile could lie.
"""
