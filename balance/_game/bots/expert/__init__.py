"""The `expert` bot: it tries its moves in the kernel, and a network that it taught itself values what they lead to.

All that a player is judged by is a set of rows in one table of weights (lookups.py). A player's facts add their rows.
Each building that it could work towards, a project, sums five rows more, and the largest of each column counts. The
positive part of the total, times the output weights, is the player's score; their softmax is the chance to win.
"""
