"""Every metric. Tables, targets, comparisons, baselines and the manual all read this list.

In a ratio, `c` holds the counters by group of games and `s` is the Setting.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from balance._errors import InputError
from balance._files.words import nearest, shown
from balance._game.bots.scripts.vocabulary import ACTIONS
from balance._game.kernel.labels import ACTION_ITEM, FATES, FLOWS, KIND_ITEM, ROUND_FIGURES
from balance._game.scenario import Scenario, by_seat, ladder
from balance._game.scenario.model import Building
from balance._metrics.declaration import CARDS, SHARE, Family, Metric, Setting

_TIMES = "times per game"
_Count = Callable[..., Any]


def _per_game(name: str, unit: str, count: _Count, meaning: str, label: str = "") -> Family:
    return Family(name, unit, "mean", lambda c, s, *at: (count(c, *at), c["games"]), meaning, label=label)


def _per_finished(name: str, unit: str, counter: str, meaning: str, label: str = "") -> Family:
    return Family(name, unit, "mean", lambda c, s: (c[counter], c["finished"]), meaning, label=label)


def _uses(c: Any, item: int) -> Any:
    return c["uses"][:, :, item].sum(axis=1)


def _action(c: Any, name: str) -> Any:
    return _uses(c, ACTION_ITEM + list(ACTIONS).index(name))


def _places(s: Setting, role: int) -> int:
    return s.bots.count(list(dict.fromkeys(s.bots))[role])


def _on_side(s: Setting, side: int) -> int:
    return s.players - 1 if side else 1


def _stays(c: Any, token: int) -> Any:
    return c["token_fates"][:, token].sum(axis=1)


def _built(c: Any, kind: int) -> Any:
    return _uses(c, KIND_ITEM + kind)


def _flows(card: str, way: str, meanings: dict[str, str]) -> list[Family]:
    def family(flow: str, meaning: str) -> Family:
        def ratio(c: Any, s: Setting) -> tuple[Any, Any]:
            return c[f"{card}_{way}"][:, FLOWS.index(flow)], c["games"]

        method: Any = "exact" if flow == "start" else "mean"
        return Family(f"{card}.{way}.{flow}", CARDS, method, ratio, f"{card.capitalize()} {meaning}")

    return [family(flow, meaning) for flow, meaning in meanings.items()]


def _by_round(figure: str, unit: str, meaning: str) -> Family:
    def ratio(c: Any, s: Setting, side: int, index: int) -> tuple[Any, Any]:
        return c["rounds"][:, index, side, ROUND_FIGURES.index(figure)], c["round_games"][:, index] * _on_side(s, side)

    name = f"round.{figure}.{{side}}.{{round}}"
    return Family(name, unit, "mean", ratio, meaning + " round {round}: {side}", correlation=True, detail=True)


def _rule(name: str, count: str | _Count, meaning: str) -> Family:
    counted: _Count = (lambda c: c["events"][count]) if isinstance(count, str) else count
    return Family(f"rule.{name}", _TIMES, "mean", lambda c, s: (counted(c), c["games"]), meaning, detail=True)


def _house_rule(name: str, used: Callable[[Scenario], object], count: str | _Count, meaning: str) -> Family:
    return replace(_rule(name, count, meaning), only_if=used)


def _builds_under(name: str, has_rule: Callable[[Building], object], meaning: str) -> Family:
    """A house rule that some kinds of building have."""

    def ratio(c: Any, s: Setting) -> tuple[Any, Any]:
        kinds = [kind for kind, tile in enumerate(s.scenario.buildings.values()) if has_rule(tile)]
        return sum(_built(c, kind) for kind in kinds), c["games"]

    def used(scenario: Scenario) -> bool:
        return any(has_rule(tile) for tile in scenario.buildings.values() if tile.supply != "starter")

    return Family(f"rule.{name}", _TIMES, "mean", ratio, meaning, detail=True, only_if=used)


def _is_ladder(price: int | list[int]) -> bool:
    return len(set(ladder(price))) > 1


# fmt: off
OUTCOME = [
    Family("win_rate.seat.{seat}", SHARE, "trials", lambda c, s, seat: (c["seat_wins"][:, seat], c["finished"]),
           "Win rate of seat {seat}"),
    Family("win_rate.colour.{colour}", SHARE, "trials",
           lambda c, s, colour: (c["colour_wins"][:, colour], c["colour_places"][:, colour]), "Win rate of {colour}"),
    Family("win_rate.bot.{bot}", SHARE, "trials",
           lambda c, s, role: (c["role_wins"][:, role], c["finished"] * _places(s, role)), "Win rate of the bot {bot}"),
    Family("seat_gap", SHARE, "gap", "win_rate.seat.{seat}", "Gap between the best and worst seats' win rates",
           label="Gap between best and worst seat"),
    Family("colour_gap", SHARE, "gap", "win_rate.colour.{colour}", "Gap between the best and worst colours' win rates",
           label="Gap between best and worst colour"),
    _per_finished("turns.mean", "turns", "finished_turns", "Mean length of finished games", "Game length"),
    Family("rounds.mean", "rounds", "mean", lambda c, s: (c["finished_turns"], c["finished"] * s.players),
           "Mean length of finished games in rounds", label="Game length in rounds"),
    Family("turns.p10", "turns", "percentile", 10, "Length that a tenth of finished games do not exceed",
           label="Length of a short game (1 in 10 is shorter)"),
    Family("turns.p50", "turns", "percentile", 50, "Median length of finished games", label="Length of a typical game"),
    Family("turns.p90", "turns", "percentile", 90, "Length that nine tenths of finished games do not exceed",
           label="Length of a long game (1 in 10 is longer)"),
    Family("unfinished.rate", SHARE, "trials", lambda c, s: (c["games"] - c["finished"], c["games"]),
           "Share of games left unfinished", label="Unfinished games"),
]

ECONOMY = [
    *_flows("gold", "in", {
        "start": "in starting hands", "production": "produced by buildings", "take_gold": "taken instead of a permit",
        "bonus_gold": "from the bonus action", "compensation": "received as compensation", "loot": "looted",
        "powers": "gained from powers"}),
    *_flows("gold", "out", {
        "buildings": "spent on buildings", "walls": "spent on walls", "church": "spent on the church",
        "permits": "spent on placing permits", "upgrade_permit": "spent on upgrading permits",
        "compensation": "paid as compensation", "pirates": "lost to pirates", "shortage": "returned in shortages",
        "hand_limit": "returned over the hand limit"}),
    _per_game("gold.final", CARDS, lambda c: c["gold_final"], "Gold left in hands at the end"),
    *_flows("influence", "in", {
        "start": "in starting hands", "production": "produced by buildings", "walls": "from wall tiles",
        "loot": "looted", "powers": "gained from powers"}),
    *_flows("influence", "out", {
        "overbuild": "spent on building over an equal tile", "any_row": "spent on placing in any row",
        "move_permit": "spent on moving permits", "upgrade_permit": "spent on upgrading permits",
        "extra_permit": "spent on extra permits", "bonus_gold": "spent on bonus gold", "pirates": "lost to pirates",
        "shortage": "returned in shortages",
        "hand_limit": "returned over the hand limit"}),
    _per_game("influence.final", CARDS, lambda c: c["influence_final"], "Influence left in hands at the end"),
    _per_game("shortage.gold", _TIMES, lambda c: c["events"]["gold_shortage"], "Gold shortages"),
    _per_game("shortage.influence", _TIMES, lambda c: c["events"]["influence_shortage"], "Influence shortages"),
    Family("shortage.rate", SHARE, "trials", lambda c, s: (c["dry_games"], c["games"]),
           "Share of games in which the bank runs dry", label="Games in which the bank runs dry"),
]

TOKENS = [
    _per_game("permits.placed.{token}", _TIMES, _uses, "Times that the {token} is placed"),
    Family("permits.pick_rate.{token}", SHARE, "share",
           lambda c, s, token: (c["token_picked"][:, token], c["token_offered"][:, token]),
           "Pick rate of the {token} at step 3, when in hand and affordable",
           label="How often the {token} is placed when it can be"),
    Family("permits.wait.{token}", "turns", "mean", lambda c, s, token: (c["token_wait"][:, token], _stays(c, token)),
           "Mean stay of the {token} on a square", label="Turns that the {token} waits on the board"),
    Family("permits.end.{fate}.{token}", SHARE, "share",
           lambda c, s, fate, token: (c["token_fates"][:, token, fate], _stays(c, token)),
           "Share of the placings of the {token} that end up {fate}", label="How often the {token} is {fate}"),
    _per_game("permits.paid.{token}", CARDS, lambda c, token: c["token_paid"][:, token],
              "Gold paid for the {token}, upgrades included"),
    _per_game("permits.compensation.{token}", CARDS, lambda c, token: c["token_compensation"][:, token],
              "Compensation paid for the {token}"),
]

BUILDING = [
    _per_game("built.{build}", _TIMES, _uses, "Builds of the {build}", "Times that the {build} is built"),
    Family("buildings.pick_rate.{kind}", SHARE, "share",
           lambda c, s, kind: (c["kind_picked"][:, kind], c["kind_offered"][:, kind]),
           "Pick rate of the {kind} in turns when it could be built",
           label="How often the {kind} is built when it can be"),
    Family("buildings.turn.{build}", "turns", "mean", lambda c, s, item: (c["built_turn"][:, item], _uses(c, item)),
           "Mean turn on which the {build} is built", label="Turn on which the {build} is built"),
    Family("buildings.life.{kind}", "turns", "mean", lambda c, s, kind: (c["kind_life"][:, kind], _built(c, kind)),
           "Mean time that the {kind} stands, until its removal or the end", label="Turns that the {kind} stands"),
    Family("buildings.lost.{kind}", SHARE, "share", lambda c, s, kind: (c["kind_removed"][:, kind], _built(c, kind)),
           "Share of {kind} builds that are later removed", label="How often the {kind} is later removed"),
    _per_game("buildings.removed.{tile}", _TIMES, lambda c, kind: c["kind_removed"][:, kind],
              "Removals of the {tile}", "Times that the {tile} is removed"),
    Family("buildings.payback.{earner}", "cards per build", "mean",
           lambda c, s, kind: (c["kind_paid"][:, kind], _built(c, kind)),
           "Cards that one {earner} produces, shortages aside", label="Cards that one {earner} earns"),
    Family("cubes.{side}.{source}", "cubes per player", "mean",
           lambda c, s, side, source: (c["cubes"][:, side, source], c["finished"] * _on_side(s, side)),
           "Final cubes from {source}: {side}", correlation=True, label="Cubes that {side} gets from {source}"),
]

CHOICES = [
    _per_game("used.{action}", _TIMES, _uses, "Uses of the action: {action}", "{action}: times used"),
    Family("idle.rate", SHARE, "share", lambda c, s: (c["idle_turns"], c["placing_turns"]),
           "Share of turns with nothing to build or place", label="Turns with nothing to build or place"),
    Family("bot.{bot}.{item}", "times per game and player", "mean",
           lambda c, s, role, item: (c["uses"][:, role, item], c["games"] * _places(s, role)),
           "{item}: uses by the bot {bot}", detail=True),
]

TENSION = [
    _per_finished("lead_changes", _TIMES, "lead_changes", "Changes of the sole leader", "Changes of lead"),
    _per_finished("margin", "cubes", "margin", "The winner's lead over the runner-up", "Winning margin"),
    _per_finished("comeback", "cubes", "comeback", "The most that the winner was ever behind", "The winner's comeback"),
    Family("leader_wins.halfway", SHARE, "trials", lambda c, s: (c["halfway_won"], c["halfway_led"]),
           "Win rate of the sole leader at halfway", correlation=True, label="How often the halfway leader wins"),
    Family("leader_wins.round.{round}", SHARE, "trials", lambda c, s, r: (c["round_won"][:, r], c["round_led"][:, r]),
           "Win rate of the sole leader after round {round}", correlation=True, detail=True),
]

POWERS = [
    _per_game("powers.fired.{power}", _TIMES, lambda c, power: c["power_gains"][:, power],
              "Gains from the power {power}, with all its copies counted as one"),
    Family("powers.held.{power}", SHARE, "share", lambda c, s, power: (c["power_turns"][:, power], c["turns"]),
           "Share of turns taken by a player who holds the power {power}"),
]

ROUNDS = [
    _by_round("gold", "cards per player", "Gold in hand after"),
    _by_round("influence", "cards per player", "Influence in hand after"),
    _by_round("gold_income", "cards per player", "Gold produced in"),
    _by_round("influence_income", "cards per player", "Influence produced in"),
    _by_round("cubes", "cubes per player", "Cubes after"),
    Family("round.bank_gold.{round}", "cards", "mean", lambda c, s, r: (c["bank_gold"][:, r], c["bank_games"][:, r]),
           "Gold in the bank after round {round}", detail=True),
    Family("round.bank_influence.{round}", "cards", "mean",
           lambda c, s, r: (c["bank_influence"][:, r], c["bank_games"][:, r]),
           "Influence in the deck and discards after round {round}", detail=True),
    Family("round.running.{round}", SHARE, "trials", lambda c, s, r: (c["bank_games"][:, r], c["games"]),
           "Share of games that go on after round {round}", detail=True),
]

RULES = [
    _rule("R1.repeat", "repeat", "A repeated roll diverts the ship"),
    _rule("R2.production", "production", "The ship's row has buildings that produce"),
    _rule("R3.gold", "gold_shortage", "The bank is short of gold"),
    _rule("R3.influence", "influence_shortage", "The bank is short of influence"),
    _rule("R4.reshuffle", "reshuffle", "The influence deck runs out and the discards are shuffled"),
    _rule("R5.pirates", "pirates", "A 7 is rolled"),
    _rule("R6.loot", lambda c: (c["gold_in"] + c["influence_in"])[:, FLOWS.index("loot")], "A card is looted"),
    _rule("B1.build", lambda c: c["uses"][:, :, KIND_ITEM:ACTION_ITEM].sum(axis=(1, 2)), "A building is built"),
    _rule("B2.permit_used", lambda c: c["token_fates"][:, :, :FATES.index("moved")].sum(axis=(1, 2)),
          "A permit is built on"),
    _rule("B3.contest", "shared_site", "A build outbids a rival's permit"),
    _rule("B4.compensation", "compensation", "Compensation is paid for a permit"),
    _rule("B5.smaller", "smaller_removed", "A smaller building is built over"),
    _rule("B5.equal", lambda c: _action(c, "overbuild"), "Influence is paid to build over an equal building"),
    _rule("B6.removed", lambda c: c["kind_removed"].sum(axis=1), "A building is removed"),
    _rule("B7.resettled", "resettled", "A hut is set down again"),
    _rule("B7.lost", "hut_lost", "A hut fits nowhere and leaves the game"),
    _rule("B8.won", "trade_cube_won", "A trade cube is gained"),
    _rule("B8.lost", "trade_cube_lost", "A trade cube is lost"),
    _rule("W1.side", lambda c: _action(c, "wall") - c["events"]["east_wall"], "A north or south wall tile is built"),
    _rule("W1.east", "east_wall", "An east wall tile is built"),
    _rule("W2.tower", "tower", "A wall tile is a tower"),
    _rule("C1.church", lambda c: _action(c, "church"), "A church tile is laid"),
    _rule("C2.first", "church_founded", "The first church tile is chosen"),
    _rule("C3.permit", lambda c: c["token_fates"][:, :, FATES.index("church")].sum(axis=1),
          "The church sends a permit back"),
    _rule("C3.building", "church_removal", "The church removes a building"),
    _rule("P1.permit", lambda c: c["token_picked"].sum(axis=1) - _action(c, "any_row") - c["events"]["full_row"],
          "A permit is placed in the ship's row"),
    _rule("P2.full_row", "full_row", "A permit is placed beside a full row"),
    _rule("P3.any_row", lambda c: _action(c, "any_row"), "Influence is paid to place in any row"),
    _rule("P4.gold", lambda c: _action(c, "take_gold"), "Gold is taken instead of a permit"),
    _rule("P4.short_bank", "short_payout", "A short bank pays only what it has (also W2 and X4)"),
    _rule("X1.move", lambda c: _action(c, "move_permit"), "A permit is moved"),
    _rule("X2.upgrade", lambda c: _action(c, "upgrade_permit"), "A permit is upgraded"),
    _rule("X3.extra", lambda c: _action(c, "extra_permit"), "An extra permit is placed"),
    _rule("X4.gold", lambda c: _action(c, "bonus_gold"), "Bonus gold is taken"),
    _rule("E1.win", lambda c: c["finished"], "A player wins"),
    _rule("E2.unfinished", lambda c: c["games"] - c["finished"], "The last turn passes with no winner"),
    _builds_under("H2.building", lambda tile: _is_ladder(tile.cost), "A building is bought on a price ladder"),
    _house_rule("H2.side", lambda s: _is_ladder(s.walls.side_cost),
                lambda c: _action(c, "wall") - c["events"]["east_wall"],
                "A north or south wall tile is bought on a price ladder"),
    _house_rule("H2.east", lambda s: _is_ladder(s.walls.east_cost), "east_wall",
                "An east wall tile is bought on a price ladder"),
    _house_rule("H2.church", lambda s: _is_ladder(s.church.cost), lambda c: _action(c, "church"),
                "A church tile is bought on a price ladder"),
    _builds_under("H3.income", lambda tile: tile.pays.gold + tile.pays.influence > 1,
                  "A building that pays several cards is built"),
    _builds_under("H4.protected", lambda tile: tile.protected, "A protected building is built"),
    _builds_under("H5.trade", lambda tile: tile.trade, "A building with trade points of its own is built"),
    _house_rule("H6.head_start", lambda s: any(by_seat(s.start.cubes, s.game.players)), lambda c: c["games"],
                "A game begins with a head start"),
    _house_rule("H7.discard", lambda s: (s.hand.gold, s.hand.influence) != (None, None), "over_limit",
                "A hand is cut down to its limit"),
    _house_rule("H8.round", lambda s: s.game.ending == "round", "round_played_out", "The last round is played out"),
    _house_rule("H8.church", lambda s: s.game.church_ends, "church_ending", "The ninth church tile brings the end"),
    _house_rule("H8.tie", lambda s: s.game.ending == "round" or s.game.church_ends, "tie_broken",
                "A tie for the most cubes is broken"),
    _house_rule("H9.held", lambda s: s.powers, lambda c: c["power_turns"].sum(axis=1),
                "A player holds a power in their turn"),
    _house_rule("H9.gain", lambda s: any(power.when for power in s.powers.values()),
                lambda c: c["power_gains"].sum(axis=1), "A power answers a move with a gain"),
]
# fmt: on

BAN_EFFECT = Family("ban_effect.{bannable}", SHARE, "trials", "", "Win rate lost to a ban on {bannable}")

TOPICS = {
    "Outcome": OUTCOME,
    "Card economy": ECONOMY,
    "Tokens": TOKENS,
    "Buildings": BUILDING,
    "Choices": CHOICES,
    "Tension": TENSION,
    "Powers": POWERS,
    "Round by round": ROUNDS,
    "Rule coverage": RULES,
}


def metrics_of(scenario: Scenario, bots: Sequence[str]) -> dict[str, Metric]:
    """`bots` holds the name of each player's bot."""
    setting = Setting(scenario, bots)
    families = (family for topic in TOPICS.values() for family in topic)
    return {metric.name: metric for family in families for metric in family.metrics(setting)}


def targets_of(scenario: Scenario, bots: Sequence[str]) -> dict[str, Metric]:
    """What a target may name: the metrics, and the effect of each ban, which takes games of its own."""
    return metrics_of(scenario, bots) | {metric.name: metric for metric in BAN_EFFECT.metrics(Setting(scenario, bots))}


def require_metrics(names: Iterable[str], known: Iterable[str], where: str) -> None:
    """`where` starts the message, as in "my.toml: targets"."""
    choices = list(known)
    for name in names:
        if name not in choices:
            hint = f"Did you mean {close}? " if (close := nearest(name, choices)) else ""
            complaint = f"{shown(name)} is not a metric under these rules and bots."
            raise InputError(f"{where}: {complaint} {hint}`balance metrics` lists them.")
