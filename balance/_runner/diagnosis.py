"""Why a cluster failed. Dask's errors look alike whether the scheduler has gone or cannot understand us."""

import asyncio
from contextlib import suppress
from typing import Any

from balance._errors import InputError
from balance._native.threads import in_background

_TO_ANSWER = 2  # seconds


def diagnosis(address: str, error: Exception, *, connecting: bool = False) -> InputError:
    theirs = _scheduler_versions(address)
    if theirs is None and connecting:
        return InputError(
            f"--scheduler: cannot reach a Dask scheduler at {address} ({error or 'no answer'}). "
            "Check the address, or start one with: dask scheduler"
        )
    if theirs is None:
        return InputError(f"--scheduler: lost contact with {address}. Is it still running?")
    if differing := [name for name, ours in _our_versions().items() if theirs.get(name) != ours]:
        pairs = (f"{name} {theirs.get(name)}, where this is {_our_versions()[name]}" for name in differing)
        return InputError(
            f"--scheduler: the scheduler at {address} runs other versions: {'; '.join(pairs)}. "
            "Install the same on every machine, and restart the scheduler and the workers."
        )
    return InputError(
        f"--scheduler: the cluster at {address} is running, but failed: {type(error).__name__}: {error}\n"
        "Check its logs, and that the scheduler and all workers have the same elasund-balance, Dask and Python."
    )


def _our_versions() -> dict[str, str]:
    from distributed.versions import get_versions

    return _versions_that_matter(get_versions())


def _versions_that_matter(versions: Any) -> dict[str, str]:
    found = {name: str(versions["packages"].get(name)) for name in ("dask", "distributed")}
    return found | {"Python": ".".join(versions["packages"]["python"].split(".")[:2])}


def _scheduler_versions(address: str) -> dict[str, str] | None:
    """Over a connection of its own, with a request that no release of Dask needs to unpickle. None if it is silent."""
    from distributed.core import rpc
    from distributed.security import Security

    async def ask() -> Any:
        async with rpc(address, timeout=_TO_ANSWER, connection_args=Security().get_connection_args("client")) as peer:
            return await asyncio.wait_for(peer.versions(), _TO_ANSWER)

    with suppress(Exception):
        return _versions_that_matter(in_background(lambda: asyncio.run(ask())).result(3 * _TO_ANSWER))
    return None
