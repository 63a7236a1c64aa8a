"""What lies on the table, and what can be read from it."""

from collections import Counter, namedtuple

from tests.model import house

ROWS = [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]
COLOURS = [0, 1, 2]
SIDES = ["north", "south", "east_top", "east_bottom"]
EAST_ROWS = {"east_top": ROWS[1:-1], "east_bottom": ROWS[-2:0:-1]}

Building = namedtuple("Building", "owner kind row col")
Permit = namedtuple("Permit", "owner token")
ChurchTile = namedtuple("ChurchTile", "owner tile")
Wall = namedtuple("Wall", "owner tower")


def shifted(row, steps):
    """The row that many steps to the south, or None off the board."""
    index = ROWS.index(row) + steps
    return ROWS[index] if 0 <= index < len(ROWS) else None


class Table:
    def __init__(self, rules, order):
        """An empty city, with every card in the bank."""
        self.order = list(order)
        rules = self.rules = house.at_count(rules, len(order))
        self.columns = rules["board"]["columns"]
        self.site = (rules["church"]["site"]["row"], rules["church"]["site"]["col"])
        self.buildings = []
        self.permits, self.church = {}, {}  # by square
        self.walls = {side: [] for side in SIDES}
        self.hands = {player: Counter() for player in order}
        self.deck = Counter(dict.fromkeys(COLOURS, rules["bank"]["influence_per_colour"]))
        self.discards = Counter()
        self.church_stack = list(range(9))  # the top tile first
        self.ship = self.dice = self.previous_dice = self.winner = None
        self.turn, self.step, self.builds = 1, "roll", 0
        self.owed = {}  # cards that each player has yet to give up, to the pirates or to a shortage
        self.booty = []  # (owner, card) discarded to the pirates
        self.loot_left = 0
        self.homeless = []  # (owner, kind)
        self.is_last_round = self.has_stopped_building = False
        self.extremes = {}  # who was "first" and "last" when the turn began
        self.denied = {}  # by player: the names of powers that they never hold
        self.gains, self.after_gains = [], None  # the powers that have yet to answer, and the step that follows them

    @classmethod
    def new_game(cls, rules, order, influence, church_stack):
        """S1-S3. `influence` is each player's first draw, by colour."""
        table = cls(rules, order)
        table.put_huts()
        for player in order:
            assert sum(influence[player]) == table.at_start("influence", player), "S2"
            table.deal(player, table.at_start("gold", player), influence[player])
        assert sorted(church_stack) == table.church_stack, "S3"
        table.church_stack = list(church_stack)
        return table

    @classmethod
    def from_logged(cls, rules, order, state):
        """As for a log's opening line, influence that is not in hands is in the deck."""
        table = cls(rules, order)
        table.ship = state["ship"]
        for player, held in state["players"].items():
            table.deal(player, held["gold"], held["influence"])
        table.buildings = [Building(**building) for building in state["buildings"]]
        table.permits = {(each["row"], each["col"]): Permit(each["owner"], each["token"]) for each in state["permits"]}
        for each in state["church"]:
            table.church[each["row"], each["col"]] = ChurchTile(each["owner"], each["tile"])
            table.church_stack.remove(each["tile"])
        table.walls = {side: [Wall(**wall) for wall in run] for side, run in state["walls"].items()}
        return table

    def put_huts(self):
        for player in self.order:
            for kind, square in self.rules["board"]["huts"].get(player, {}).items():
                self.buildings.append(Building(player, kind, square["row"], square["col"]))

    def deal(self, player, gold, influence):
        self.hands[player].update({"gold": gold, **dict(enumerate(influence))})
        self.deck.subtract(dict(enumerate(influence)))

    def at_start(self, card, player):
        amount = self.rules["start"].get(card, 0)
        return amount[self.order.index(player)] if isinstance(amount, list) else amount

    @property
    def active(self):
        return self.order[(self.turn - 1) % len(self.order)]

    def from_active(self):
        first = self.order.index(self.active)
        return self.order[first:] + self.order[:first]

    @property
    def actor(self):
        """Who decides now, which is not always the player whose turn it is."""
        if self.step in ("pirates", "halve"):
            return next(player for player in self.from_active() if self.owed.get(player))
        if self.step == "resettle":
            return next(player for player in self.from_active() if player in dict(self.homeless))
        return self.active

    def bank_gold(self):
        held = sum(hand["gold"] for hand in self.hands.values())
        return self.rules["bank"]["gold"] - held - sum(card == "gold" for _, card in self.booty)

    def influence_held(self, player):
        return sum(self.hands[player][colour] for colour in COLOURS)

    def tile(self, kind):
        return self.rules["buildings"][kind]

    def area(self, kind):
        return self.tile(kind)["width"] * self.tile(kind)["height"]

    def all_squares(self):
        return [(row, col) for row in ROWS for col in range(self.columns)]

    def footprint(self, kind, row, col):
        """The squares under a tile, or None if it reaches outside the city."""
        tile = self.tile(kind)
        rows = ROWS[ROWS.index(row) :][: tile["height"]]
        if len(rows) < tile["height"] or col + tile["width"] > self.columns:
            return None
        return [(each, col + step) for each in rows for step in range(tile["width"])]

    def under(self, building):
        return self.footprint(building.kind, building.row, building.col)

    def overlapped(self, squares):
        return [building for building in self.buildings if set(self.under(building)) & set(squares)]

    def empty_squares(self):
        built = {square for building in self.buildings for square in self.under(building)}
        return set(self.all_squares()) - built - set(self.permits) - set(self.church) - {self.site}

    def in_supply(self, player, kind):
        tile = self.tile(kind)
        if tile["supply"] == "starter":
            return 0
        out = [each for each in self.buildings if each.kind == kind]
        if tile["supply"] == "player":
            out = [each for each in out if each.owner == player]
        return tile.get("copies", 1) - len(out)

    def unplaced(self, player):
        tokens = range(len(self.rules["permits"]["values"]))
        return [token for token in tokens if Permit(player, token) not in self.permits.values()]

    def points_of(self, square):
        for field in self.rules["trade"]["fields"]:
            if (field["row"], field["col"]) == square:
                return field["points"]
        return self.rules["trade"]["harbour_points"] if square[1] == 0 else 0

    def owned(self, player):
        return [building for building in self.buildings if building.owner == player]

    def points_for(self, building):
        return sum(map(self.points_of, self.under(building))) + self.tile(building.kind).get("trade", 0)  # B8, H5

    def trade(self, player):
        return sum(map(self.points_for, self.owned(player)))

    def walls_of(self, player):
        return [wall for run in self.walls.values() for wall in run if wall.owner == player]

    def towers(self, player):
        return sum(wall.tower for wall in self.walls_of(player))

    def cubes_by_source(self, player):
        return {
            "buildings": sum(len(self.tile(each.kind).get("cube_rows", [])) for each in self.owned(player)),
            "trade": sum(self.trade(player) >= points for points in self.rules["trade"]["thresholds"]),
            "towers": self.towers(player),
            "church": sum(tile.owner == player for tile in self.church.values()),
        }

    def cubes(self, player):
        return sum(self.cubes_by_source(player).values()) + self.at_start("cubes", player)  # H6

    def cubes_in_row(self, player, row):
        """R5: the cubes that pirates see."""
        rows = [
            shifted(building.row, offset)
            for building in self.owned(player)
            for offset in self.tile(building.kind).get("cube_rows", [])
        ]
        rows += [square[0] for square, tile in self.church.items() if tile.owner == player]
        for side, spaces in EAST_ROWS.items():
            rows += [spaces[index] for index, wall in enumerate(self.walls[side]) if wall == Wall(player, True)]
        return rows.count(row)

    def income_due(self, card):
        """R2."""
        return {
            player: sum(
                house.income(self.tile(building.kind), card)
                for building in self.owned(player)
                if self.ship in dict(self.under(building))
            )
            for player in self.from_active()
        }

    def as_logged(self):
        """The state in the log's format."""
        return {
            "ship": self.ship,
            "players": {
                player: {
                    "gold": hand["gold"],
                    "influence": [hand[colour] for colour in COLOURS],
                    "trade": self.trade(player),
                    "cubes": self.cubes(player),
                }
                for player, hand in self.hands.items()
            },
            "buildings": [building._asdict() for building in self.buildings],
            "permits": [{**each._asdict(), "row": row, "col": col} for (row, col), each in self.permits.items()],
            "church": [{**each._asdict(), "row": row, "col": col} for (row, col), each in self.church.items()],
            "walls": {side: [wall._asdict() for wall in run] for side, run in self.walls.items()},
        }
