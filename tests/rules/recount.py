"""The counters of a run, counted again from its logs with the model's help."""

from collections import Counter

import numpy as np

from balance._game.bots.scripts.vocabulary import ACTIONS
from balance._game.kernel import labels as names
from balance._limits import COLOURS
from tests.model import house, options
from tests.model.table import ROWS, Table
from tests.rules.tension import count_tension

CARDS = ("gold", "influence")
FATE = {fate: index for index, fate in enumerate(names.FATES)}
ITEM = {action: index for index, action in enumerate(ACTIONS, names.ACTION_ITEM)}
ITEM_OF_BONUS = {
    "bonus_move": "move_permit",
    "bonus_upgrade": "upgrade_permit",
    "bonus_permit": "extra_permit",
    "bonus_gold": "bonus_gold",
}


def counted(tally):
    """A run's counters that are not 0, as {(name, *index): count}."""
    found = Counter()
    for name in tally.groups.dtype.names:
        if name == "events":
            found.update({(event,): int(tally.groups[name][event].sum()) for event in tally.groups[name].dtype.names})
        elif name != "priority_games":  # a log does not say why a bot chose a move
            found.update({(name, *index): int(count) for index, count in np.ndenumerate(tally.total(name))})
    # A log gives the number of cards looted, but not whether the roller lost gold and then looted it again.
    for card in CARDS:
        loot = found.pop((f"{card}_in", names.FLOWS.index("loot")))
        found[f"{card}_out", names.FLOWS.index("pirates")] -= loot
        found["loot",] += loot
    return {key: count for key, count in found.items() if count}


def recounted(logs, roles):
    total = Counter()
    for log in logs:
        total.update(Recount(log, roles).n)
    return {key: count for key, count in total.items() if count}


def held(table, card, player):
    return table.hands[player]["gold"] if card == "gold" else table.influence_held(player)


def in_bank(table, card):
    return table.bank_gold() if card == "gold" else table.deck.total()


