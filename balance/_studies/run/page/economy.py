"""Where cards come from and where they go."""

from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.page import Plot, Section, TableView
from balance._results.text import item_words, say
from balance._studies.run.page.figures import Figures

_CARDS = ("gold", "influence")
_FLOW_WORDS = {"start": "starting hands", "shortage": "shortages", "hand_limit": "the hand limit"}
_HOUSE_FLOWS = ("powers", "hand_limit")


def economy(run: Figures) -> Section:
    plots = [_flows(run, card) for card in _CARDS]
    if run.has_winners:
        for suffix, title, when in (("", "in hand", "After each round."), ("_income", "income", "Made in each round.")):
            plots += [run.by_side(c + suffix, f"{c.capitalize()} {title}", "cards per player", when) for c in _CARDS]
    dry = say("After each round. It runs dry in ", run.cell("shortage.rate", SHARE), " of games.")
    stems = {card: f"round.bank_{card}" for card in _CARDS}
    colours = (charts.ORANGE, charts.PINK)
    plots.append(run.by_round("bank", "The bank", "cards", dry, stems, colours=colours))
    caption = "The round-by-round plots count only these games, so late rounds describe the long ones."
    stems = {"running": "round.running"}
    plots.append(run.by_round("running", "Games still going on", "% of all games", caption, stems, percent=True))
    rows = [
        [label, *(run.cell(name.format(card)) for card in _CARDS)]
        for label, name in {
            "Cards lost to pirates": "{}.out.pirates",
            "Cards looted": "{}.in.loot",
            "Shortages": "shortage.{}",
            "Cards returned in shortages": "{}.out.shortage",
        }.items()
    ]
    text = "Sources less sinks is exactly what is left in hands. A round is one turn of every player."
    return Section("Card economy", text, plots, [TableView("Pirates and shortages", ["Per game", *_CARDS], rows)])


def _flows(run: Figures, card: str) -> Plot:
    metrics, colours = {}, []
    for way, sign, colour in (("in", "+", charts.SKY), ("out", "−", charts.ORANGE)):
        flows = {
            flow: name
            for flow, name in run.named(f"{card}.{way}.").items()
            if run[name].value or flow not in _HOUSE_FLOWS
        }
        for flow in sorted(flows, key=lambda flow: -run[f"{card}.{way}.{flow}"].value):
            metrics[f"{_FLOW_WORDS.get(flow) or item_words(flow)} {sign}"] = flows[flow]
            colours.append(colour)
    metrics["left in hands ="] = f"{card}.final"
    return run.rows(
        f"economy_{card}",
        f"{card.capitalize()}: sources and sinks",
        "cards per game, all players together",
        "Sources (+) bring cards into hands, and sinks (−) take them out.",
        metrics,
        colours=[*colours, charts.GREY],
    )
