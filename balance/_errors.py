"""The errors that reach users. The command line prints their text, with no traceback, and exits 2."""

# Never "upgrade balance": on PyPI that name is another project's, which pip would put in this one's place.
HOW_TO_UPDATE = "Install a newer elasund-balance from its source, as its README says."


class BalanceError(Exception):
    """Something that the user can put right. The text names the cause and the fix."""


class InputError(BalanceError, ValueError):
    """A scenario, bot script, log, saved result or argument that cannot be used."""


class OutputError(BalanceError, OSError):
    """An output that cannot be written."""
