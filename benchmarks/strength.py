"""How strong the shipped bots are: python -m benchmarks.strength"""

import balance
from balance._game.bots.scripts.resolve import style_names

GAMES, SEARCH_GAMES = 50_000, 600


def win_rate(bot: str, rival: str, games: int) -> str:
    metrics = balance.run("standard", bots=[bot, *[rival] * 3], games=games, report=False).metrics
    value, low, high = 100 * metrics.loc[f"win_rate.bot.{bot}"]
    return f"{value:.1f}% ({low:.1f} to {high:.1f})"


def main() -> None:
    print("| Bot | Against 3 `random` | Against 3 `balanced` | Four of it: turns | Unfinished |\n|---|---|---|---|---|")
    for bot in ("balanced", *style_names()):
        own = balance.run("standard", bots=bot, games=GAMES, report=False).metrics["value"]
        rates = win_rate(bot, "random", GAMES), "" if bot == "balanced" else win_rate(bot, "balanced", GAMES)
        print(f"| `{bot}` | {' | '.join(rates)} | {own['turns.mean']:.1f} | {own['unfinished.rate']:.2%} |", flush=True)
    for bot in ("search:25", "search:75", "search"):
        print(f"| `{bot}` | | {win_rate(bot, 'balanced', SEARCH_GAMES)} | | |", flush=True)


if __name__ == "__main__":
    main()
