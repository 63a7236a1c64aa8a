"""A slow, plain model of the rules: the second opinion that the kernel is compared with.

It imports nothing from `balance`, and reads a scenario as plain data. It stores only what lies on the table and
works out everything else afresh, so that it cannot share a bookkeeping mistake with the kernel.

A move is a tuple that starts with its name. Rows go by dice number, players by colour, and a card is "gold" or an
influence colour from 0 to 2. `pay` is the colour spent, or None if no influence is due.

    ("ship", row)                      ("discard", card)        ("loot", card)
    ("build", kind, row, col, pay)     ("wall", side)           ("church",)     ("lay_church", tile)
    ("resettle", kind, row, col)       ("permit", token, row, col, any_row, pay)                ("take_gold",)
    ("bonus_move", owner, token, row, col, pay)                 ("bonus_upgrade", token, row, col, pay)
    ("bonus_permit", token, row, col)  ("bonus_gold",)          ("end_turn",)            ("power", name)     ("trim",)
"""

from tests.model.options import legal_moves
from tests.model.play import play, roll
from tests.model.table import Table

__all__ = ["Table", "legal_moves", "play", "roll"]
