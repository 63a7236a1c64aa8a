import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from balance._cli.main import app

LOGS = Path(__file__).parent.parent / "data" / "logs"


@pytest.fixture
def sample():
    """The lines of a legal sample log, by the start of its name."""

    def lines(name):
        (path,) = (LOGS / "legal").glob(f"{name}*")
        return [json.loads(line) for line in path.read_text("utf-8").splitlines()]

    return lines


@pytest.fixture
def invoke():
    return lambda *arguments: CliRunner().invoke(app, [str(argument) for argument in arguments])


@pytest.fixture
def saved(tmp_path):
    def save(lines):
        path = tmp_path / "game.jsonl"
        path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines), "utf-8")
        return path

    return save
