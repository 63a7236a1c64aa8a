"""A power in words (H9)."""

from balance._files.toml import Table
from balance._game.scenario.powers import adjusted_kind
from balance._game.scenario.wording.names import cards_text, kind_name, listed
from balance._game.scenario.wording.statements import Statement, Statements

_HOLDERS = {
    "all": "each player",
    "seat": "seat {}",
    "colour": "{}",
    "building": "the owner of each {}",
    "first": "whoever is alone with the most cubes as a turn begins",
    "last": "whoever is alone with the fewest cubes as a turn begins",
}
_EVENTS = {
    "turn": "after their own roll",
    "build": "after each of their builds",
    "build.wall": "after building a wall tile",
    "build.church": "after building a church tile",
    "permit": "after placing a permit",
}
# By key: the verb, the unit that is counted, and what it is for.
_ADJUSTMENTS = {
    "permits.costs": ("pays", "gold", "for any permit"),
    "walls.side_cost": ("pays", "gold", "for a north or south wall tile"),
    "walls.east_cost": ("pays", "gold", "for an east wall tile"),
    "church.cost": ("pays", "gold", "for a church tile"),
    "game.builds_per_turn": ("may make", "build", "in a turn"),
    "actions.take_gold": ("takes", "gold", "when placing no permit"),
    "actions.bonus_gold": ("takes", "gold", "from the bonus action"),
    "influence.overbuild": ("pays", "influence", "to build over a tile of equal size"),
    "influence.any_row": ("pays", "influence", "to place in any row"),
    "influence.move_permit": ("pays", "influence", "to move a permit"),
    "influence.upgrade_permit": ("pays", "influence", "to upgrade a permit"),
    "influence.extra_permit_sets": ("pays", "set", "of three colours for an extra permit"),
    "influence.bonus_gold_sets": ("pays", "set", "of three colours for bonus gold"),
    "pirates.cards_per_cube": ("loses", "card", "to pirates for each cube"),
    "pirates.loot_per_tower": ("loots", "card", "for each tower"),
    "hand.gold": ("may keep", "gold", "after their turn"),
    "hand.influence": ("may keep", "influence", "after their turn"),
}


def power_summary(name: str, power: Table) -> str:
    effects = [_adjustment(key, amount)[0] for key, amount in power["adjust"].items()]
    effects += [_gain(power)] if power["when"] else []
    verbs = ["", *(effect.partition(" ")[0] for effect in effects)]
    effects = [
        each.removeprefix("pays ") if verb == "pays" else each for verb, each in zip(verbs, effects, strict=False)
    ]
    return f"{_title(name)}: {_holder(power)} {listed(effects) if effects else 'gets nothing'}"


def power_statements(name: str, power: Table, other: Table) -> Statements:
    """Each part of it, and each that only `other`, another version of it, has."""
    path, title = ("powers", name), _title(name)
    yield (*path, "holder"), Statement(f"{title} belongs to {_holder(power)}", _holder(power))
    for key in power["adjust"] | other["adjust"]:
        effect, amount = _adjustment(key, power["adjust"].get(key, 0))
        yield (*path, "adjust", key), Statement(f"{title}: its holder {effect}", amount)
    if not power["when"]:
        yield (*path, "gain"), Statement(f"{title} gives no cards", "nothing")
    elif other["when"] in (None, power["when"]):
        yield (*path, "gain"), Statement(f"{title}: its holder {_gain(power)}", cards_text(power["gain"]))
    else:
        yield (*path, "when"), Statement(f"{title}: its holder {_gain(power)}", _gain(power).removeprefix("takes "))


def _title(name: str) -> str:
    return f'power "{kind_name(name)}"'


def _holder(power: Table) -> str:
    sort, _, which = power["holder"].partition(".")
    return _HOLDERS[sort].format(kind_name(which))


def _gain(power: Table) -> str:
    event = _EVENTS.get(power["when"]) or f"after building the {kind_name(power['when'].removeprefix('build.'))}"
    return f"takes {cards_text(power['gain'])} {event}"


def _adjustment(key: str, amount: int) -> tuple[str, str]:
    """The effect, and its amount alone."""
    kind = adjusted_kind(key)
    verb, unit, purpose = ("pays", "gold", f"for the {kind_name(kind)}") if kind else _ADJUSTMENTS[key]
    countable = unit not in ("gold", "influence")
    noun = unit + "s" if countable and abs(amount) != 1 else unit
    if not amount:
        return f"{verb} the usual {noun} {purpose}", "the usual"
    size = f"{abs(amount)} {'more' if amount > 0 else 'fewer' if countable else 'less'}"
    return f"{verb} {size} {noun} {purpose}", size
