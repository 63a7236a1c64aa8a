"""The page that lists a folder's experiments, day by day."""

import itertools
import logging
import os
from pathlib import Path
from urllib.parse import quote

from balance._errors import OutputError
from balance._files.output import write_text
from balance._report.shell import templates
from balance._results.experiment import Experiment

INDEX_FILE = "index.html"
_MARK = b'<meta name="generator" content="balance history">'


def write_index(top: Path, experiments: list[tuple[Path, Experiment]]) -> Path | None:
    """Newest first. The page only repeats what the folders hold, so a failure to write it is no error."""
    entries = [
        {
            "about": about,
            "folder": folder.relative_to(top).as_posix(),
            "link": _link(top, folder),
            "time": about.time.astimezone(),
        }
        for folder, about in experiments
    ]
    days = [(day, list(some)) for day, some in itertools.groupby(entries, lambda entry: f"{entry['time']:%A %d %B %Y}")]
    path = top / INDEX_FILE
    try:
        if os.path.lexists(path) and not is_index(path):
            raise OutputError(f"{path} is not balance's, so it stays. Rename it to get a page of the results.")
        write_text(path, templates().get_template(INDEX_FILE).render(days=days, place=top.resolve().name))
    except OutputError as error:
        logging.getLogger("balance").warning(str(error))
        return None
    return path


def is_index(path: Path) -> bool:
    try:
        return path.is_file() and _MARK in path.read_bytes()
    except OSError:
        return False


def _link(top: Path, folder: Path) -> str:
    page = folder / ("report.html" if (folder / "report.html").is_file() else "summary.json")
    return quote(os.fsencode(page.relative_to(top).as_posix()))
