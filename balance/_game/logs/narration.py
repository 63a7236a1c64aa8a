"""What each step of a log did, in sentences and as marks on the board. It reads only the log and the rules.

Nothing is said that the rules hide (S4): influence is counted, and its colours are never named.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from balance._game.logs.format import PIRATE_ROLL
from balance._game.scenario import Scenario, ladder
from balance._game.scenario.income import CARDS
from balance._game.scenario.wording.names import capital, counted, kind_name, listed, token_name
from balance._limits import CHURCH_TILES, INFLUENCE_COLOURS, ROW_NUMBERS

_Json = Mapping[str, Any]
_RUNS = {
    "north": "the north wall",
    "south": "the south wall",
    "east_top": "the east wall, from the north",
    "east_bottom": "the east wall, from the south",
}
_DEEDS = {
    "build": "builds the {kind} at {place}",
    "resettle": "sets the {kind} down again at {place}",
    "wall": "adds a {wall} to {run}",
    "church": "lays church tile {tile}",
    "permit": "places the {token} at {place}",
    "take_gold": "takes gold",
    "bonus_move": "moves {owner}'s {token} to {place}, as a bonus",
    "bonus_upgrade": "swaps the permit at {place} for the {token}, as a bonus",
    "bonus_permit": "places the {token} at {place}, as a bonus",
    "bonus_gold": "takes gold, as a bonus",
    "power": 'uses the power "{name}"',
    "discard": "is over the hand limit",
}
_PAYOUTS = ("take_gold", "bonus_gold", "power")


class Mark(NamedTuple):
    """Squares that a step touched, from the north-west one. What it added is plain from the state."""

    what: Literal["removed", "returned", "paid", "unpaid", "raided"]  # "returned" is a permit, and the last two rows
    row: int
    col: int
    width: int = 1
    height: int = 1


class Narration(NamedTuple):
    player: str
    deed: str  # what the player does, to follow their name
    effects: list[str]  # what comes of it, as whole sentences
    marks: list[Mark]
    event: Literal["shortage", "pirates", "removal", "power", "hand limit", "last round"] | None  # if it stands out

    @property
    def sentence(self) -> str:
        return f"{capital(self.player)} {self.deed}."


def narrate(scenario: Scenario, log: Sequence[_Json]) -> list[Narration]:
    """One for each step of a game's log, which starts with its opening line and need not be over."""
    told, before, is_last_round = [], log[0]["state"], False
    for line in (line for line in log if "action" in line):
        one = narrate_step(scenario, before, line)
        if not is_last_round and (is_last_round := _starts_last_round(scenario, line)):
            one = one._replace(effects=[*one.effects, "The game ends with this round."], event="last round")
        told.append(one)
        before = line["state"]
    return told


def narrate_step(scenario: Scenario, before: _Json, line: _Json) -> Narration:
    """`before` is the state of the line before."""
    step, action = _Step(scenario, before, line), line["action"]
    if action["type"] == "roll":
        return _raid(step) if sum(action["dice"]) == PIRATE_ROLL else _production(step)
    is_tower = "side" in action and step.after["walls"][action["side"]][-1]["tower"]
    removed, lifted = step.gone("buildings"), step.gone("permits")
    marks = [step.footprint("removed", building) for building in removed]
    marks += [Mark("returned", permit["row"], permit["col"]) for permit in lifted]
    effects = [*_payments(step), *_permits_lifted(step, lifted), *_removals(removed), *_standing(step)]
    events = {"power": "power", "discard": "hand limit"}
    event: Any = "removal" if removed else events.get(action["type"])
    deed = describe_action(scenario, action, is_tower).replace(f"moves {step.player}'s ", "moves their ", 1)
    return Narration(step.player, deed, effects, marks, event)


def describe_action(scenario: Scenario, action: _Json, is_tower: bool = False) -> str:
    """A move of steps 2 to 4, to follow its player's name."""
    words = {**action, "wall": "tower" if is_tower else "tile", "run": _RUNS.get(action.get("side", ""))}
    words |= {key: kind_name(action[key]) for key in ("kind", "name") if key in action}
    if "col" in action:
        words["place"] = _place(action)
    if "token" in action:
        words["token"] = token_name(scenario, action["token"])
    return _DEEDS[action["type"]].format_map(words) + (", paying for any row" if action.get("any_row") else "")


