"""Templates kept in the compile cache, since compiling them takes longer than filling them in."""

import hashlib
import sys
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from balance._native.cache import cache_folder, read_entry, write_entry
from balance._version import __version__


class CompiledTemplates(jinja2.BytecodeCache):
    def load_bytecode(self, bucket: Bucket) -> None:
        if code := read_entry(_path(bucket)):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        write_entry(_path(bucket), bucket.bytecode_to_string())


def _path(bucket: Bucket) -> Path:
    """By all that the code depends on. Jinja itself looks only at the source, and would miss a change of escaping."""
    settings = {name: value for name, value in vars(bucket.environment).items() if isinstance(value, bool | str)}
    key = repr((bucket.key, bucket.checksum, settings, __version__, jinja2.__version__, sys.version))
    return cache_folder() / f"template-{hashlib.sha256(key.encode()).hexdigest()[:32]}.bin"
