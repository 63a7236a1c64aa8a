"""The routes put together, the page's own files, and errors as the page shows them."""

import json
from pathlib import Path
from typing import Any

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import Response

from balance._errors import BalanceError
from balance._web import events
from balance._web.bench import Bench
from balance._web.play import routes as play
from balance._web.rules import routes as rules
from balance._web.studies import routes as studies
from balance._web.tasks import FAULT

_STATIC = Path(__file__).parent / "static"
_SHARED = Path(__file__).parents[1] / "_report" / "templates"
# Not the system's table, which on Windows may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Reply(Response):
    """In ASCII, which can hold any text that came in."""

    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return json.dumps(content, allow_nan=False).encode()


def make_app(bench: Bench) -> FastAPI:
    app = FastAPI(openapi_url=None, default_response_class=_Reply, redirect_slashes=False)
    app.state.bench = bench
    for part in (rules, studies, play, events):
        app.include_router(part.router)
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.suffix in _TYPES}
    files |= {"": _STATIC / "index.html"} | {f"report/{name}": _SHARED / name for name in ("page.css", "board.js")}

    @app.get("/{name:path}")
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        return Response(files[name].read_bytes(), media_type=_TYPES[files[name].suffix])

    @app.exception_handler(BalanceError)
    @app.exception_handler(OSError)
    async def refused(_: Request, error: Exception) -> Response:
        return _Reply({"error": str(error)}, 400)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return _Reply({"error": f"{'.'.join(map(str, first['loc'][1:])) or 'The request'}: {first['msg']}."}, 400)

    @app.exception_handler(Exception)
    async def fault(_: Request, error: Exception) -> Response:
        return _Reply({"error": FAULT}, 500)

    return app
