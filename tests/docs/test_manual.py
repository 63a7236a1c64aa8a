"""The README and the docs against the code."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import balance
from balance._cli.main import app
from balance._game.scenario import shipped_names
from tests.docs.tables import DOCS, refreshed, tables

PAGES = {path: path.read_text("utf-8") for path in (DOCS.parent / "README.md", *sorted(DOCS.glob("*.md")))}
TEXT = "".join(PAGES.values()).replace("\\\n", " ")
PLAYING = "run|compare|sweep|price|tune|tournament|train"
SHIPPED = "|".join(shipped_names())
LINES = re.findall(rf"(?:^|`)balance ((?:{PLAYING}) (?:{SHIPPED})[^`\n]*)", TEXT, re.MULTILINE)
COMMANDS = typer.main.get_command(app).commands


class ReadyToPlay(Exception):
    pass


@pytest.mark.parametrize(
    "line", sorted({line for line in LINES if "--scheduler" not in line and "trained/" not in line})
)
def test_the_commands_are_accepted(line, tmp_path, monkeypatch):
    def stop(*_, **__):
        raise ReadyToPlay

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("balance._runner.session.Session._run", stop)
    monkeypatch.setattr("balance._game.bots.expert.teaching.teach", stop)
    Path("cautious.toml").write_text(re.search(r"```toml\n(.*?)```", PAGES[DOCS / "bots.md"], re.DOTALL)[1])
    Path("mine.toml").write_text(re.search(r"```toml\n(.*?)```", PAGES[DOCS / "house-rules.md"], re.DOTALL)[1])
    done = CliRunner().invoke(app, shlex.split(line, comments=True))
    assert isinstance(done.exception, ReadyToPlay), done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented_and_has_a_function(name):
    options = [option for parameter in COMMANDS[name].params for option in parameter.opts if option.startswith("--")]
    assert f"balance {name}" in TEXT
    assert [option for option in options if not re.search(rf"{option}\b", TEXT)] == []
    assert callable(getattr(balance, name))


def test_every_option_that_is_typed_exists():
    for name, rest in re.findall(r"(?:^|`)balance ([a-z]+)([^`\n|#]*)", TEXT, re.MULTILINE):
        if typed := set(re.findall(r"--[a-z-]+", rest)):
            assert typed <= {option for one in COMMANDS[name].params for option in (*one.opts, *one.secondary_opts)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_can_be_typed_in_cmd_and_powershell(page):
    """Neither joins lines at a backslash, and cmd.exe knows no comments and no single quotes."""
    lines = re.findall(r"(?<=`)(?:balance|pip|dask) [^`\n]*", PAGES[page])
    lines += "".join(re.findall(r"```sh\n(.*?)```", PAGES[page], re.DOTALL)).splitlines()
    assert [line for line in lines if re.search(r"['#<]|\\$", re.sub(r'"[^"]*"', "", line))] == []


@pytest.mark.parametrize("page", tables())
def test_the_tables_from_the_code_are_current(page):
    assert PAGES[DOCS / page] == refreshed(page), "Out of date. Run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = (page.parent / target).resolve() if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[path], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in DOCS.glob("*.md") if f"(docs/{page.name})" not in TEXT] == []
