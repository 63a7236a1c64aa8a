"""A results folder as one side of a comparison. Its rules are played again, so that both sides get the same games."""

import logging
from pathlib import Path

from balance._errors import InputError
from balance._files.staging import SCENARIO_FILE
from balance._game.scenario import ScenarioLike, load
from balance._limits import MAX_NAME_LENGTH
from balance._results.experiment import RESULT_FILE, read_experiment
from balance._studies.compare.summary import OTHER_FILE
from balance._studies.loading import is_folder
from balance._studies.tune.file import TUNED_FILE

# A result stands for the rules that it was made to try.
_RULES_OF = {"compare": OTHER_FILE, "tune": TUNED_FILE}


def rules_in(side: ScenarioLike) -> ScenarioLike:
    """The rules of a results folder, under the folder's name. Any other scenario is returned as it is."""
    if not is_folder(side) or not ((folder := Path(side)) / RESULT_FILE).is_file():  # type: ignore[arg-type]
        return side
    command = read_experiment(folder).command
    if command == "batch":
        parts = sorted(str(path.parent) for path in folder.glob(f"*/{RESULT_FILE}"))
        raise InputError(f"{folder} holds a batch of several scenarios. Name one of its folders: {', '.join(parts)}.")
    if command == "check" and len(cases := sorted(map(str, folder.glob("scenarios/*.toml")))) > 1:
        raise InputError(f"{folder} holds a check of several scenarios. Name one of its files: {', '.join(cases)}.")
    path = folder / _RULES_OF.get(command, SCENARIO_FILE)
    logging.getLogger("balance").warning(f"Taking the rules of {folder} from its {path.name}.")
    return load(path, {"name": folder.resolve().name[-MAX_NAME_LENGTH:].strip()})
