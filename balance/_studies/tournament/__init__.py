"""`tournament`: every line-up of some bots, in every seating order."""
