"""Fixed facts of the game, and the limits that the kernel's tables are sized for.

The kernel checks no bounds, so the scenario layer refuses anything past these.
"""

COLOURS = ("red", "blue", "green", "yellow")
ROW_NUMBERS = (2, 3, 4, 5, 6, 8, 9, 10, 11, 12)  # north to south
WALL_RUNS = ("north", "south", "east_top", "east_bottom")
ROWS = len(ROW_NUMBERS)
EAST_WALL_SPACES = 8
INFLUENCE_COLOURS = 3
CHURCH_SIDE = 3
CHURCH_TILES = CHURCH_SIDE * CHURCH_SIDE

MIN_PLAYERS = 2
MAX_PLAYERS = 4
MAX_COLUMNS = 12
MAX_KINDS = 24  # starter kinds included
MAX_TILE_SIDE = 3
MAX_TILE_CUBES = 9
MAX_COPIES = 99
MAX_TOKENS = 8
MAX_TOKEN_VALUE = 99
MAX_COST = 999  # any price, compensation or payout in gold
MAX_CARDS = 9_999  # the gold bank, one influence colour, a starting hand
MAX_COUNT = 99  # any other small count: influence prices, cards on a wall tile, pirate and loot rates, spaces
MAX_WALL_STACK = 32
MAX_THRESHOLDS = 16
MAX_SQUARE_POINTS = 20  # trade points of one square
MAX_TRADE_THRESHOLD = 999
MAX_TARGET_CUBES = 99
MAX_BUILDS_PER_TURN = 9
MAX_TURNS = 10_000
MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1

# House rules.
MAX_LADDER = 32  # steps of a price
MAX_INCOME = 99  # cards of each sort from one tile
MAX_TILE_TRADE = 20
MAX_POWERS = 16
MAX_ADJUSTMENT = 999  # either way, by one copy of one power
MAX_GAIN = 999  # cards of each sort, from one copy of one power

MAX_PRACTICE = 10_000_000
MAX_PRIORITIES = 16
MAX_SEARCH_BUDGET = 20_000
MAX_FACT = 30_000  # either way: a bound in a priority's condition

# What is read from files. These keep a mistaken file from taking minutes or gigabytes.
MAX_FILE_BYTES = 1_000_000
MAX_WORKBOOK_BYTES = 20_000_000  # an xlsx file, packed or unpacked
MAX_SHEET_ROWS = 2_000
MAX_SHEET_COLUMNS = 100
MAX_NESTING = 16
MAX_EXTENDS_DEPTH = 16
MAX_NAME_LENGTH = 100
