"""For `make sample`: the sample report, and the picture of it that the README shows."""

import shutil
import sys
import tempfile
from pathlib import Path

import balance
from tests.report.browser import CHROMIUM, MISSING, open_browser


def write_sample(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        balance.run("standard", out=scratch, progress=True)
        page_file = Path(shutil.copy(Path(scratch, "report.html"), folder))
    with open_browser() as browser:
        page = browser.new_page(viewport={"width": 1100, "height": 900})
        page.goto(page_file.resolve().as_uri())
        first_plot = page.locator("figure").first.bounding_box()
        clip = {"x": 0, "y": 0, "width": 1100, "height": first_plot["y"] + first_plot["height"] + 16}
        page.screenshot(path=folder / "report.png", clip=clip, full_page=True)


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(MISSING)
    write_sample(Path(sys.argv[1]))
