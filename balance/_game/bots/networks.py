"""The expert's networks as plain data, and their file: a line that names it, a line of JSON, then the weights."""

import functools
import hashlib
import itertools
import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from balance._errors import InputError
from balance._files.text import read_bytes

FORMAT = 1
NETWORKS = 4
SHIPPED = Path(__file__).parent / "expert" / "networks.bin"
_MAGIC = b"balance networks\n"
_MAX_BYTES = 8_000_000
Traits = tuple[int, ...]  # what tells one kind of building, or one power, from another


@dataclass(frozen=True, repr=False)
class Networks:
    weights: tuple[bytes, ...]  # of each network, packed
    kinds: tuple[Traits, ...]  # what they keep in each slot, like the next
    powers: tuple[Traits, ...]
    known: str  # JSON: a list of the rules that they need no practice for, prices aside

    def only(self, number: int) -> "Networks":
        """Counted from 1; 0 for all."""
        return replace(self, weights=self.weights[number - 1 : number]) if number else self

    @functools.cached_property
    def digest(self) -> str:
        digest = hashlib.sha256(json.dumps([self.kinds, self.powers, self.known]).encode())
        for weights in self.weights:
            digest.update(weights)
        return digest.hexdigest()[:16]

    @property
    def file_name(self) -> str:
        """By content, so that no later training replaces a file that a script or a result names."""
        return f"networks-{self.digest}.bin"

    def __repr__(self) -> str:
        return f"Networks({self.digest})"

    def to_bytes(self) -> bytes:
        sizes = [len(weights) for weights in self.weights]
        head = {"format": FORMAT, "digest": self.digest, "sizes": sizes, "kinds": self.kinds, "powers": self.powers}
        return b"".join([_MAGIC, json.dumps(head | {"known": self.known}).encode(), b"\n", *self.weights])


def _unpacked(head: dict[str, Any], body: bytes) -> Networks:
    ends = [sum(head["sizes"][:count]) for count in range(len(head["sizes"]) + 1)]
    weights = tuple(body[start:end] for start, end in itertools.pairwise(ends))
    kinds, powers = (tuple(tuple(map(int, traits)) for traits in head[key]) for key in ("kinds", "powers"))
    networks = Networks(weights, kinds, powers, head["known"])
    if networks.digest != head["digest"] or ends[-1] != len(body) or not isinstance(json.loads(networks.known), list):
        raise ValueError
    return networks


def networks_from(content: bytes, source: object) -> Networks:
    if not content.startswith(_MAGIC):
        raise InputError(f"{source}: this is no file of networks. Name the .bin file that train --bot expert wrote.")
    line, _, body = content.removeprefix(_MAGIC).partition(b"\n")
    try:
        head = json.loads(line)
        if head["format"] > FORMAT:
            raise InputError(f"{source}: its format, {head['format']}, is newer than this balance reads. Upgrade.")
        return _unpacked(head, body)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        if isinstance(error, InputError):
            raise
        raise InputError(f"{source}: the file is damaged. Copy it again, as binary, or train the bot again.") from None


def read_networks(path: Path) -> Networks:
    networks = networks_from(read_bytes(path, _MAX_BYTES), path)
    if len(networks.weights) not in (1, NETWORKS):
        raise InputError(
            f"{path}: it holds {len(networks.weights)} networks, not 1 or {NETWORKS}. Train the bot again."
        )
    return networks


@functools.cache
def shipped_networks() -> Networks:
    return read_networks(SHIPPED)
