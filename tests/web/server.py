"""The real server, on a free port of the loopback address."""

import json
import signal
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from urllib.parse import urljoin

QUICK = 'extends = "standard"\n\n[run]\ngames = 100\n'
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Refused(Exception):
    """Its text is the message that the page would show."""


class Server:
    def __init__(self, folder, *arguments, command=(sys.executable, "-m", "balance"), env=None):
        self.folder, self._errors = folder, tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*command, "serve", "--port", "0", "--no-browser", *arguments],
            cwd=folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=self._errors,
            text=True,
            preexec_fn=_hear_ctrl_c if sys.platform != "win32" else None,
        )
        self.address = self.process.stdout.readline().strip()
        assert self.address.startswith("http://127.0.0.1:"), self.errors

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        assert "Traceback" not in self.errors, self.errors

    @property
    def errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(60)

    def open(self, path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(urljoin(self.address, path), data, {"Content-Type": "application/json"})
        try:
            return _DIRECT.open(request, timeout=600)
        except urllib.error.HTTPError as error:
            with error:
                assert error.code == 400, self.errors
                raise Refused(json.load(error)["error"]) from None

    def call(self, path, body=None):
        with self.open(f"api/{path}", body) as reply:
            return json.load(reply)


def _hear_ctrl_c():
    """A shell's background jobs ignore it, and so would their children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Tab:
    """What the page does, without a browser."""

    def __init__(self, server, copy_of=None):
        self.server = server
        arrival = server.call("desks", {"desk": copy_of.desk, "taken": [copy_of.desk]} if copy_of else {})
        self.desk, self.rules, self.reading_token = arrival["desk"], arrival["rules"], arrival["readingToken"]

    def call(self, path, body=None):
        return self.server.call(f"desks/{self.desk}/{path}", body)

    def change(self, path, **body):
        self.rules = self.call(path, body)
        return self.rules

    def edit(self, settings):
        return self.change("edit", set=settings)

    def news(self):
        """After each event, the latest of every topic."""
        latest = {}
        with self.server.open(f"api/desks/{self.desk}/events") as stream:
            for line in stream:
                if line.startswith(b"data: "):
                    latest = latest | json.loads(line[6:])
                    yield latest

    def wait_for(self, holds):
        return next(news for news in self.news() if holds(news))

    def final_figures(self):
        news = self.wait_for(lambda news: news["answer"]["state"] not in ("waiting", "working"))
        assert (news["answer"]["state"], news["answer"]["error"]) == ("done", "")
        return news["figures"]
