"""Fixed-layout records that Python and compiled code share.

Compiled code sees a struct or a table as a bare pointer: no reference counts, no negative indices, and every integer
field reads as int64. LLVM is told that different fields never overlap, so a write to one forgets no other. Python sees
the same bytes through numpy.
"""

import contextlib
import math
import operator
from typing import Any, ClassVar, Self

import numpy as np
import numpy.typing as npt
from llvmlite import ir
from numba import types
from numba.extending import (
    NativeValue,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    unbox,
)

from balance._native.internals import (
    AbstractTemplate,
    AttributeTemplate,
    cgutils,
    emit_bounds_check,
    emit_switch,
    infer_getattr,
    infer_global,
    signature,
)
from balance._native.operators import call_llvm, intrinsic
from balance._native.squares import SQUARES_DTYPE, Squares, squares_type

Table = npt.NDArray[Any]
_INT64 = ir.IntType(64)
_CACHE_LINE = 64


class _Field:
    name: str
    label: str  # with its struct's name
    offset: int

    def __init__(self, element: Any, shape: tuple[int, ...], is_rare: bool = False) -> None:
        self.element, self.shape, self.is_rare = element, shape, is_rare

    def __get__(self, struct: "Struct", owner: type) -> Any:
        value = struct.record[self.name]
        if _is_struct(self.element):
            return [self.element(value[i, ...]) for i in range(len(value))] if self.shape else self.element(value)
        return value if value.shape else value.item()

    def __set__(self, struct: "Struct", value: Any) -> None:
        struct.record[self.name] = value


def field(element: Any, *shape: int) -> Any:
    """Declare a field: a numpy integer type, `Squares` or another struct, or a table of them."""
    return _Field(element, shape)


def rare(element: Any) -> Any:
    """Declare an integer field that is 0 in most uses. Code can be compiled for that case: see `entry_point`."""
    return _Field(element, (), is_rare=True)


def _is_struct(element: Any) -> bool:
    return issubclass(element, Struct)


def _dtype_of(element: Any) -> np.dtype[Any]:
    return element.dtype if _is_struct(element) else SQUARES_DTYPE if element is Squares else np.dtype(element)


class Struct:
    """Base class. A new instance is all zeros; `record` is its numpy view."""

    dtype: ClassVar[np.dtype[Any]]
    fields: ClassVar[dict[str, _Field]]

    def __init_subclass__(cls) -> None:
        cls.fields = {name: value for name, value in vars(cls).items() if isinstance(value, _Field)}
        formats, end, widest = [], 0, 1
        for name, member in cls.fields.items():
            element = _dtype_of(member.element)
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
        if member.is_rare or _is_struct(member.element)
    )


class StructType(types.Type):  # type: ignore[misc]
    def __init__(self, struct: type[Struct]) -> None:
        self.struct = struct
        super().__init__(struct.__name__)


class TableType(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, shape: tuple[int, ...], label: str) -> None:
        self.element, self.shape, self.label = element, shape, label
        super().__init__(f"{label}: {element.__name__}{list(shape)}")


register_model(StructType)(models.OpaqueModel)
register_model(TableType)(models.OpaqueModel)


