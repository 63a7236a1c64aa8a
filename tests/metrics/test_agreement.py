import math

import numpy as np
import pytest

from balance._metrics.agreement import Scale, opinion
from balance._metrics.intervals import Estimate


def about(value, reach):
    return Estimate(value, value - reach, value + reach)


def said(fast, networks, reach=0.4, scale=Scale(1)):  # noqa: B008
    return opinion(
        about(fast, 0.1), about(np.mean(networks), reach / 2), [about(one, reach) for one in networks], scale
    )


@pytest.mark.parametrize(
    ("fast", "networks", "expected"),
    [
        (24, (3, 4, 5, 7), "disputed"),  # the same direction, and a fifth of the size
        (24, (17, 20, 30, 35), "confirmed"),
        (-24, (-17, -20, -30, -35), "confirmed"),
        (24, (-24, -24, -24, -24), "disputed"),
        (24, (3, 4, 5, 22), "open"),
        (24, (10, 12, 40, 34), "open"),  # right on average, but they disagree among themselves
        (0.2, (-0.5, 0, 0.5, 1), "confirmed"),  # no difference
        (0.2, (4, 5, 5, 6), "disputed"),
        (24, (24, 24, 24, math.nan), "open"),
    ],
)
def test_direction_and_size_must_both_agree(fast, networks, expected):
    assert said(fast, networks).agreement == expected


def test_too_few_games_neither_confirm_nor_dispute():
    assert said(6, (6, 6, 6, 6), reach=20).agreement == said(6, (1, 1, 1, 1), reach=20).agreement == "open"


def test_a_win_rate_is_measured_from_the_fair_share_and_a_share_from_both_ends():
    def agreement(fast, theirs, scale):
        return opinion(about(fast, 0.002), about(theirs, 0.002), [about(theirs, 0.004)] * 4, scale).agreement

    assert agreement(0.30, 0.25, Scale(0.01, centre=0.25)) == "disputed"
    assert agreement(0.30, 0.29, Scale(0.01, centre=0.25)) == "confirmed"
    assert agreement(0.80, 0.56, Scale(0.02, is_share=True)) == "open"


def test_it_gives_the_networks_ends_beside_the_interval():
    assert said(24, (3, 4, 5, 8))[:5] == (5, 4.8, 5.2, 3, 8)
