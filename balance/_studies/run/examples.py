"""Which of a run's games are its examples."""

from typing import Any

import numpy as np

from balance._game.play.chunk import UNFINISHED
from balance._metrics.measure import Measured
from balance._studies.viewing import fingerprint


def pick_examples(measured: Measured) -> dict[str, Any]:
    """One entry for each different game, with every label that it earns."""
    totals, lengths = measured.tally.totals, np.flatnonzero(measured.lengths)
    firsts = {}  # as in Totals: 1 + the game's index, or 0
    if lengths.size:
        turns = {"typical": int(measured.estimate("turns.p50").value), "shortest": lengths[0], "longest": lengths[-1]}
        firsts = {label: totals.first_of_length[length] for label, length in turns.items()}
        if deficit := np.flatnonzero(totals.first_of_comeback)[-1]:
            firsts[f"biggest comeback (from {deficit} behind)"] = totals.first_of_comeback[deficit]
    firsts["stall"] = totals.first_of_length[UNFINISHED]
    labels: dict[int, list[str]] = {}
    for label, first in firsts.items():
        if first:
            labels.setdefault(int(first) - 1, []).append(label)
    games = [{"game": index, "label": ", ".join(names).capitalize()} for index, names in labels.items()]
    return {"played_by": fingerprint(measured.job), "games": games}
