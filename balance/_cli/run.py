"""The run command."""

from typing import Annotated, Any

import typer

from balance._cli import options
from balance._cli.printing import TextTable, results_folder, show_result


def run(
    scenarios: Annotated[
        list[str], typer.Argument(metavar="SCENARIO...", help="Scenario files, folders of them, or shipped names.")
    ],
    settings: options.Set = None,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = None,
    seed: options.Seed = None,
    precision: options.Precision = None,
    max_games: options.MaxGames = None,
    keep_games: Annotated[bool, typer.Option("--keep-games", help="Write a row for each game to Parquet.")] = False,
    threads: options.Threads = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    resume: options.Resume = False,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Play games and report on them. Several scenarios are set side by side."""
    from balance._studies.batch_loading import is_batch, load_all

    loaded = load_all(scenarios, lambda one: options.load_scenario(str(one), settings, players=players, bots=bots))
    batch = len(scenarios) > 1 or is_batch(scenarios[0])
    out = results_folder(out, "run", "batch" if batch else loaded[0].name)

    from balance._results.side_by_side import side_by_side
    from balance._studies import run as study

    result = study.run(
        loaded if batch else loaded[0],
        games=games,
        seed=seed,
        precision=precision,
        max_games=max_games,
        keep_games=keep_games,
        threads=threads,
        scheduler=scheduler,
        out=out,
        resume=resume,
        report=not no_report,
        progress=True,
    )
    if batch:
        tables = [side_by_side(result.summary["scenarios"], ["seat_gap", "turns.mean", "unfinished.rate"])]
        show_result(result, out, as_json, *tables)
    else:
        metrics = result.summary["metrics"]
        show_result(result, out, as_json, _win_rates(result.summary), _length(metrics), _economy(metrics))


def _figures(metrics: dict[str, Any], prefix: str, unit: str) -> dict[str, str]:
    """By the rest of the metric's name."""
    from balance._results.wording import figure

    return {
        name.removeprefix(prefix): figure(**metrics[name], unit=unit) for name in metrics if name.startswith(prefix)
    }


def _win_rates(summary: dict[str, Any]) -> TextTable:
    rows = []
    for kind in ("seat", "colour", "bot"):
        rates = _figures(summary["metrics"], f"win_rate.{kind}.", "share")
        if len(rates) > 1:
            rows += [[f"{kind} {name}", rate] for name, rate in rates.items()]
    return f"Win rates ({1 / summary['players']:.1%} is fair)", ["Who", "Wins (95% interval)"], rows


def _length(metrics: dict[str, Any]) -> TextTable:
    turns = _figures(metrics, "turns.", "turns")
    words = {"mean": "mean", "p10": "10% end by", "p50": "50% end by", "p90": "90% end by"}
    rows = [[word, turns[name]] for name, word in words.items()]
    rows.append(["unfinished", _figures(metrics, "unfinished.", "share")["rate"]])
    return "Length", ["Games", "Length"], rows


def _economy(metrics: dict[str, Any]) -> TextTable:
    rows = []
    for prefix, word in (("in.", "from "), ("out.", "to "), ("final", "left in hands")):
        gold, influence = (_figures(metrics, f"{card}.{prefix}", "") for card in ("gold", "influence"))
        rows += [
            [word + flow.replace("_", " "), gold.get(flow, ""), influence.get(flow, "")] for flow in gold | influence
        ]
    return "Cards per game, all players together", ["Flow", "Gold", "Influence"], rows
