"""One rule set as data. Changing a rule never recompiles."""

import numpy as np

from balance._game.kernel.labels import ITEMS
from balance._limits import (
    CHURCH_TILES,
    MAX_COLUMNS,
    MAX_COST,
    MAX_KINDS,
    MAX_LADDER,
    MAX_PLAYERS,
    MAX_POWERS,
    MAX_TILE_SIDE,
    MAX_TOKENS,
    MAX_TRADE_THRESHOLD,
    MAX_WALL_STACK,
    ROWS,
)
from balance._native.lanes import LANES
from balance._native.squares import Squares
from balance._native.struct import Struct, Table, field, rare

NOBODY = NOWHERE = -1
MAX_SQUARES = ROWS * MAX_COLUMNS
OFF_BOARD = MAX_SQUARES  # a square that no city has, for a move that names one outside it
MAX_SHAPES = MAX_TILE_SIDE**2
KIND_LANES = 2 * LANES  # a table by kind, as whole vectors
NO_TOKEN = MAX_TOKENS

# A site map has one int16 for each site of each shape, shape after shape. The gaps between them are for the sites
# before square 0, and for vectors that hang over the board's edge.
MAP_GAP = 2 * LANES
MAP_SIZE = MAX_SHAPES * (MAP_GAP + MAX_SQUARES) + MAP_GAP + 8  # whole cache lines
SQUARE_MAP_SIZE = MAX_SQUARES + 2 * LANES  # likewise for a table by square that is read as vectors
_MAX_PATCHES = 4 * MAX_SHAPES
TILE_ROWS = ROWS + MAX_TILE_SIDE - 1  # every tile is taken to have three rows, so the last may hang over

# Cards: 0 to 2 are the influence colours.
GOLD_CARD = 3
CARD_TYPES = 4

RESOURCES = 2
PAYS_GOLD, PAYS_INFLUENCE = range(RESOURCES)
NEUTRAL = MAX_PLAYERS  # the shared supply comes after the players' own
NORTH, SOUTH, EAST_TOP, EAST_BOTTOM = range(4)
SIDE_RUNS, EAST_RUNS = 1 << NORTH | 1 << SOUTH, 1 << EAST_TOP | 1 << EAST_BOTTOM
TOWER = -1  # in the wall stack; any other entry is a number of cards

# Terms: every number that a ladder (H2) or a power (H9) can change. See terms.py.
TOKEN_COST = 0  # + a token
BUILDING_COST = LANES  # + a kind
SIDE_WALL_COST, EAST_WALL_COST, CHURCH_COST = range(BUILDING_COST + MAX_KINDS, BUILDING_COST + MAX_KINDS + 3)
BUILDS_PER_TURN, TAKE_GOLD_PAYOUT, BONUS_GOLD_PAYOUT = range(CHURCH_COST + 1, CHURCH_COST + 4)
OVERBUILD_PRICE, ANY_ROW_PRICE, MOVE_PRICE, UPGRADE_PRICE = range(BONUS_GOLD_PAYOUT + 1, BONUS_GOLD_PAYOUT + 5)
EXTRA_PERMIT_SETS, BONUS_GOLD_SETS = range(UPGRADE_PRICE + 1, UPGRADE_PRICE + 3)
CARDS_PER_CUBE, LOOT_PER_TOWER, HAND_GOLD, HAND_INFLUENCE = range(BONUS_GOLD_SETS + 1, BONUS_GOLD_SETS + 5)
TERMS = 4 * LANES  # as whole vectors
NO_LIMIT = 32_000  # on a hand: more than there are cards of one resource

# Events that a power can answer (H9). A build's event is its item; these two take the place of tokens.
TURN_EVENT, PERMIT_EVENT = range(2)


class Kind(Struct):
    """64 bytes, which makes one quick to find and to fetch."""

    origin: int = field(np.int64)  # where site 0 of its shape lies in a site map
    reach: int = field(np.int64)  # how many squares before a square the first site that covers it lies
    window: int = field(np.uint32)  # set: the sites from there to the square, rounded up to 16 or 32
    footprint: int = field(np.uint32)  # its squares at site 0
    twins: int = field(np.uint32)  # set: the kinds that can be built wherever this one can, itself included
    area: int = field(np.int16)
    permits: int = field(np.int16)  # as printed, but at least 1, since one must be the builder's (B3)
    printed_permits: int = field(np.uint8)  # B2
    shape: int = field(np.uint8)
    width: int = field(np.uint8)
    height: int = field(np.uint8)
    income: Table = field(np.uint8, RESOURCES)
    cubes: int = field(np.uint8)
    row_income: Table = field(np.uint8, MAX_TILE_SIDE, RESOURCES)  # by the tile's own row: 0 unless it is that tall
    row_cubes: Table = field(np.uint8, MAX_TILE_SIDE)
    is_hut: int = field(np.uint8)
    is_neutral: int = field(np.uint8)
    is_protected: int = rare(np.uint8)  # H4
    trade: int = rare(np.uint8)  # H5
    changes_terms: int = rare(np.uint8)  # by a ladder or a power
    copies: int = field(np.uint8)
    stake: int = field(np.uint8)  # see Sites.stakes
    powers: int = field(np.int64)  # set: those that its owner holds


class Stencil(Struct):
    """What a piece on square 0 adds to a site map: a few vectors, since the rest is 0."""

    patches: int = field(np.uint8)
    start: Table = field(np.int16, _MAX_PATCHES)
    lanes: Table = field(np.int16, _MAX_PATCHES, LANES)


