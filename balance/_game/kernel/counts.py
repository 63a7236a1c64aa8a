"""The counters that games add to. All are integers, so totals are exact in any order."""

import numpy as np

from balance._game.kernel.labels import (
    ACTION_ITEM,
    CUBE_SOURCES,
    FATES,
    FLOWS,
    ITEMS,
    ROUND_FIGURES,
    SIDES,
    TRACKED_ROUNDS,
)
from balance._game.kernel.rules import MAX_SQUARES
from balance._limits import MAX_KINDS, MAX_PLAYERS, MAX_POWERS, MAX_PRIORITIES, MAX_TOKENS
from balance._native.struct import Counters, Table, field

(
    WALL_ITEM,
    CHURCH_ITEM,
    OVERBUILD_ITEM,
    ANY_ROW_ITEM,
    MOVE_ITEM,
    UPGRADE_ITEM,
    EXTRA_ITEM,
    BONUS_GOLD_ITEM,
    TAKE_GOLD_ITEM,
) = range(ACTION_ITEM, ITEMS)

(
    FOR_START,
    FOR_PRODUCTION,
    FOR_TAKE_GOLD,
    FOR_BONUS_GOLD,
    FOR_COMPENSATION,
    FOR_LOOT,
    FOR_BUILDINGS,
    FOR_WALLS,
    FOR_CHURCH,
    FOR_PERMITS,
    FOR_UPGRADE,
    FOR_PIRATES,
    FOR_SHORTAGE,
    FOR_OVERBUILD,
    FOR_ANY_ROW,
    FOR_MOVE,
    FOR_EXTRA,
    FOR_POWERS,
    FOR_HAND_LIMIT,
) = range(len(FLOWS))

BUILT_ON, TAKEN, MOVED, UPGRADED, LOST_TO_CHURCH, STRANDED = range(len(FATES))

FROM_BUILDINGS, FROM_TRADE, FROM_WALLS, FROM_CHURCH = range(len(CUBE_SOURCES))

WINNER, OTHERS = range(len(SIDES))

HELD_GOLD, HELD_INFLUENCE, GOLD_INCOME, INFLUENCE_INCOME, HELD_CUBES = range(len(ROUND_FIGURES))


class Events(Counters):
    """How often each rule fired, where no other counter tells."""

    repeat: int = field(np.int64)
    production: int = field(np.int64)
    gold_shortage: int = field(np.int64)
    influence_shortage: int = field(np.int64)
    reshuffle: int = field(np.int64)
    pirates: int = field(np.int64)
    shared_site: int = field(np.int64)
    compensation: int = field(np.int64)
    smaller_removed: int = field(np.int64)
    resettled: int = field(np.int64)
    hut_lost: int = field(np.int64)
    trade_cube_won: int = field(np.int64)
    trade_cube_lost: int = field(np.int64)
    east_wall: int = field(np.int64)
    tower: int = field(np.int64)
    church_founded: int = field(np.int64)
    church_removal: int = field(np.int64)
    full_row: int = field(np.int64)
    short_payout: int = field(np.int64)
    over_limit: int = field(np.int64)
    round_played_out: int = field(np.int64)
    church_ending: int = field(np.int64)
    tie_broken: int = field(np.int64)


class Counts(Counters):
    games: int = field(np.int64)
    finished: int = field(np.int64)
    turns: int = field(np.int64)  # of all games
    finished_turns: int = field(np.int64)
    seat_wins: Table = field(np.int64, MAX_PLAYERS)
    role_wins: Table = field(np.int64, MAX_PLAYERS)
    colour_wins: Table = field(np.int64, MAX_PLAYERS)
    colour_places: Table = field(np.int64, MAX_PLAYERS)  # in finished games

    gold_in: Table = field(np.int64, len(FLOWS))
    gold_out: Table = field(np.int64, len(FLOWS))
    gold_final: int = field(np.int64)
    influence_in: Table = field(np.int64, len(FLOWS))
    influence_out: Table = field(np.int64, len(FLOWS))
    influence_final: int = field(np.int64)
    dry_games: int = field(np.int64)  # games with a shortage (R3)

    events: Events = field(Events)
    uses: Table = field(np.int64, MAX_PLAYERS, ITEMS)  # [role, item]
    priority_games: Table = field(np.int64, MAX_PLAYERS, MAX_PRIORITIES)  # by role: games in which it ever applied
    placing_turns: int = field(np.int64)  # turns that reached step 3
    idle_turns: int = field(np.int64)  # and had nothing to build or place

    token_offered: Table = field(np.int64, MAX_TOKENS)  # in hand and affordable at step 3
    token_picked: Table = field(np.int64, MAX_TOKENS)
    token_fates: Table = field(np.int64, MAX_TOKENS, len(FATES))
    token_wait: Table = field(np.int64, MAX_TOKENS)  # turns on the board: each end's turn less each start's
    token_paid: Table = field(np.int64, MAX_TOKENS)
    token_compensation: Table = field(np.int64, MAX_TOKENS)

    kind_offered: Table = field(np.int64, MAX_KINDS)  # turns in which it could be built
    kind_picked: Table = field(np.int64, MAX_KINDS)
    built_turn: Table = field(np.int64, ITEMS)  # summed over builds
    kind_life: Table = field(np.int64, MAX_KINDS)  # turns standing, summed like token_wait
    kind_removed: Table = field(np.int64, MAX_KINDS)
    kind_paid: Table = field(np.int64, MAX_KINDS)  # cards produced, shortages aside

    power_turns: Table = field(np.int64, MAX_POWERS)  # own turns in which it was held, once step 1 was settled
    power_gains: Table = field(np.int64, MAX_POWERS)  # all copies together count once

    # Finished games only, down to `rounds`.
    cubes: Table = field(np.int64, len(SIDES), len(CUBE_SOURCES))
    lead_changes: int = field(np.int64)
    margin: int = field(np.int64)
    comeback: int = field(np.int64)  # the winner's largest deficit
    halfway_led: int = field(np.int64)  # games with a sole leader after half of their rounds
    halfway_won: int = field(np.int64)
    round_games: Table = field(np.int64, TRACKED_ROUNDS)  # games that went on after the round
    round_led: Table = field(np.int64, TRACKED_ROUNDS)
    round_won: Table = field(np.int64, TRACKED_ROUNDS)
    rounds: Table = field(np.int64, TRACKED_ROUNDS, len(SIDES), len(ROUND_FIGURES))
    bank_games: Table = field(np.int64, TRACKED_ROUNDS)  # like round_games, with the unfinished ones
    bank_gold: Table = field(np.int64, TRACKED_ROUNDS)
    bank_influence: Table = field(np.int64, TRACKED_ROUNDS)

    square_permits: Table = field(np.int64, MAX_SQUARES)
    square_built: Table = field(np.int64, MAX_SQUARES)
    square_removed: Table = field(np.int64, MAX_SQUARES)
