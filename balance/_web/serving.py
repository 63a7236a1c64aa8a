"""Starting and stopping the server."""

import errno
import os
import secrets
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from balance._errors import InputError
from balance._files.bounds import kept_to
from balance._game.scenario.shipped import shipped_path
from balance._native.cache import cache_folder
from balance._native.threads import in_background
from balance._web.folder import scenario_reference
from balance._web.guard import Guard

DEFAULT_PORT = 8642
_HOST = "127.0.0.1"
_PATIENCE = 0.1  # seconds that the main thread waits at a time, so that it sees Ctrl-C on every platform


def serve(
    scenario: str | os.PathLike[str] | None = None,
    *,
    port: int | None = None,
    browser: bool = True,
    ready: Callable[[str], None] | None = None,
) -> None:
    """Serve the workbench for the working folder, until Ctrl-C raises `KeyboardInterrupt`.

    `ready` is given the address to open. Meanwhile the whole process keeps to the working folder.
    """
    shipped = [Path(__file__).parents[1], shipped_path("standard").parent]
    with kept_to([Path(), cache_folder()], also_reading=shipped), _listening(port) as listener, _gentle_kills():
        import uvicorn

        from balance._web.app import make_app
        from balance._web.bench import Bench
        from balance._web.warming import warm_up

        bench = Bench(None if scenario is None else scenario_reference(scenario))
        port, token = listener.getsockname()[1], secrets.token_urlsafe(16)
        app = Guard(make_app(bench), port, token, bench.reading_token)
        config = uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none", proxy_headers=False)
        server = uvicorn.Server(config)
        try:
            in_background(warm_up)
            running = in_background(lambda: server.run([listener]))
            address = f"http://{_HOST}:{port}/{token}/"
            if ready:
                ready(address)
            if browser:
                in_background(lambda: _open_browser(address))
            while not running.done():
                bench.closing.wait(_PATIENCE)
            running.result()
        finally:
            server.should_exit = server.force_exit = True
            bench.close()


@contextmanager
def _listening(port: int | None) -> Iterator[socket.socket]:
    port = DEFAULT_PORT if port is None else port
    if not isinstance(port, int) or not 0 <= port <= 65_535:
        raise InputError(f"port is {port!r}; give a whole number from 0 to 65,535.")
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        busy = error.errno in (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", None))
        cause = (
            "is in use, perhaps by another workbench" if busy else f"cannot be used ({os.strerror(error.errno or 0)})"
        )
        raise InputError(f"Port {port} {cause}. Choose another with --port, or a free one with --port 0.") from None
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a reply's body waits 40 ms for its head
        yield listener


@contextmanager
def _gentle_kills() -> Iterator[None]:
    """Let `kill` end it as Ctrl-C does."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _open_browser(address: str) -> None:
    import webbrowser

    webbrowser.open(address)
