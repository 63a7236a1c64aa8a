"""Fixed-layout records that Python and compiled code share.

Compiled code sees a struct or a table as a bare pointer: no reference counts, no negative indices, and every integer
field reads as int64. LLVM is told that different fields never overlap, so a write to one forgets no other. Python sees
the same bytes through numpy.
"""

import math
from typing import Any, ClassVar, Self, TypeVar

import numpy as np
import numpy.typing as npt

from balance._native.squares import SQUARES_DTYPE, Squares

Table = npt.NDArray[Any]
_Alike = TypeVar("_Alike", bound="Struct | Table")
_CACHE_LINE = 64


class Field:
    name: str
    label: str  # with its struct's name
    offset: int

    def __init__(self, element: Any, shape: tuple[int, ...], is_rare: bool = False) -> None:
        self.element, self.shape, self.is_rare = element, shape, is_rare

    def __get__(self, struct: "Struct", owner: type) -> Any:
        value, views = struct.record[self.name], vars(struct)
        if not is_struct(self.element):
            return value if value.shape else value.item()
        if self.name not in views:  # they are slow to make, and stay true
            inner = [self.element(value[i, ...]) for i in range(len(value))] if self.shape else self.element(value)
            views[self.name] = inner
        return views[self.name]

    def __set__(self, struct: "Struct", value: Any) -> None:
        struct.record[self.name] = value


def field(element: Any, *shape: int) -> Any:
    """Declare a field: a numpy integer type, `Squares` or another struct, or a table of them."""
    return Field(element, shape)


def rare(element: Any) -> Any:
    """Declare an integer field that is 0 in most uses. Code can be compiled for that case: see `entry_point`."""
    return Field(element, (), is_rare=True)


def is_struct(element: Any) -> bool:
    return issubclass(element, Struct)


def dtype_of(element: Any) -> np.dtype[Any]:
    return element.dtype if is_struct(element) else SQUARES_DTYPE if element is Squares else np.dtype(element)


class Struct:
    """Base class. A new instance is all zeros; `record` is its numpy view."""

    dtype: ClassVar[np.dtype[Any]]
    fields: ClassVar[dict[str, Field]]

    def __init_subclass__(cls) -> None:
        cls.fields = {name: value for name, value in vars(cls).items() if isinstance(value, Field)}
        formats, end, widest = [], 0, 1
        for name, member in cls.fields.items():
            element = dtype_of(member.element)
            size = element.itemsize * math.prod(member.shape)
            align = _CACHE_LINE if size % _CACHE_LINE == 0 else min(8, element.itemsize)
            member.name, member.label, member.offset = name, f"{cls.__name__}.{name}", end + -end % align
            end, widest = member.offset + size, max(widest, align)
            formats.append(np.dtype((element, member.shape)))
        offsets = [member.offset for member in cls.fields.values()]
        layout: Any = {"names": list(cls.fields), "formats": formats, "offsets": offsets}
        cls.dtype = np.dtype(layout | {"itemsize": end + -end % widest})

    def __init__(self, record: Table | None = None) -> None:
        if record is None:
            room = np.zeros(self.dtype.itemsize + _CACHE_LINE, np.uint8)
            start = -room.ctypes.data % _CACHE_LINE
            record = room[start : start + self.dtype.itemsize].view(self.dtype).reshape(())
        self.record = record
        self.address = record.ctypes.data

    def is_plain(self) -> bool:
        """Whether every `rare` field is 0, in inner structs too."""
        return _is_plain(type(self), self.record)

    def _bytes(self) -> Table:
        return self.record.reshape(1).view(np.uint8)

    def become(self, other: Self) -> None:
        """Copy the other into this. numpy would go field by field."""
        self._bytes()[:] = other._bytes()

    def to_bytes(self) -> bytes:
        return self._bytes().tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        struct = cls()
        struct._bytes()[:] = np.frombuffer(data, np.uint8)
        return struct

    def copy(self) -> Self:
        twin = type(self)()
        twin.become(self)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.to_bytes(),)


class Counters(Struct):
    """One that nothing reads to decide anything, so that code can be compiled without it: see `entry_point`."""

    labels: ClassVar[set[str]] = set()  # of the fields of all of them

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        Counters.labels.update(member.label for member in cls.fields.values())


def _is_plain(struct: type[Struct], records: Table) -> bool:
    return not any(
        records[name].any() if member.is_rare else not _is_plain(member.element, records[name])
        for name, member in struct.fields.items()
        if member.is_rare or is_struct(member.element)
    )


def copy_bytes(target: _Alike, source: _Alike, size: int) -> None:
    """The first `size` bytes of a struct or table, to another of its type. For compiled code only, like the next."""
    raise NotImplementedError


def copy_entries(target: Table, source: Table, entries: int) -> None:
    """The first so many of a row."""
    raise NotImplementedError


def as_table(struct: Struct) -> Table:
    """A struct whose fields are all scalars of one type, seen as a table."""
    raise NotImplementedError


def are_equal(one: Table, other: Table) -> bool:
    """Whether two tables of the same type hold the same."""
    raise NotImplementedError
