"""Everything that changes during a game."""

import numpy as np

from balance._game.kernel.rules import CARD_TYPES, MAP_SIZE, MAX_SQUARES, RESOURCES, SQUARE_MAP_SIZE, TERMS, TILE_ROWS
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, MAX_KINDS, MAX_PLAYERS, MAX_POWERS, MAX_TOKENS
from balance._native.lanes import LANES
from balance._native.squares import Squares
from balance._native.struct import Counters, Struct, Table, field, rare

# What happens next. `State.actor` decides, except where chance does: ROLLING, and LOOTING unless loot is chosen.
PHASES = (
    "rolling",
    "sailing",
    "halving",
    "discarding",
    "looting",
    "building",
    "laying",
    "resettling",
    "placing",
    "bonus",
    "trimming",  # a hand to its limit (H7)
    "paused",  # only if `State.stepwise`
    "over",
)
ROLLING, SAILING, HALVING, DISCARDING, LOOTING = range(5)
BUILDING, LAYING, RESETTLING, PLACING, BONUS, TRIMMING, PAUSED, OVER = range(5, len(PHASES))

# Random streams. Each is separate, so that a change of bot or cost leaves the dice alone.
DICE_STREAM, CARD_STREAM, LOOT_STREAM, SETUP_STREAM, BOT_STREAM = range(5)  # BOT_STREAM + seat
STREAMS = BOT_STREAM + MAX_PLAYERS


class Sites(Struct):
    """Sums over the squares under every site of every shape, kept up to date move by move. See sites.py."""

    # 16 * the values of a player's permits + their number. All seats come twice, so that the rivals are the next three.
    bids: Table = field(np.int16, 2 * MAX_PLAYERS, MAP_SIZE)
    obstacles: Table = field(np.int16, MAP_SIZE)  # equal buildings + 16 * covered squares + 256 * whatever forbids it
    stakes: Table = field(np.uint8, MAX_PLAYERS, MAP_SIZE)  # a player's buildings there, in quarters of a cube
    all_stakes: Table = field(np.uint8, MAP_SIZE)
    fees: Table = field(np.int16, MAX_PLAYERS, MAP_SIZE)  # compensation due to a player, if Rules.fees_differ


class Notes(Counters):
    """Kept only for the counters, which take them over when the game ends."""

    is_brief: int = field(np.int64)  # see Job
    offered: int = field(np.int64)  # set of kinds that could be built this turn
    picked: int = field(np.int64)  # and those that were
    offers: Table = field(np.int16, MAX_TOKENS + MAX_KINDS)  # by item: turns in which it could be chosen
    produced: Table = field(np.int16, RESOURCES, MAX_PLAYERS)  # like `State.income`, in this round
    payments: Table = field(np.int16, RESOURCES, TILE_ROWS)  # [resource, row]: times that it was paid in full
    built: Table = field(np.int16, SQUARE_MAP_SIZE)
    removed: Table = field(np.int16, SQUARE_MAP_SIZE)


