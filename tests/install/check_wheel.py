"""Build the wheel, install it in a clean environment outside the checkout, and use it. Run by `make test-wheel`.

The name keeps pytest from collecting this by itself: it downloads every dependency.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]


def test_the_wheel_runs_with_its_scenarios_bots_and_templates(tmp_path):
    # Without bounds checks, as it ships. `make gate` has compiled the game so, and the cache is shared.
    environment = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "NUMBA_BOUNDSCHECK")}
    scripts = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")

    def call(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    # By way of the source archive, so that both are tested.
    call(sys.executable, "-m", "build", "--outdir", tmp_path, CHECKOUT)
    venv.create(tmp_path / "env", with_pip=True, symlinks=os.name != "nt")
    call(scripts / "pip", "install", "--quiet", "--no-compile", *tmp_path.glob("*.whl"))
    assert Path(call(scripts / "python", "-c", "import balance; print(balance.__file__)")).is_relative_to(tmp_path)

    printed = call(
        scripts / "balance", "run", "standard", "--bots", "mason", "--games", "200", "--keep-games", "--json"
    )
    assert json.loads(printed)["metrics"]["win_rate.bot.mason"]["value"] == 0.25
    results = tmp_path / "reports" / "standard"
    assert "mason" in (results / "report.html").read_text("utf-8")
    assert all(list(results.glob(pattern)) for pattern in ("plots/*.png", "tables/*.csv", "games.parquet"))
    call(scripts / "balance", "validate", *(path.stem for path in CHECKOUT.glob("scenarios/*.toml")))

    signature = CHECKOUT / "tests" / "bots" / "test_signature.py"
    assert call(scripts / "python", "-P", signature) == signature.with_name("signature.txt").read_text()
