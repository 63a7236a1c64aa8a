"""Many of these aim at gold.in.start, which is the sum of the starting hands: the right answer is known exactly."""

import itertools
import tomllib
from pathlib import Path

import pytest

import balance
from balance._game.bots.scripts.bot import Bot
from balance._game.scenario import changes, rules_data
from balance._runner.session import Session
from balance._studies.tune.search import Search
from balance._studies.tune.space import Space
from balance._studies.tune.targets import Bounds, read_targets

QUICK = "--games 2"


@pytest.mark.parametrize(
    ("texts", "bounds"),
    [
        (["m.1<=0.03"], Bounds(max=0.03)),
        (["m.1 < 3%"], Bounds(max=0.03)),
        (["m.1>=2"], Bounds(min=2)),
        (["2<=m.1"], Bounds(min=2)),
        (["60 <= m.1 <= 90"], Bounds(60, 90)),
        (["m.1=60..90"], Bounds(60, 90)),
        (["m.1>=1e-7", "m.1<=90", "m.1<=95"], Bounds(1e-7, 90)),
    ],
)
def test_targets_are_read_and_written_back(texts, bounds):
    (target,) = read_targets(texts).values()
    assert target.bounds("m.1", 1) == bounds
    assert read_targets(target.texts("m.1")) == {"m.1": target}


def test_points_come_nearest_first():
    axes = {"church.cost": [9, 5, 7, 1], "walls.side_cost": [3, 4, 5], "bank.shortage": ["pay", "skip"]}
    space = Space(balance.load("standard"), axes, [4])
    found = [space.settings(point).values() for point in space.nearest_first()]
    sizes = [abs(church - 7) / 8 + abs(wall - 2) / 2 + (shortage == "pay") for church, wall, shortage in found]
    assert sorted(map(tuple, found)) == sorted(itertools.product(*axes.values()))
    assert sizes == sorted(sizes)


def test_steps_are_scaled_by_their_range(answer):
    summary = answer(
        f"tune standard --vary start.gold[0]=3..6 --vary start.gold[1]=0..12 --target gold.in.start>=15 {QUICK}"
    )
    assert (summary["set"], summary["met"]) == ({"start.gold[0]": 3, "start.gold[1]": 6}, True)
    assert summary["metrics"]["gold.in.start"]["value"] == 15
    assert [(other["changed"], other["status"]) for other in summary["runners_up"][:2]] == [
        ({"start.gold[1]": 7}, "met"),
        ({"start.gold[1]": 8}, "met"),
    ]
    text = Path("reports/standard-tune/tuned.toml").read_text()
    assert tomllib.loads(text) == {"extends": "standard", "start": {"gold": [3, 6, 3, 3]}}


def test_optuna_finds_a_far_answer_in_a_large_grid_and_it_is_pared_down():
    vary = {"start.gold[0]": "0..30", "church.cost": "0..30", "walls.side_cost": "0..30"}
    summary = balance.tune("standard", vary, "gold.in.start>=29", games=1, trials=100).summary
    assert (summary["met"], summary["changed"]) == (True, {"start.gold[0]": 20})
    assert summary["tried"] <= 100 and not summary["tried_all_smaller"]


def test_steps_from_the_best_so_far_find_an_answer_that_needs_many_keys():
    vary = {f"start.gold[{seat}]": "3..8" for seat in range(4)}
    summary = balance.tune("standard", vary, "gold.in.start>=32", games=1, trials=60).summary
    assert summary["met"] and summary["metrics"]["gold.in.start"]["value"] == 32


@pytest.fixture
def played(monkeypatch):
    jobs, measure = [], Session.measure
    monkeypatch.setattr(Session, "measure", lambda self, some, *more: jobs.extend(some) or measure(self, some, *more))
    return jobs


def test_a_rule_set_that_candidates_share_is_played_once(played):
    vary = ["start.gold.2=3..6", "start.gold.3=3..6"]
    summary = balance.tune("standard", vary, "gold.in.start>=99", players=[2, 3], games=2).summary
    searched = [job for job in played if job.seed == summary["seed"]]
    assert summary["tried"] == 16 and len(searched) == 4 + 4 + 2  # and today's rules, before the search


def test_no_ban_is_played_for_a_candidate_that_another_target_rules_out(played):
    targets = ["gold.in.start>=20", "ban_effect.church>=-0.9"]
    assert balance.tune("standard", "start.gold=3..5", targets, games=40).summary["set"] == {"start.gold": 5}
    assert {job.scenario.start.gold for job in played if job.bots[0].ban and job.seed == 1} == {5}


def test_the_fast_bots_shortlist_a_large_grid_and_the_experts_confirm(played, monkeypatch):
    monkeypatch.setattr("balance._studies.pace._WORK", 4 * Bot("expert", "expert").effort * 24)
    monkeypatch.setattr("balance._studies.tune.race._FAST_GAMES", 2)
    vary, options = ["start.gold=0..10", "church.cost=5..8"], {"bots": "expert", "overrides": {"start.gold": 0}}
    summary = balance.tune("standard", vary, "gold.in.start>=40", **options).summary
    assert (summary["changed"], summary["met"], summary["bots"]) == ({"start.gold": 10}, True, ["expert"] * 4)
    assert summary["shortlisted_from"] > summary["tried"] == 32
    assert {job.bots[0].name for job in played if job.seed == summary["confirmation"]["seed"]} == {"expert"}