class _Step:
    def __init__(self, scenario: Scenario, before: _Json, line: _Json) -> None:
        self.scenario, self.before, self.after = scenario, before, line["state"]
        self.player, self.action, self.colours = line["player"], line["action"], list(before["players"])

    def held(self, colour: str, what: str) -> int:
        return _amount(self.before, colour, what)

    def gain(self, colour: str, what: str) -> int:
        return _amount(self.after, colour, what) - self.held(colour, what)

    def gone(self, pieces: str) -> list[_Json]:
        return [piece for piece in self.before[pieces] if piece not in self.after[pieces]]

    def footprint(self, what: Any, building: _Json) -> Mark:
        tile = self.scenario.buildings[building["kind"]]
        return Mark(what, building["row"], building["col"], tile.width, tile.height)

    def whole_row(self, what: Any) -> Mark:
        return Mark(what, self.action["row"], 0, self.scenario.board.columns[len(self.colours)])


def _amount(state: _Json, colour: str, what: str) -> int:
    held = state["players"][colour][what]
    return int(sum(held) if isinstance(held, list) else held)


def _place(piece: _Json) -> str:
    return f"row {piece['row']}, column {piece['col']}"


def _cards(amounts: Mapping[str, int]) -> str:
    return " and ".join(f"{amount} {card}" for card, amount in amounts.items() if amount > 0)


def _each(amounts: Mapping[str, object]) -> str:
    return listed(f"{colour} {amount}" for colour, amount in amounts.items() if amount)


def _rolled(step: _Step) -> str:
    return "rolls {} + {} = {}".format(*step.action["dice"], sum(step.action["dice"]))


