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


@pytest.fixture
def tab(server):
    opened = Tab(server, is_new=True)
    opened.change("ask", experts=False)
    yield opened
    opened.call("stop", {})


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
