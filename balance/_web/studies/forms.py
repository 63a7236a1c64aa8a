"""What the forms of the studies offer, under the editor's rules."""

from collections.abc import Iterator

from balance._game.scenario import Scenario, parse_key, toml_value
from balance._game.scenario.model import NOT_RULES
from balance._game.scenario.wording import item_name, key_label
from balance._game.scenario.wording.names import capital
from balance._metrics.catalogue import BAN_EFFECT, TOPICS, targets_of
from balance._metrics.declaration import SHARE
from balance._web.rules.form import form_of
from balance._web.tasks import Json

_BY_SEAT = ("start.gold", "start.influence", "start.cubes")


def offers(rules: Scenario) -> Json:
    from balance._studies.price.items import priced_items

    keys = [
        {"title": section["title"], "options": options}
        for section in form_of(rules, rules, ())
        if (options := [key for control in _controls(section) for key in _keys(rules, control)])
    ]
    metrics = [metric for metric in targets_of(rules, rules.run.bots).values() if not metric.family.detail]
    topics = [
        {
            "title": title,
            "options": [
                {"key": one.name, "label": one.label, "unit": "%" if one.unit == SHARE else one.unit}
                for one in metrics
                if one.family in families
            ],
        }
        for title, families in (TOPICS | {"What a ban costs": [BAN_EFFECT]}).items()
    ]
    return {
        "keys": keys,
        "metrics": [topic for topic in topics if topic["options"]],
        "items": [{"key": item.name, "label": capital(item_name(rules, item.name))} for item in priced_items(rules)],
        "ownTargets": list(rules.targets),
        "games": rules.run.games,
    }


def _controls(section: Json) -> list[Json]:
    of_powers = [control for power in section.get("powers", ()) for control in power["fields"]]
    return [*section["fields"], *section.get("tiles", ()), *of_powers]


def _keys(rules: Scenario, control: Json) -> Iterator[Json]:
    """Each with its value now, and some values to try."""
    key, value = control["key"], control.get("value")
    if parse_key(key)[0] in NOT_RULES or key.startswith(("board.huts", "trade.fields", "church.site")):
        return
    for item in control.get("items", ()):
        yield from _keys(rules, item)
    about = {"key": key, "label": control["label"]}
    if control["kind"] == "number":
        middle = 6 if value is None else value
        step = max(middle // 10, 1)
        ends = max(middle - 2 * step, control["min"]), min(middle + 2 * step, control["max"])
        about |= {"now": toml_value(value), "values": "{}..{}".format(*ends) + f":{step}" * (step > 1)}
        yield about
        for seat in range(rules.game.players) if key in _BY_SEAT else ():
            yield about | {"key": f"{key}[{seat}]", "label": key_label(rules, f"{key}[{seat}]")}
    elif control["kind"] == "switch":
        yield about | {"now": toml_value(value), "values": "false,true"}
    elif control["kind"] == "choice":
        words = [str(option["set"][key]) for option in control["options"]]
        yield about | {"now": words[control["chosen"]], "values": ",".join(words)}