def _production(step: _Step) -> Narration:
    """R1 to R3."""
    row, tiles = step.action["row"], step.scenario.buildings
    earners = [
        building
        for building in step.before["buildings"]
        if 0 <= ROW_NUMBERS.index(row) - ROW_NUMBERS.index(building["row"]) < tiles[building["kind"]].height
    ]
    effects, short, paid = list[str](), set(), {colour: dict.fromkeys(CARDS, 0) for colour in step.colours}
    for card in CARDS:
        due = sum(getattr(tiles[building["kind"]].pays, card) for building in earners)
        if (bank := _in_bank(step, card)) < due:
            short.add(card)
            effects += _shortage(step, card, due, bank)
        for colour in step.colours:
            paid[colour][card] = step.gain(colour, card) + (step.held(colour, card) // 2 if card in short else 0)
    if incomes := [f"{colour} gets {_cards(cards)}" for colour, cards in paid.items() if _cards(cards)]:
        effects.append(f"{capital('; '.join(incomes))}.")
    marks = [
        step.footprint("paid", building)
        for building in earners
        if any(getattr(tiles[building["kind"]].pays, card) and paid[building["owner"]][card] for card in CARDS)
    ]
    sails = "; the ship goes" if row == sum(step.action["dice"]) else " again, and diverts the ship"
    return Narration(
        step.player,
        f"{_rolled(step)}{sails} to row {row}",
        effects or ["Nothing there pays an income."],
        [*marks, step.whole_row("unpaid")] if short else marks,
        "shortage" if short else None,
    )


def _in_bank(step: _Step, card: str) -> int:
    bank = step.scenario.bank
    supply = bank.gold if card == "gold" else INFLUENCE_COLOURS * bank.influence_per_colour
    return supply - sum(step.held(colour, card) for colour in step.colours)


def _shortage(step: _Step, card: str, due: int, bank: int) -> Iterator[str]:
    unpaid = f", so nobody is paid any {card}" if step.scenario.bank.shortage == "skip" else ""
    yield f"Shortage: the bank owes {due} {card} and has {f'only {bank}' if bank else 'none'}{unpaid}."
    halves = {colour: step.held(colour, card) // 2 for colour in step.colours}
    if any(halves.values()):
        yield f"Everyone returns half their {card}: {_each(halves)}."


def _raid(step: _Step) -> Narration:
    """R5 and R6. Loot may be what the roller has just lost, so their cards are only counted."""
    lost = {colour: {card: -step.gain(colour, card) for card in CARDS} for colour in step.colours}
    losses, loot = {colour: _cards(cards) for colour, cards in lost.items()}, step.action.get("loot")
    if loot:
        own = loot + sum(lost[step.player].values())
        losses[step.player] = counted(own, "card") if own else ""
    victims = [f"{colour} loses {cards}" for colour, cards in losses.items() if cards]
    effects = [f"{capital('; '.join(victims))}." if victims else "Nobody loses a card."]
    if loot:
        effects.append(f"{capital(step.player)} has towers, and loots {counted(loot, 'card')}.")
    deed = f"{_rolled(step)} and sends the pirates to row {step.action['row']}"
    return Narration(step.player, deed, effects, [step.whole_row("raided")], "pirates" if victims else None)


def _payments(step: _Step) -> Iterator[str]:
    kind, player = step.action["type"], capital(step.player)
    fees = {colour: step.gain(colour, "gold") for colour in step.colours if colour != step.player}
    gains = {card: step.gain(step.player, card) for card in CARDS}
    spent = _cards({"gold": -gains["gold"] - sum(fees.values()), "influence": -gains["influence"]})
    if spent:
        equal = ", the influence to build over a tile of equal size" * (kind == "build" and gains["influence"] < 0)
        yield f"{player} {'returns' if kind == 'discard' else 'pays'} {spent}{equal}."
    if (usual := _list_price(step)) not in (None, -gains["gold"] - sum(fees.values())):
        yield f"Without their powers it would cost {usual} gold."
    if owed := [f"{gold} gold to {colour}" for colour, gold in fees.items() if gold]:
        yield f"{player} pays compensation: {listed(owed)}."
    if got := _cards(gains):
        yield f"{player} gets {got}."
    elif kind in _PAYOUTS:
        yield f"{player} gets nothing{', as the bank has run out' * (0 in (_in_bank(step, card) for card in CARDS))}."


def _list_price(step: _Step) -> int | None:
    """The gold that a build or a permit costs a player with no powers, at this step of any ladder (H2)."""
    rules, action, state = step.scenario, step.action, step.before
    match action["type"]:
        case "permit" | "bonus_permit":
            return int(rules.permits.costs[action["token"]])
        case "church":
            price, standing = rules.church.cost, len(state["church"])
        case "wall":
            is_east = action["side"].startswith("east")
            price = rules.walls.east_cost if is_east else rules.walls.side_cost
            standing = sum(len(run) for side, run in state["walls"].items() if side.startswith("east") == is_east)
        case "build":
            tile = rules.buildings[action["kind"]]
            owners = [one["owner"] for one in state["buildings"] if one["kind"] == action["kind"]]
            price, standing = tile.cost, len(owners) if tile.supply == "neutral" else owners.count(step.player)
        case _:
            return None
    return ladder(price)[: standing + 1][-1]


def _permits_lifted(step: _Step, lifted: Sequence[_Json]) -> Iterator[str]:
    names = [f"{permit['owner']}'s {token_name(step.scenario, permit['token'])}" for permit in lifted]
    if lifted and step.action["type"] == "bonus_move":
        yield f"It stood at {_place(lifted[0])}."
    elif lifted:
        unpaid = ", unpaid" * (step.action["type"] == "church")
        yield f"{capital(listed(names))} {'go' if names[1:] else 'goes'} back to hand{unpaid}."


def _removals(removed: Sequence[_Json]) -> Iterator[str]:
    for building in removed:
        yield f"{capital(building['owner'])}'s {kind_name(building['kind'])} at {_place(building)} is removed."


def _standing(step: _Step) -> Iterator[str]:
    for colour in sorted(step.colours, key=lambda colour: colour != step.player):
        changes: dict[str, list[str]] = {}
        for what, noun in (("cubes", "cube"), ("trade", "trade point")):
            if gain := step.gain(colour, what):
                amount = f"{counted(abs(gain), noun)} (now {step.held(colour, what) + gain})"
                changes.setdefault("gains" if gain > 0 else "loses", []).append(amount)
        if changes:
            yield f"{capital(colour)} {listed(f'{verb} {listed(amounts)}' for verb, amounts in changes.items())}."


def _starts_last_round(scenario: Scenario, line: _Json) -> bool:
    """H8."""
    game, state = scenario.game, line["state"]
    if game.ending != "round" or line["action"]["type"] not in ("build", "wall", "church"):
        return False
    has_cubes = state["players"][line["player"]]["cubes"] >= game.target_cubes
    return bool(has_cubes or (game.church_ends and len(state["church"]) == CHURCH_TILES))