class Recount:
    def __init__(self, log, roles):
        opening, *steps, closing = log
        self.n, self.rules, self.order = Counter(), opening["scenario"], opening["order"]
        self.role = {colour: roles.index(bot) for colour, bot in zip(self.order, opening["bots"], strict=True)}
        self.kinds, self.turn, self.last_sum = list(self.rules["buildings"]), 1, None
        self.now = Table.from_logged(self.rules, self.order, opening["state"])
        self.deck, self.homeless, self.produced = self.now.deck.total(), 0, Counter()
        self.standings, self.rounds = [], []
        self.builds, self.offered, self.picked = 0, set(), set()
        self.denied, self.extremes = opening.get("denied_powers", {}), house.extremes(self.now)
        self.has_ended = False
        self.count_start()
        for step in steps:
            if step["turn"] > self.turn:
                self.end_turn()
            self.count_step(step)
        self.count_end(closing["winner"])

    def index(self, square):
        return ROWS.index(square[0]) * self.now.columns + square[1]

    def flow(self, card, way, flow, amount):
        self.n[f"{card}_{way}", names.FLOWS.index(flow)] += amount

    def gain(self, card, player):
        return held(self.now, card, player) - held(self.was, card, player)

    def use(self, item):
        self.n["uses", self.role[self.player], item] += 1

    def count_start(self):
        for player in self.order:
            self.n["trade_cube_won",] += self.now.cubes_by_source(player)["trade"]
            for card in CARDS:
                self.flow(card, "in", "start", held(self.now, card, player))

    def end_turn(self):
        table = self.now
        self.n.update(("token_wait", permit.token) for permit in table.permits.values())
        self.n.update(("kind_life", self.kinds.index(building.kind)) for building in table.buildings)
        self.standings.append([table.cubes(player) for player in self.order])
        if self.turn % len(self.order) == 0:
            figures = {
                player: [
                    *(held(table, card, player) for card in CARDS),
                    *(self.produced[card, player] for card in CARDS),
                    table.cubes(player),
                ]
                for player in self.order
            }
            if (index := len(self.rounds)) < names.TRACKED_ROUNDS:
                self.rounds.append(figures)
                self.n["bank_games", index] += 1
                self.n.update({(f"bank_{card}", index): in_bank(table, card) for card in CARDS})
            self.produced = Counter()
        self.turn, self.builds, self.offered, self.picked = self.turn + 1, 0, set(), set()
        self.extremes = house.extremes(table)

    def count_step(self, step):
        action, self.player = step["action"], step["player"]
        self.was, self.now = self.now, Table.from_logged(self.rules, self.order, step["state"])
        self.was.turn = self.now.turn = self.turn
        self.was.builds = self.builds
        for table in (self.was, self.now):
            table.denied, table.extremes = self.denied, self.extremes
        if action["type"] in ("build", "wall", "church", "permit", "take_gold"):
            self.could_build = set(options.builds(self.was))
            self.offered |= {move[1] for move in self.could_build if move[0] == "build"}
        getattr(self, action["type"])(action)
        if item := ITEM_OF_BONUS.get(action["type"]):
            self.use(ITEM[item])
            self.flow("influence", "out", item, -self.gain("influence", self.player))

    def draw(self, cards, in_bank):
        for drawn in range(cards):
            if self.deck == 0:
                self.n["reshuffle",] += 1
                self.deck = in_bank - drawn
            self.deck -= 1

    def roll(self, action):
        total = sum(action["dice"])
        if total == 7:
            self.n.update({("pirates",): 1, ("loot",): action["loot"]})
            for card in CARDS:
                self.flow(card, "out", "pirates", in_bank(self.now, card) - in_bank(self.was, card))
        else:
            by_roll = self.rules["ship"]["repeat"] == "previous_roll"
            self.n["repeat",] += total == (self.last_sum if by_roll else self.was.ship)
            self.n["production",] += any(any(self.now.income_due(card).values()) for card in CARDS)
            for card in CARDS:
                self.produce(card)
        self.last_sum = total
        self.n.update(("power_turns", self.power_index(name)) for name in house.powers_of(self.now, self.player))

    def power_index(self, name):
        return sorted(self.rules["powers"]).index(name)

    def power(self, action):
        self.n["power_gains", self.power_index(action["name"])] += 1
        for card in CARDS:
            self.flow(card, "in", "powers", self.gain(card, self.player))
        self.draw(self.gain("influence", self.player), in_bank(self.was, "influence"))

    def discard(self, action):
        self.n["over_limit",] += 1
        for card in CARDS:
            self.flow(card, "out", "hand_limit", -self.gain(card, self.player))

    def produce(self, card):
        is_short = sum(self.now.income_due(card).values()) > in_bank(self.was, card)
        returned = {player: held(self.was, card, player) // 2 * is_short for player in self.order}
        paid = {player: self.gain(card, player) + returned[player] for player in self.order}
        self.produced.update({(card, player): cards for player, cards in paid.items()})
        self.flow(card, "in", "production", sum(paid.values()))
        self.flow(card, "out", "shortage", sum(returned.values()))
        self.n[f"{card}_shortage",] += is_short
        if card == "influence":
            self.deck = in_bank(self.was, card) + sum(returned.values()) if is_short else self.deck
            self.draw(sum(paid.values()), in_bank(self.was, card))
        for building in self.now.buildings:
            is_rolled = self.now.ship in dict(self.now.under(building)) and not is_short
            pays = house.income(self.now.tile(building.kind), card)
            self.n["kind_paid", self.kinds.index(building.kind)] += is_rolled * pays

    def built(self, item):
        self.builds += 1
        self.use(item)
        self.n["built_turn", item] += self.turn
        has_target = self.now.cubes(self.player) >= self.rules["game"]["target_cubes"]
        by_church = self.rules["game"].get("church_ends", False) and len(self.now.church) == 9
        self.n["church_ending",] += by_church and not (has_target or self.has_ended)
        self.has_ended |= has_target or by_church

    def demolish(self, squares):
        removed = self.was.overlapped(squares)
        cleared = Table.from_logged(self.rules, self.order, self.was.as_logged())
        self.homeless = sum(self.was.tile(building.kind)["supply"] == "starter" for building in removed)
        self.n["hut_lost",] += self.homeless  # until they are set down
        for building in removed:
            cleared.buildings.remove(building)
            self.n["kind_removed", self.kinds.index(building.kind)] += 1
            self.n.update(("square_removed", self.index(square)) for square in self.was.under(building))
        for player in self.order:
            was, between, now = (table.cubes_by_source(player)["trade"] for table in (self.was, cleared, self.now))
            self.n.update({("trade_cube_lost",): was - between, ("trade_cube_won",): now - between})
        return removed

    def build(self, action):
        kind, table = action["kind"], self.was
        squares = table.footprint(kind, action["row"], action["col"])
        self.built(names.KIND_ITEM + self.kinds.index(kind))
        self.picked.add(kind)
        self.n.update(("square_built", self.index(square)) for square in squares)
        permits = [table.permits[square] for square in squares if square in table.permits]
        self.n["shared_site",] += any(owner != self.player for owner, _ in permits)
        for owner, token in permits:
            fee = options.compensation(table, token) * (owner != self.player)
            self.n["token_fates", token, FATE["built" if owner == self.player else "taken"]] += 1
            self.n.update({("token_compensation", token): fee, ("compensation",): int(fee > 0)})
        to_rivals = sum(self.gain("gold", rival) for rival in self.order if rival != self.player)
        self.flow("gold", "in", "compensation", to_rivals)
        self.flow("gold", "out", "compensation", to_rivals)
        self.flow("gold", "out", "buildings", -self.gain("gold", self.player) - to_rivals)
        self.flow("influence", "out", "overbuild", -self.gain("influence", self.player))
        areas = [table.area(building.kind) for building in self.demolish(squares)]
        self.n["smaller_removed",] += sum(area < table.area(kind) for area in areas)
        if table.area(kind) in areas:
            self.use(ITEM["overbuild"])

    def resettle(self, action):
        self.n.update({("resettled",): 1, ("hut_lost",): -1})

    def wall(self, action):
        self.built(ITEM["wall"])
        self.homeless = 0
        tile = self.rules["walls"]["stack"][len(self.was.walls_of(self.player))]
        cards = self.gain("influence", self.player)
        self.flow("gold", "out", "walls", -self.gain("gold", self.player))
        self.flow("influence", "in", "walls", cards)
        self.draw(cards, in_bank(self.was, "influence"))
        self.n["east_wall",] += action["side"].startswith("east")
        self.n["tower",] += tile == "tower"
        self.n["short_payout",] += tile != "tower" and cards < tile

    def church(self, action):
        self.built(ITEM["church"])
        (square,) = self.now.church.keys() - self.was.church.keys()
        self.flow("gold", "out", "church", -self.gain("gold", self.player))
        self.n["church_founded",] += not self.was.church
        removed = self.demolish([square])
        self.n["church_removal",] += len(removed)
        if square in self.was.permits:
            self.n["token_fates", self.was.permits[square].token, FATE["church"]] += 1

    def count_offers(self):
        self.n.update(("kind_offered", self.kinds.index(kind)) for kind in self.offered)
        self.n.update(("kind_picked", self.kinds.index(kind)) for kind in self.picked)

    def count_placing(self):
        tokens = {move[1] for move in options.placings(self.was) if move[0] == "permit"}
        self.count_offers()
        self.n.update(("token_offered", token) for token in tokens)
        self.n["placing_turns",] += 1
        self.n["idle_turns",] += not (tokens or self.builds or self.could_build)

    def pay_for_token(self, action, flow):
        cost = -self.gain("gold", self.player)
        self.flow("gold", "out", flow, cost)
        self.n["token_paid", action["token"]] += cost

    def bonus_permit(self, action):
        self.pay_for_token(action, "permits")
        self.use(action["token"])
        self.n["square_permits", self.index((action["row"], action["col"]))] += 1

    def permit(self, action):
        self.count_placing()
        self.bonus_permit(action)
        self.n["token_picked", action["token"]] += 1
        if action["any_row"]:
            self.use(ITEM["any_row"])
            self.flow("influence", "out", "any_row", -self.gain("influence", self.player))
        else:
            self.n["full_row",] += action["row"] != self.now.ship

    def take(self, flow):
        self.flow("gold", "in", flow, self.gain("gold", self.player))
        self.n["short_payout",] += self.gain("gold", self.player) < house.amount(self.was, f"actions.{flow}")

    def take_gold(self, action):
        self.count_placing()
        self.use(ITEM["take_gold"])
        self.take("take_gold")

    def bonus_gold(self, action):
        self.take("bonus_gold")

    def bonus_move(self, action):
        self.n["token_fates", action["token"], FATE["moved"]] += 1

    def bonus_upgrade(self, action):
        self.pay_for_token(action, "upgrade_permit")
        self.n["token_fates", self.was.permits[action["row"], action["col"]].token, FATE["upgraded"]] += 1

    def count_end(self, winner):
        table, n = self.now, self.n
        n.update({("games",): 1, ("turns",): self.turn})
        n["dry_games",] += bool(n["gold_shortage",] + n["influence_shortage",])
        n.update({(f"{card}_final",): sum(held(table, card, player) for player in self.order) for card in CARDS})
        n.update(("token_fates", permit.token, FATE["stranded"]) for permit in table.permits.values())
        if winner is None:
            return
        if self.rules["game"].get("ending") == "round":
            n["round_played_out",] += 1
        else:
            self.count_offers()
            n["hut_lost",] -= self.homeless  # the game ended before they could be set down
        if n["round_played_out",] or n["church_ending",]:
            n["tie_broken",] += [table.cubes(player) for player in self.order].count(table.cubes(winner)) > 1
        n.update({("finished",): 1, ("finished_turns",): self.turn, ("seat_wins", self.order.index(winner)): 1})
        n.update([("role_wins", self.role[winner]), ("colour_wins", COLOURS.index(winner))])
        for player in self.order:
            side = names.SIDES.index("winner" if player == winner else "others")
            n["colour_places", COLOURS.index(player)] += 1
            n.update({("cubes", side, i): cubes for i, cubes in enumerate(table.cubes_by_source(player).values())})
            for index, figures in enumerate(self.rounds):
                n.update({("rounds", index, side, i): figure for i, figure in enumerate(figures[player])})
        n.update(
            count_tension([*self.standings, [table.cubes(player) for player in self.order]], self.order.index(winner))
        )
