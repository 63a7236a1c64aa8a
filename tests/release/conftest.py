import json
import shutil
import tarfile
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.json"))


@pytest.fixture(scope="session", params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture(scope="session")
def offered(release):
    return json.loads((release / "interface.json").read_bytes())


@pytest.fixture
def stored(release, tmp_path, monkeypatch):
    """A copy of all that the release wrote, as the working folder."""
    folder = Path(shutil.copytree(release, tmp_path / "stored"))
    with tarfile.open(folder / "results.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    monkeypatch.chdir(folder)
    return folder
