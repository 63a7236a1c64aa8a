import json

import pytest
from typer.testing import CliRunner

from balance._cli.main import app


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run a command, given as one line without spaces in its words, in the test's own folder."""
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(app, line.split())


@pytest.fixture
def answer(cli):
    def answer(line, status=0):
        done = cli(f"{line} --json --no-report")
        assert done.exit_code == status, done.stderr or done.exception
        return json.loads(done.stdout)

    return answer


@pytest.fixture
def refusal(cli, monkeypatch):
    """The message of a command that must end with status 2, before any game."""

    def refusal(line):
        monkeypatch.setattr("balance._runner.session.Session._run", lambda *_, **__: pytest.fail("games were played"))
        done = cli(line)
        assert done.exit_code == 2, done.exception
        return done.stderr

    return refusal