class State(Struct):
    phase: int = field(np.int64)
    turn: int = field(np.int64)  # from 1
    player: int = field(np.int64)  # whose turn it is
    actor: int = field(np.int64)  # who decides now
    winner: int = field(np.int64)
    builds: int = field(np.int64)  # made this turn
    last_round: int = rare(np.int64)  # the game ends with this round (H8)
    ship: int = field(np.int64)
    roll: int = field(np.int64)  # the latest sum
    ship_rows: int = field(np.int64)  # set: where the roller may move it
    streams: Table = field(np.int64, STREAMS)
    colour: Table = field(np.uint8, MAX_PLAYERS)
    role: Table = field(np.uint8, MAX_PLAYERS)  # whose counters a seat adds to: its bot's place in the line-up

    gold: Table = field(np.int16, MAX_PLAYERS)
    influence: Table = field(np.int16, MAX_PLAYERS, INFLUENCE_COLOURS)  # rivals' colours are hidden (S4)
    bank: int = field(np.int64)
    deck: Table = field(np.int16, INFLUENCE_COLOURS)  # a random draw from these counts equals one from a shuffled deck
    discards: Table = field(np.int16, INFLUENCE_COLOURS)
    owed: Table = field(np.int32, MAX_PLAYERS)  # cards still to be given up (R3, R5, H7)
    spoils: Table = field(np.int16, CARD_TYPES)  # what the roller may loot (R6)
    loot_left: int = field(np.int64)

    cubes: Table = field(np.int16, MAX_PLAYERS)
    trade: Table = field(np.int16, MAX_PLAYERS)
    towers: Table = field(np.int16, MAX_PLAYERS)
    walls: Table = field(np.uint8, MAX_PLAYERS)  # tiles taken from each stack
    run_length: Table = field(np.int16, 4)
    full_runs: int = field(np.int64)  # set

    church_tiles: Table = field(np.uint8, MAX_PLAYERS)  # laid by each player
    church_laid: int = field(np.int64)
    church_stack: Table = field(np.uint8, CHURCH_TILES)  # hidden (S4); the top is at index `church_laid`
    church_first: int = field(np.int64)  # the tile on the church site; CHURCH_TILES until there is one
    church_founder: int = field(np.int64)
    church: Squares = field(Squares)

    empty: Squares = field(Squares)
    permits: Squares = field(Squares)
    permits_of: Table = field(Squares, MAX_PLAYERS)
    owner_at: Table = field(np.uint8, MAX_SQUARES)  # of a permit or church tile on a square, or a building on a site
    token_at: Table = field(np.uint8, MAX_SQUARES)
    permit_square: Table = field(np.uint8, MAX_PLAYERS, MAX_TOKENS)  # for a token that is not in hand
    in_hand: Table = field(np.uint8, MAX_PLAYERS)  # set of tokens
    buildable: int = field(np.int64)  # set of kinds open to the active player, worked out whenever BUILDING starts
    homeless: Table = field(np.int32, MAX_PLAYERS)  # set of huts waiting to be set down (B7)

    first: int = field(np.int64)  # alone with the most cubes when the turn began, or NOBODY; kept only for powers
    last: int = field(np.int64)
    gains_due: int = field(np.int64)  # set of powers
    # A log has a line for each gain (H9) and for a hand over its limit (H7), so it has the game pause before those.
    stepwise: int = rare(np.int64)
    paused_in: int = field(np.int64)  # a phase

    # From here to the notes, only builds and powers change anything. So the expert seldom needs to copy it.
    built: Squares = field(Squares)
    corners: Squares = field(Squares)  # the sites of the standing buildings
    estate: Table = field(Squares, MAX_PLAYERS)  # squares under each player's buildings, huts aside
    site_of: Table = field(np.int16, SQUARE_MAP_SIZE)  # for a square in `built`: its building's site
    kind_at: Table = field(np.uint8, MAX_SQUARES)  # by site
    supply: Table = field(np.uint8, MAX_PLAYERS + 1, MAX_KINDS)
    stocked: Table = field(np.int32, MAX_PLAYERS + 1)  # set of kinds left in each supply
    income: Table = field(np.int16, TILE_ROWS, RESOURCES, MAX_PLAYERS)  # cards
    row_cubes: Table = field(np.int16, MAX_PLAYERS, LANES)  # by row: those that pirates count (R5)
    powers: Table = field(np.uint8, MAX_PLAYERS, MAX_POWERS)  # copies held
    held_powers: Table = field(np.uint16, MAX_PLAYERS)  # set: those with a copy
    denied_powers: Table = field(np.uint16, MAX_PLAYERS)  # set: never held, to find out what they are worth
    terms: Table = field(np.int16, MAX_PLAYERS, TERMS)  # read them through prices.py

    notes: Notes = field(Notes)
    sites: Sites = field(Sites)  # last, so that a copy can leave out what these rules do not use
