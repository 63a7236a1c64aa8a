"""How often `balance check` cries wolf, and whether it sees a real change: python -m benchmarks.false_alarms"""

import argparse
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import balance

LEAST_PASSES, MOST_FAILS = 0.95, 0.01


def verdicts(label: str, baseline: Path, seeds: int, overrides: dict[str, int]) -> Counter[str]:
    """The baseline has seed 1, and the checks have the seeds after it."""
    started, counts, games = time.perf_counter(), Counter[str](), []
    for seed in range(2, 2 + seeds):
        summary = balance.check("standard", baseline=baseline, seed=seed, overrides=overrides).summary
        counts[summary["verdict"]] += 1
        games.append(summary["games"])
    print(
        f"{label}, {seeds} seeds: {counts['pass']} pass, {counts['inconclusive']} inconclusive, {counts['fail']} fail; "
        f"{len(summary['results'])} metrics; {statistics.fmean(games):,.0f} games on average and {max(games):,} at "
        f"most; {time.perf_counter() - started:.0f} s",
        flush=True,
    )
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="checks of the unchanged rules")
    parser.add_argument("--changed-seeds", type=int, default=40, help="checks of church.cost=5")
    parser.add_argument("--baseline-games", type=int, help="by default as many as check --update plays")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "baseline.json"
        balance.check("standard", baseline=baseline, update=True, seed=1, games=options.baseline_games)
        same = verdicts("Unchanged rules", baseline, options.seeds, {})
        changed = verdicts("church.cost=5", baseline, options.changed_seeds, {"church.cost": 5})
    quiet = same["pass"] >= LEAST_PASSES * options.seeds and same["fail"] <= MOST_FAILS * options.seeds
    return 0 if quiet and changed["fail"] == options.changed_seeds else 1


if __name__ == "__main__":
    sys.exit(main())
