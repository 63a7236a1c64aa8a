import pytest

import balance


@pytest.fixture(scope="session")
def standard():
    return balance.load("standard")


@pytest.fixture
def write(tmp_path):
    """Write a file under the test's folder, by default a scenario that extends standard."""

    def write(body, name="mine.toml", extends="standard"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text((f"extends = '{extends}'\n" if extends else "") + body, encoding="utf-8")
        return path

    return write
