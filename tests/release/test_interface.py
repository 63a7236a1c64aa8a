"""A program written against a release keeps working. More may be offered, but nothing may go missing or move."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from tests.release import interface
from tests.release.record import STUDIES


def printed_json(command):
    done = CliRunner().invoke(app, shlex.split(command), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def missing_fields(then, now):
    """Figures by round go only as far as the games went, so any round stands for all."""
    old, new = ({re.sub(r"(round[a-z_.]*)\d+", r"\1N", path) for path in interface.field_paths(d)} for d in (then, now))
    # A break-even has always been a number or a text, and so few games may give either.
    old, new = ({re.sub(r"(break_even): (number|text)", r"\1", path) for path in paths} for paths in (old, new))
    return sorted(old - new)


def test_public_names_and_errors_remain(offered):
    assert set(offered["names"]) <= set(balance.__all__)
    for name, bases in offered["errors"].items():
        assert set(bases) <= set(interface.errors()[name])


def test_every_call_of_a_function_still_means_the_same(offered):
    for function, then in offered["functions"].items():
        now = interface.arguments(getattr(balance, function))
        for name, argument in then.items():
            assert name in now, f"{function} has lost {name}"
            wanted = argument.items() - {("kind", "keyword_only")}  # it may come to be taken by position too
            assert wanted <= now[name].items(), f"{function}({name})"
        assert all("default" in now[name] or "var_" in now[name]["kind"] for name in now.keys() - then.keys()), function


def test_results_and_scenarios_keep_their_members(offered, release):
    assert set(offered["result"]) <= set(interface.members(balance.run("standard", games=1)))
    assert set(offered["verdict"]) <= set(interface.members(balance.replay(release / "log.jsonl")))
    assert set(offered["scenario"]) <= set(interface.attribute_paths(balance.Scenario))


def test_every_command_line_is_still_taken(offered):
    commands = interface.commands()
    for command, then in offered["commands"].items():
        now = commands[command]
        for name, flag in then.items():
            assert name in now, f"{command} has lost {name}"
            assert now[name]["takes_value"] == flag["takes_value"], f"{command} {name}"
            assert now[name]["repeats"] >= flag["repeats"], f"{command} {name}"
            assert now[name]["required"] <= flag["required"], f"{command} {name}"
        assert not any(now[name]["required"] for name in now.keys() - then.keys()), command


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_keeps_its_summary_fields_files_and_columns(offered, stored, study):
    """The check is among them, so the released baseline must still pass with --strict."""
    then, now = Path("results", study), Path("again")
    summary = printed_json(f"{offered['studies'][study]} --no-report --json --out {now}")
    assert missing_fields(json.loads((then / "summary.json").read_bytes()), summary) == []
    for path in filter(Path.is_file, then.rglob("*")):
        new = now / path.relative_to(then)
        assert new.is_file()
        if path.suffix == ".csv":
            old_columns, new_columns = (file.read_text("utf-8").partition("\n")[0].split(",") for file in (path, new))
            assert set(old_columns) <= set(new_columns), path


def test_other_commands_keep_their_json_fields(offered, stored):
    for name, command in offered["printers"].items():
        assert missing_fields(json.loads(Path(name).read_bytes()), printed_json(command)) == [], command