@unbox(StructType)
def _unbox_struct(_: Any, struct: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(struct, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def _value_type(place: "_Field | TableType", depth: int = 0) -> Any:
    """Of a field or table, after `depth` indices."""
    element, shape = place.element, place.shape[depth:]
    if shape:
        return TableType(element, shape, place.label)
    if _is_struct(element):
        return StructType(element)
    return squares_type if element is Squares else types.int64


def _typed_pointer(builder: Any, pointer: Any, element: Any) -> Any:
    return builder.bitcast(pointer, ir.IntType(8 * _dtype_of(element).itemsize).as_pointer())


def mark_access(builder: Any, instruction: Any, label: str) -> Any:
    """Say which field a load or store touches. Without a label it may touch any."""
    if label:
        add, start = builder.module.add_metadata, _INT64(0)
        node = add([label, add(["struct fields"]), start])
        instruction.set_metadata("tbaa", add([node, node, start]))
    return instruction


def emit_store(builder: Any, value: Any, pointer: Any, label: str) -> None:
    with builder.if_then(emit_switch(builder, "counting")) if label in Counters.labels else contextlib.nullcontext():
        mark_access(builder, builder.store(value, pointer, align=1), label)


def _read(builder: Any, pointer: Any, place: "_Field | TableType", depth: int = 0) -> Any:
    element = place.element
    if place.shape[depth:] or _is_struct(element):
        return pointer
    value = mark_access(builder, builder.load(_typed_pointer(builder, pointer, element), align=1), place.label)
    if element is Squares:
        return value
    return builder.sext(value, _INT64) if np.dtype(element).kind == "i" else builder.zext(value, _INT64)


def _write(builder: Any, pointer: Any, place: "_Field | TableType", value: Any) -> None:
    pointer = _typed_pointer(builder, pointer, place.element)
    emit_store(builder, builder.trunc(value, pointer.type.pointee), pointer, place.label)


@infer_getattr
class _StructAttributes(AttributeTemplate):  # type: ignore[misc]
    key = StructType

    def generic_resolve(self, owner: StructType, name: str) -> Any:
        member = owner.struct.fields.get(name)
        return member and _value_type(member)


@lower_getattr_generic(StructType)
def _get_field(context: Any, builder: Any, owner: StructType, pointer: Any, name: str) -> Any:
    member = owner.struct.fields[name]
    value = _read(builder, builder.gep(pointer, [_INT64(member.offset)], inbounds=True), member)
    return builder.select(emit_switch(builder, "plain"), value.type(0), value) if member.is_rare else value


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    member = sig.args[0].struct.fields[name]
    value = context.cast(builder, args[1], sig.args[1], _value_type(member))
    _write(builder, builder.gep(args[0], [_INT64(member.offset)], inbounds=True), member, value)


def _index_signature(table: Any, index: Any) -> tuple[Any, Any]:
    """The type that the index is cast to, and the type of what it selects."""
    depth = len(index) if isinstance(index, types.BaseTuple) else 1
    index_type = types.UniTuple(types.int64, depth) if isinstance(index, types.BaseTuple) else types.int64
    return index_type, _value_type(table, depth)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, _: Any) -> Any:
        if isinstance(args[0], TableType):
            index, item = _index_signature(*args)
            return signature(item, args[0], index)


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: Any, _: Any) -> Any:
        if isinstance(args[0], TableType):
            return signature(types.none, args[0], *_index_signature(*args[:2]))


def item_pointer(context: Any, builder: Any, table: TableType, pointer: Any, indices: list[Any]) -> Any:
    for axis, index in enumerate(indices):
        emit_bounds_check(context, builder, index, table.shape[axis], f"axis {axis} of {table} is out of bounds")
        stride = _dtype_of(table.element).itemsize * math.prod(table.shape[axis + 1 :])
        pointer = builder.gep(pointer, [builder.mul(index, _INT64(stride), flags=["nsw"])], inbounds=True)
    return pointer


def _indices(builder: Any, index_type: Any, index: Any) -> list[Any]:
    return cgutils.unpack_tuple(builder, index) if isinstance(index_type, types.BaseTuple) else [index]


@lower_builtin(operator.getitem, TableType, types.Any)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    table, indices = sig.args[0], _indices(builder, sig.args[1], args[1])
    pointer = item_pointer(context, builder, table, args[0], indices)
    return _read(builder, pointer, table, len(indices))


@lower_builtin(operator.setitem, TableType, types.Any, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    pointer = item_pointer(context, builder, sig.args[0], args[0], _indices(builder, sig.args[1], args[1]))
    _write(builder, pointer, sig.args[0], args[2])
    return context.get_dummy_value()


@intrinsic
def copy_bytes(_: Any, target: Any, source: Any, size: Any) -> Any:
    """Copy the first `size` bytes of a struct or table to another of the same type."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], 1)
        return context.get_dummy_value()

    alike = target == source or (target.element, target.shape) == (source.element, source.shape)
    return (types.none(target, source, types.int64), generate) if alike else None


@intrinsic
def as_table(_: Any, struct: Any) -> Any:
    """A struct whose fields are all scalars of one type, seen as a table."""
    (element,) = {member.element for member in struct.struct.fields.values()}
    return TableType(element, (len(struct.struct.fields),), "")(struct), lambda context, builder, sig, args: args[0]


@intrinsic
def are_equal(_: Any, one: Any, other: Any) -> Any:
    """Whether two tables of the same type hold the same."""

    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        size = _INT64(_dtype_of(one.element).itemsize * math.prod(one.shape))
        order = call_llvm(builder, "memcmp", ir.IntType(32), *args, size)
        return builder.icmp_signed("==", order, order.type(0))

    return (types.boolean(one, other), generate) if one == other else None
