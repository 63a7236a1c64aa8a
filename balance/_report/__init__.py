"""A result drawn as plots and as one self-contained page. Importing this package loads no matplotlib."""

import os
from pathlib import Path

from balance._results.result import Result


def write_report(result: Result, folder: str | os.PathLike[str]) -> list[Path]:
    """Write plots/*.png and then report.html, and return their paths."""
    from balance._report.shell import write_page

    return write_page(result, Path(folder))
