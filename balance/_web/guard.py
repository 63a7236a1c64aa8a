"""What every request must pass. Other sites share the browser, and other users may share the machine."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from balance._web.limits import MAX_BODY_BYTES

RESULTS = "/results/"  # all that the reading token opens
_NO_TOKEN = "Open the whole address that `balance serve` printed. It is a new one each time that the workbench starts."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is the first part of every path. A cookie would go to every other port of this machine too."""

    def __init__(self, app: ASGIApp, port: int, token: str, reading_token: str) -> None:
        self._app, self._token, self._reading_token = app, token, reading_token
        self._hosts = {f"{name}:{port}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        token, slash, rest = scope["path"].removeprefix("/").partition("/")
        app = self._refusal(scope, token, slash + rest) or self._app
        await app({**scope, "path": slash + rest}, receive, send_with_headers)

    def _refusal(self, scope: Scope, token: str, path: str) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host")
        if host not in self._hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The workbench answers only its own page.", 403)
        # A result's page may be anybody's, so it must not learn the token that drives the workbench.
        wanted = self._reading_token if path.startswith(RESULTS) else self._token
        if not secrets.compare_digest(token.encode(errors="replace"), wanted.encode()):
            return PlainTextResponse(_NO_TOKEN, 403)
        if not path:
            return RedirectResponse(f"/{token}/")
        if path.startswith("/api/") and headers.get("sec-fetch-site", "none") not in ("same-origin", "none"):
            return PlainTextResponse("The workbench answers only its own page.", 403)
        if "transfer-encoding" in headers:
            return JSONResponse({"error": "A request must state its length."}, 411)
        if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
            return JSONResponse({"error": f"That is longer than the limit of {MAX_BODY_BYTES:,} bytes."}, 413)
        return None