def test_a_star_stands_for_every_metric_that_it_matches():
    targets = ["ban_effect.permit.4>=-0.8", "ban_effect.permit.*>=-0.9"]
    rows = balance.tune("standard", "start.gold=3", targets, games=8).summary["targets"]
    wanted = {f"ban_effect.permit.{token}": -0.9 for token in range(4)} | {"ban_effect.permit.4": -0.8}
    assert {row["metric"]: row["min"] for row in rows} == wanted


def test_a_real_target_is_confirmed_on_fresh_seeds():
    result = balance.tune("standard", {"game.target_cubes": range(2, 11)}, ["margin>=0", "turns.mean<=40"], games=1200)
    summary = result.summary
    cubes, seed = summary["set"]["game.target_cubes"], summary["confirmation"]["seed"]

    def turns(cubes):
        rules = balance.load("standard", {"game.target_cubes": cubes})
        return balance.run(rules, games=summary["confirmation"]["games"], seed=seed).metrics.loc["turns.mean"]

    assert summary["met"] and seed != summary["seed"]
    assert dict(result.metrics.loc["turns.mean"]) == dict(turns(cubes))
    assert turns(cubes)["high"] <= 40 < turns(cubes + 1)["high"] + 0.5
    played = result.tables["candidates"].groupby("game.target_cubes")["games"].max()
    assert played[10] == 300  # dropped at the first look


def test_a_value_inside_the_target_is_not_enough():
    value = balance.run("standard", games=20).metrics.loc["turns.mean", "value"]
    result = balance.tune(
        "standard", {"church.cost": [7]}, {"turns.mean": {"min": value - 0.1, "max": value + 0.1}}, games=20
    )
    assert not result.summary["met"]


def test_a_pick_that_fails_on_fresh_seeds_gives_way_to_the_next(monkeypatch):
    look = Search.look

    def lucky(search, candidates, games, **options):
        look(search, candidates, games, **options)
        for candidate in candidates:
            if search.space.settings(candidate.point) == {"start.gold": 4}:
                candidate.status = "met"

    monkeypatch.setattr(Search, "look", lucky)
    summary = balance.tune("standard", "start.gold=3..6", "gold.in.start>=20", games=2).summary
    assert (summary["set"], summary["met"]) == ({"start.gold": 5}, True)
    assert summary["confirmation"] == {"seed": 3, "games": 2, "tries": 2}
    assert {one["set"]["start.gold"]: one["status"] for one in summary["runners_up"]}[4] == "unconfirmed"


def test_targets_that_cannot_be_met_give_the_nearest_and_status_1(cli, answer):
    line = f"tune standard --vary start.gold=1..5 --target gold.in.start>=40 {QUICK}"
    summary = answer(line, status=1)
    assert (summary["set"], summary["met"]) == ({"start.gold": 5}, False)
    assert "bots: each player starts with 5 gold instead of 3" in " ".join(cli(f"{line} --no-report").stdout.split())


def test_a_percentage_is_of_todays_value_at_each_player_count(cli, answer):
    line = f"tune standard --set start.gold=5 --vary start.gold=1..5 --target gold.in.start<=80% --players 2,4 {QUICK}"
    summary = answer(line)
    assert summary["set"] == {"start.gold": 4}
    assert [(row["players"], row["max"]) for row in summary["targets"]] == [(2, 8), (4, 16)]
    assert "at most 80% of it is at most 16" in " ".join(cli(f"{line} --no-report").stdout.split())


def test_targets_and_values_may_differ_by_player_count():
    rules = balance.load("standard", {"targets": {"gold.in.start": {"min": {"2": 10, "3": 9, "4": 12}}}})
    summary = balance.tune(rules, "start.gold.2=3..6", players=[2, 4], games=2).summary
    assert (summary["set"], [row["min"] for row in summary["targets"]]) == ({"start.gold.2": 5}, [10, 12])


def test_a_pick_may_not_stall_unless_a_target_allows_it():
    options = {"vary": "game.max_turns=50,400", "games": 600}
    result = balance.tune("standard", targets="turns.mean<=60", **options)
    assert (result.summary["met"], result.summary["changed"]) == (False, {})
    assert any("does not count: a game is unfinished after 50 turns" in text for text in result.findings)
    allowed = balance.tune("standard", targets=["turns.mean<=60", "unfinished.rate<=1"], **options | {"games": 2000})
    assert (allowed.summary["met"], allowed.summary["changed"]) == (True, {"game.max_turns": 50})


def test_a_failed_search_names_no_change_that_is_not_shown_to_help(tmp_path):
    result = balance.tune(
        "standard", "game.target_cubes=11,12", "turns.mean<=40", games=200, out=tmp_path, report=False
    )
    summary = result.summary
    assert "nothing was shown to help" in result.findings[0]
    assert changes(balance.load("standard"), balance.load(tmp_path / "tuned.toml")) == []
    fresh = balance.run("standard", games=200, seed=summary["confirmation"]["seed"]).metrics.loc["turns.mean", "value"]
    assert summary["unchanged"][0]["value"] == summary["targets"][0]["value"] == fresh