class Shape(Struct):
    inside: Squares = field(Squares)  # sites where it lies wholly inside the city
    squares: Table = field(np.int16, 2 * LANES)  # 1 for each square of its footprint
    obstacles: Stencil = field(Stencil)
    protection: Stencil = field(Stencil)  # what a protected building adds to those


class Power(Struct):
    terms: int = field(np.int64)  # set: those that it adjusts
    adjust: Table = field(np.int16, TERMS)
    gain: Table = field(np.int16, RESOURCES)


class Purse(Struct):
    """What a sum of gold pays for at the printed costs. All are sets."""

    kinds: int = field(np.int32)
    tokens: int = field(np.uint8)
    runs: int = field(np.uint8)


class Rules(Struct):
    players: int = field(np.int64)
    colours: Table = field(np.int8, MAX_PLAYERS)  # by seat; NOBODY if drawn anew each game
    target_cubes: int = field(np.int64)
    max_turns: int = field(np.int64)
    start_gold: Table = field(np.int16, MAX_PLAYERS)
    start_influence: Table = field(np.int16, MAX_PLAYERS)
    start_cubes: Table = field(np.int16, MAX_PLAYERS)  # H6
    bank_gold: int = field(np.int64)
    influence_per_colour: int = field(np.int64)

    pay_after_shortage: int = field(np.int64)
    move_any_permit: int = field(np.int64)
    nearest_row: int = field(np.int64)
    repeat_by_roll: int = field(np.int64)
    choose_loot: int = field(np.int64)
    limits_hands: int = rare(np.int64)  # H7
    plays_round_out: int = rare(np.int64)  # H8, like the next
    church_ends: int = rare(np.int64)

    repeat_shift: int = field(np.int64)
    laddered: int = rare(np.int64)  # set of terms whose ladder is not flat
    changing: int = rare(np.int64)  # and of those that a ladder or a power changes
    seats_differ: int = rare(np.int64)  # in their terms: all bits if any is changing
    powers: int = rare(np.int64)
    first_powers: int = rare(np.int64)  # sets of powers, by who holds them; see also Kind.powers
    last_powers: int = rare(np.int64)
    seat_powers: Table = field(np.uint16, MAX_PLAYERS)
    colour_powers: Table = field(np.uint16, MAX_PLAYERS)
    answering: Table = field(np.uint16, ITEMS)  # set of powers, by event

    tokens: int = field(np.int64)
    all_tokens: int = field(np.int64)  # set
    token_value: Table = field(np.int16, MAX_TOKENS)
    cheapest_token: Table = field(np.uint8, 1 << MAX_TOKENS)  # by set of tokens
    token_fee: Table = field(np.int16, MAX_TOKENS)  # compensation (B4)
    fees_differ: int = rare(np.int64)  # from the values, so that Sites.fees must be kept

    church_site: int = field(np.int64)
    church_first_draw: int = field(np.int64)
    church_offset: Table = field(np.uint8, CHURCH_TILES)  # of each tile from tile 0, in squares

    side_spaces: int = field(np.int64)
    wall_tiles: int = field(np.int64)
    wall_stack: Table = field(np.int16, MAX_WALL_STACK + 1)  # by tiles built; 0 once none is left

    columns: int = field(np.int64)
    row_of: Table = field(np.uint8, MAX_SQUARES)
    city: Squares = field(Squares)
    row_squares: Table = field(Squares, ROWS)
    open_to_ship: Table = field(Squares, ROWS)  # the row, and all that may stand in for it (P2)
    trade_squares: Squares = field(Squares)
    neighbours: Table = field(Squares, MAX_SQUARES)  # the squares that a tile can cover together with this one
    before_last_column: Squares = field(Squares)

    kinds: int = field(np.int64)
    many_kinds: int = rare(np.int64)  # more than one vector holds
    kind: list[Kind] = field(Kind, MAX_KINDS)
    huts: int = field(np.int64)  # set of kinds
    small_kinds: Table = field(np.int32, 3)  # sets that need one permit: two squares high, two wide, and one square
    always_tested: int = field(np.int64)  # set: see sites.buildable_kinds
    hut_site: Table = field(np.uint8, MAX_PLAYERS, MAX_KINDS)  # by colour
    shape: list[Shape] = field(Shape, MAX_SHAPES)

    map_size: int = field(np.int64)  # the part of a site map that holds the shapes which can be built
    points: Table = field(np.uint8, MAP_SIZE)  # trade points of the squares
    permit_stencil: Stencil = field(Stencil)  # 1 for each site that covers the square
    church_stencil: Stencil = field(Stencil)
    open_ground: Table = field(np.int16, MAP_SIZE)  # Sites.obstacles of an empty city

    trade_cubes: Table = field(np.uint8, MAX_TRADE_THRESHOLD + 1)  # by points held
    kinds_for_permits: Table = field(np.int32, MAX_PLAYERS * MAX_TOKENS + 1)  # set: those that need no more (B2)

    purse: list[Purse] = field(Purse, MAX_COST + 1)  # by gold, for games in which no term is changing
    ladders: Table = field(np.int16, TERMS, MAX_LADDER)  # by how many stand; flat for a plain number
    adjusting: Table = field(np.uint16, TERMS)  # set of powers
    power: list[Power] = field(Power, MAX_POWERS)  # in the order of their names
