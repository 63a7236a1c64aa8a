"""Where cards come from and where they go."""

from balance._metrics.declaration import SHARE
from balance._report import charts
from balance._report.canvas import Entry
from balance._report.colours import GREY, ORANGE, SKY
from balance._report.page import Plot, Section, TableView, for_look_up
from balance._results.text import say
from balance._studies.run.overview import FLOWS
from balance._studies.run.page.figures import PER_GAME, Figures

_CARDS = ("gold", "influence")
_HOUSE_FLOWS = ("powers", "hand_limit")


def economy(run: Figures) -> Section:
    plots = [_flows(run, card) for card in _CARDS]
    caption = "All but taking gold are paid for with influence."
    plots += run.bars("actions", "How often each action is used", PER_GAME, caption, run.items("used."))
    dry = say("After each round. It runs dry in ", run.cell("shortage.rate", SHARE), " of games.")
    plots.append(run.by_round("bank", "The bank", "cards", dry, {card: f"round.bank_{card}" for card in _CARDS}))
    if run.has_winners:
        for suffix, title, when in (("", "in hand", "After each round."), ("_income", "income", "Made in each round.")):
            plots += [run.by_side(c + suffix, f"{c.capitalize()} {title}", "cards per player", when) for c in _CARDS]
    caption = "The round-by-round plots count only these games, so late rounds describe the long ones."
    plots.append(run.by_round("running", "Games still going on", "", caption, {"fast bots": "round.running"}, SHARE))
    rows = [
        [label, *(run.cell(name.format(card)) for card in _CARDS)]
        for label, name in {
            "Cards lost to pirates": "{}.out.pirates",
            "Cards looted": "{}.in.loot",
            "Shortages": "shortage.{}",
            "Cards returned in shortages": "{}.out.shortage",
        }.items()
    ]
    table = TableView("Pirates and shortages", ["Per game", "Gold", "Influence"], rows, folded=True)
    text = "Where cards come from and go, what hands and the bank hold round by round, and which actions are used."
    return Section("Gold and influence", text, plots=for_look_up(*plots), tables=[table])


def _flows(run: Figures, card: str) -> Plot:
    metrics, colours = {}, []
    for way, word, colour in (("in", "+", SKY), ("out", "−", ORANGE)):
        flows = run.named(f"{card}.{way}.")
        for flow in sorted(flows, key=lambda flow: -run[f"{card}.{way}.{flow}"].value):
            if run[flows[flow]].value or flow not in _HOUSE_FLOWS:
                metrics[f"{FLOWS.get(flow, flow)} {word}"] = flows[flow]
                colours.append(colour)
    return charts.row_plot(
        f"economy_{card}",
        f"Where {card} comes from and goes",
        "What is gained, less what is spent or lost, is exactly what is left in hands.",
        run.rows(metrics | {"left in hands": f"{card}.final"}, [*colours, GREY]),
        "",
        "cards per game, all players together",
        bars=True,
        legend=[Entry("gained", SKY, "bar"), Entry("spent or lost", ORANGE, "bar")],
    )
