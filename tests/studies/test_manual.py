import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from balance._cli.main import app

DOCS = Path(__file__).parents[2] / "docs"
TEXT = "".join((DOCS / name).read_text().replace("\\\n", " ") for name in ("studies.md", "walkthrough.md"))
COMMANDS = re.findall(r"(?:^|`)balance (\w+ standard[^`\n]*)", TEXT, re.MULTILINE)


class ReadyToPlay(Exception):
    pass


@pytest.mark.parametrize("command", COMMANDS)
def test_the_commands_in_the_manual_are_accepted(command, tmp_path, monkeypatch):
    def stop(*_, **__):
        raise ReadyToPlay

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("balance._runner.session.Session._run", stop)
    done = CliRunner().invoke(app, shlex.split(command))
    assert isinstance(done.exception, ReadyToPlay), done.stderr
