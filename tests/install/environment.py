"""A clean Python environment outside the checkout. The tests that use it download every dependency, so their files
have names that pytest does not collect by itself.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

from tests.web.server import Server

CHECKOUT = Path(__file__).parents[2]


def _variables():
    """Without bounds checks, as it ships. The compile cache is shared with `make gate`."""
    return {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "NUMBA_BOUNDSCHECK")}


class Environment:
    def __init__(self, folder):
        self._folder, self._scripts = folder, folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        venv.create(folder / "env", symlinks=os.name != "nt")

    def call(self, program, *arguments, status=0):
        command = [self._scripts / program, *arguments]
        done = subprocess.run(command, cwd=self._folder, env=_variables(), capture_output=True, encoding="utf-8")
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stdout + done.stderr
        return done.stdout

    def serve(self, *arguments):
        return Server(self._folder, *arguments, command=[self._scripts / "balance"], env=_variables())

    def pip(self, *arguments):
        self.call(sys.executable, "-m", "pip", "--python", self._folder / "env", *arguments)

    def install(self, *arguments):
        self.pip("install", "--quiet", "--no-compile", *arguments)

    def check_signature(self):
        script = CHECKOUT / "tests" / "bots" / "test_signature.py"
        assert self.call("python", "-P", script) == script.with_name("signature.txt").read_text()
        assert self.call("python", "-P", script, "--tiles") == script.with_name("tiles-signature.txt").read_text()

    def check_experts_signature(self):
        script = CHECKOUT / "tests" / "bots" / "test_signature.py"
        assert self.call("python", "-P", script, "--expert") == script.with_name("expert-signature.txt").read_text()