def test_a_target_on_a_ban_effect_is_the_figure_that_price_gives():
    summary = balance.tune("standard", "church.cost=2,30", "ban_effect.church>=0.05", games=8000).summary
    priced = balance.price(
        "standard",
        overrides=summary["set"],
        items="church",
        tolerance=0.49,
        games=8000,
        seed=summary["confirmation"]["seed"],
    )
    assert (summary["set"], summary["met"]) == ({"church.cost": 2}, True)
    assert summary["metrics"]["ban_effect.church"] == priced.summary["prices"]["church"]["ban_effect"]


def test_rules_that_already_meet_the_targets_are_left_alone(tmp_path):
    rules = balance.load("standard", {"targets": {"gold.in.start": {"max": 12}}})
    result = balance.tune(rules, "start.gold=1..5", games=2, out=tmp_path, report=False)
    assert result.findings[0].startswith("Today's rules already meet the target")
    assert changes(rules, balance.load(tmp_path / "tuned.toml")) == []


def test_one_pick_serves_every_player_count(answer):
    targets = "--target 10<=gold.in.start --target win_rate.seat.4>=0"
    summary = answer(f"tune standard --vary start.gold=3..8 {targets} --players 2,3,4 {QUICK}")
    assert summary["set"] == {"start.gold": 5}
    assert {n: found["gold.in.start"]["value"] for n, found in summary["by_players"].items()} == {
        "2": 10,
        "3": 15,
        "4": 20,
    }


def test_values_that_clash_only_together_are_passed_over():
    summary = balance.tune("standard", ["start.gold=3,10", "bank.gold=20,51"], "gold.in.start>=40", games=2).summary
    assert (summary["set"], summary["tried"]) == ({"start.gold": 10, "bank.gold": 51}, 3)


def test_tuned_toml_needs_no_other_file_and_keeps_set_and_players(answer, tmp_path, monkeypatch):
    Path("mine.toml").write_text('extends = "flat-costs"\n[church]\ncost = 6\n')
    settings = "--set buildings.well=false --set buildings.tavern.income=none --set walls.east_cost=3 --players 3"
    answer(f"tune mine.toml {settings} --vary start.gold=3..5 --target gold.in.start>=12 {QUICK} --seed 8 --out a/b")
    tuned = tmp_path / "a/b/tuned.toml"
    written = tomllib.loads(tuned.read_text())
    assert written.pop("extends") == "standard"
    assert set(written) == {"game", "start", "permits", "church", "walls", "buildings"}
    wanted = {"buildings.well": False, "buildings.tavern.income": "none", "walls.east_cost": 3}
    wanted = balance.load("mine.toml", wanted | {"game.players": 3, "start.gold": 4})
    Path("mine.toml").unlink()
    monkeypatch.chdir("a")
    assert rules_data(balance.load(tuned)) == rules_data(wanted)

    answer(f"tune b/tuned.toml --vary start.gold=3..5 --target gold.in.start>=15 {QUICK} --out b")
    assert [str(change) for change in changes(wanted, balance.load(tuned))] == ["start.gold: 4 -> 5"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--vary church.cost=3..5", "nothing to tune for"),
        ("--target seat_gap<=0.03", "at least one key"),
        ("--vary church.cost=3..5 --target seat_gap", "is not a target"),
        ("--vary church.cost=3..5 --target seat_gap<=nan", "is not a target"),
        ("--vary church.cost=3..5 --target seat_gpa<=0.03", "Did you mean seat_gap?"),
        ("--vary church.cost=3..5 --target biult.*>=1", "is not a metric"),
        ("--vary church.cost=3..5 --target 2<=margin<=1", "cannot be at least 2 and at most 1"),
        ("--vary church.cost=3..5 --target win_rate.seat.4<=1 --players 2,3", "is not a metric"),
        ("--vary church.cots=3..5 --target margin<=1", "Did you mean church.cost?"),
        ("--vary church.cost=-1..5 --target margin<=1", "--vary church.cost=-1"),
        ("--vary church.cost=3..5 --target margin<=1 --trials 0", "--trials"),
        ("--vary players=2..4 --target margin<=1 --players 2,3", "both set the number of players"),
    ],
)
def test_bad_input_is_refused(refusal, arguments, message):
    assert message in refusal(f"tune standard {arguments}")


@pytest.mark.parametrize(("least", "is_told"), [(73, True), (78, False)])
def test_it_says_when_todays_rules_may_meet_the_targets_as_they_are(least, is_told):
    """Today's games take 75 turns, which 40 of them show to about 3 turns."""
    result = balance.tune("standard", "game.target_cubes=13", f"turns.mean>={least}", games=40)
    assert result.summary["met"] and not result.summary["unchanged"][0]["met"]
    assert any("No change may be needed" in text for text in result.findings) == is_told
