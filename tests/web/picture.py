"""For `make picture`: the workbench as the README shows it, once its answer is final."""

import sys
import tempfile
from pathlib import Path

from tests.report.browser import CHROMIUM, MISSING, open_browser
from tests.web.pages import workbench_in
from tests.web.server import Server, Tab


def take_picture(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        tab = Tab(server)
        tab.edit({"permits.costs[3]": 2, "permits.costs[4]": 3})
        tab.final_figures()
        with open_browser() as browser, workbench_in(browser, server, 1440, 900) as page:
            page.wait_for_selector(".progress[data-state=done]")
            page.screenshot(path=path)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(MISSING)
    take_picture(Path(sys.argv[1]))
