"""How often the second opinion confirms a difference between rules and themselves: python -m benchmarks.second_opinion

The two sides have other seeds, and their experts other practice.
"""

import argparse
import sys
import time

import balance

MOST_ALARMS = 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=100)
    parser.add_argument("--games", type=int, default=20_000, help="of the fast bots, a side")
    parser.add_argument("--practice", type=int, default=1_000, help="games for each network")
    parser.add_argument("--practices", type=int, default=15, help="different ones; each try has another pair of them")
    options, started, confirmed, told = parser.parse_args(), time.perf_counter(), 0, 0
    pairs = [
        (a, (a + step) % options.practices) for step in range(1, options.practices) for a in range(options.practices)
    ]
    for attempt in range(options.tries):
        first, second = pairs[attempt % len(pairs)]
        result = balance.compare(
            "standard",
            overrides={"expert.practice": options.practice, "expert.seed": first},
            changes={"run.seed": 2 * attempt + 2, "expert.seed": second},
            seed=2 * attempt + 1,
            games=options.games,
            second_opinion=True,
        )
        opinions = result.summary["second_opinion"]["differences"]
        # Stricter than counting verdicts: any difference past its tolerance counts, however unsure.
        alarms = [
            name
            for name, row in result.summary["differences"].items()
            if abs(row["value"]) > row["tolerance"] and opinions.get(name, {}).get("agreement") == "confirmed"
        ]
        doubts = [text for text in result.findings if "stronger play" in text]
        confirmed, told = confirmed + bool(alarms), told + bool(doubts)
        print(f"Try {attempt + 1}: {', '.join(alarms) or 'no confirmed difference'}", *doubts, sep="\n  ", flush=True)
    print(
        f"{confirmed} of {options.tries} tries confirm a difference, and in {told} the experts alone claim one; "
        f"{time.perf_counter() - started:.0f} s"
    )
    return int(confirmed > MOST_ALARMS * options.tries)


if __name__ == "__main__":
    sys.exit(main())
