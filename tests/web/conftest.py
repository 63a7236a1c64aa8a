import pytest

from tests.web.server import QUICK, Server, Tab


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Its working folder has a neighbour, which it must leave alone."""
    folder = tmp_path_factory.mktemp("workbench") / "work"
    folder.mkdir()
    (folder / "quick.toml").write_text(QUICK)
    with Server(folder, "quick.toml") as running:
        yield running


@pytest.fixture(scope="session")
def untouched(server):
    first = Tab(server)
    first.change("ask", experts=False)
    return first


@pytest.fixture
def tab(server, untouched):
    """The latest, so a browser that opens takes it up."""
    opened = Tab(server, copy_of=untouched)
    opened.call("stop", {})
    yield opened
    opened.call("stop", {})


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
