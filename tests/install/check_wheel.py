"""Build the wheel, install it in a clean environment outside the checkout, and use it. Run by `make test-wheel`."""

import json
import sys
from pathlib import Path

import pytest

from tests.install.environment import CHECKOUT, Environment
from tests.report.browser import CHROMIUM, MISSING, open_browser
from tests.web.pages import expect, workbench_in
from tests.web.server import QUICK, Tab


def test_the_wheel_runs_with_its_scenarios_bots_and_templates(tmp_path):
    clean = Environment(tmp_path)
    # By way of the source archive, so that both are tested.
    clean.call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, CHECKOUT)
    (wheel,) = tmp_path.glob("elasund_balance-*.whl")
    clean.install(wheel)
    assert Path(clean.call("python", "-c", "import balance; print(balance.__file__)")).is_relative_to(tmp_path)

    printed = clean.call("balance", "run", "standard", "--bots", "mason", "--games", "200", "--keep-games", "--json")
    assert json.loads(printed)["metrics"]["win_rate.bot.mason"]["value"] == 0.25
    results = tmp_path / "reports" / "standard"
    assert "mason" in (results / "report.html").read_text("utf-8")
    assert all(list(results.glob(pattern)) for pattern in ("plots/*.png", "tables/*.csv", "games.parquet"))
    assert "standard/report.html" in results.with_name("index.html").read_text("utf-8")
    clean.call("balance", "validate", *(path.stem for path in CHECKOUT.glob("scenarios/*.toml")))
    clean.check_signature()
    clean.check_experts_signature()
    check_workbench(clean, tmp_path)


def check_workbench(clean, folder):
    (folder / "quick.toml").write_text(QUICK)
    with clean.serve("quick.toml") as server:
        tab = Tab(server)
        tab.change("ask", experts=False)
        assert tab.final_figures()["games"] == 100
        if not CHROMIUM:
            pytest.skip(MISSING)
        with open_browser() as browser, workbench_in(browser, server) as page:
            page.get_by_label("Cost of the 4-permit: less").click()
            expect(page.locator(".answer [data-metric='permits.placed.4'] .after")).to_contain_text(".")
            page.get_by_role("link", name="Play").click()
            expect(page.locator("svg.board .building")).to_have_count(8)
            page.get_by_label("Views").get_by_text("Studies").click()
            expect(page.locator(".history")).to_contain_text("reports/standard")
