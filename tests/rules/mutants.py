"""`make mutants`: break one rule at a time in a copy of the project, and see that the tests notice.

The signature is left out, since it notices any change and proves nothing about the rules.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
# Rule, file in balance/_game/kernel, the right code, and the wrong code.
MUTANTS = [
    (
        "R1",
        "rolling.py",
        "here << rules.repeat_shift | here >> rules.repeat_shift",
        "here << rules.repeat_shift | here >> 1",
    ),
    ("R3", "rolling.py", "state.gold[player] // 2", "(state.gold[player] + 1) // 2"),
    ("R3", "rolling.py", "(influence) > influence_in_bank(state)", "(influence) >= influence_in_bank(state)"),
    ("R5", "building.py", "        if run >= EAST_TOP:\n", "        if run == EAST_TOP:\n"),
    ("R6", "rolling.py", "player != state.player or not rules.choose_loot", "player != state.player"),
    ("B3", "sites.py", "three), own & ~COUNT_MASK)", "three), own)"),
    ("B4", "building.py", "0, token_fee(rules, token)", "0, rules.token_value[token]"),
    ("B5", "sites.py", "state.player) >= overbuild_price(", "state.player) > overbuild_price("),
    ("B7", "phases.py", "state.empty & ~rules.trade_squares", "state.empty"),
    ("C2", "building.py", "stack[CHURCH_TILES - 1] = drawn", "stack[CHURCH_TILES - 1], stack[7] = stack[7], drawn"),
    ("P2", "permits.py", "while rules.nearest_row and 0", "while 0"),
    (
        "X2",
        "prices.py",
        "player, old), 0)",
        "player, old), -9)",
    ),
    ("E1", "phases.py", ">= rules.target_cubes or", "== rules.target_cubes or"),
    ("H1", "../scenario/merging.py", "data.get(str(players), _ABSENT)", "data.get(max(data), _ABSENT)"),
    ("H2", "terms.py", "state.run_length[NORTH] + state.run_length[SOUTH]", "state.run_length[NORTH]"),
    ("H3", "rolling.py", "influence -= 1 << (FIELD_BITS * player)", "influence &= ~(0xFFFF << (FIELD_BITS * player))"),
    ("H4", "board.py", "protection, site, sign, 0)", "protection, site, max(sign, 0), 0)"),
    ("H5", "board.py", "site] + rules.kind[kind].trade", "site] or rules.kind[kind].trade"),
    ("H6", "setup.py", "rules.start_cubes[player]", "rules.start_cubes[0]"),
    ("H7", "ending.py", "state.owed[state.player] = influence", "state.owed[state.player] = min(influence, 1)"),
    ("H8", "ending.py", "(gold << 8) + seat", "(gold << 8) - seat"),
    ("H9", "terms.py", "state.powers[player, power] * rules.power[power].adjust", "rules.power[power].adjust"),
    ("H9", "powers.py", "NOBODY if players & (players - 1) else lowest(players)", "lowest(players)"),
    ("dice", "rolling.py", "below(state, DICE_STREAM, 36)", "below(state, DICE_STREAM, 35)"),
]
KERNEL = Path("balance/_game/kernel")


def files_for(rule):
    """The quick ones, and those most likely to notice, come first."""
    cases = ["house_rules"] if rule.startswith("H") else ["rolling", "building", "permits", "house_rules"]
    return [f"tests/rules/test_{name}.py" for name in (*cases, "agreement", "chance")]


def first_failure(rule, file, right, wrong):
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder)
        for part in ("balance", "scenarios", "tests"):
            shutil.copytree(ROOT / part, copy / part, ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copy(ROOT / "pyproject.toml", copy)
        path = copy / KERNEL / file
        source = path.read_text()
        assert source.count(right) == 1, f"{file} no longer holds {right!r} just once"
        path.write_text(source.replace(right, wrong))
        command = [sys.executable, "-m", "pytest", "-x", "-q", "--tb=line", "-rf", *files_for(rule)]
        environment = os.environ | {"BALANCE_CACHE_DIR": str(copy / "cache"), "PYTHONPATH": folder}
        output = subprocess.run(command, cwd=copy, env=environment, capture_output=True, text=True).stdout
        assert "numba.core.errors" not in output, f"the mutant does not compile:\n{output}"
        return next((line.split()[1] for line in output.splitlines() if line.startswith("FAILED")), None)


if __name__ == "__main__":
    missed = 0
    for rule, *mutant in MUTANTS:
        if not sys.argv[1:] or rule in sys.argv[1:]:
            failure = first_failure(rule, *mutant)
            print(f"{rule}: {mutant[2].strip()}\n    {failure or 'NOT NOTICED'}", flush=True)
            missed += failure is None
    sys.exit(int(missed > 0))
