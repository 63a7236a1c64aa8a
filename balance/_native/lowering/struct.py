"""Structs and their tables as bare pointers."""

import contextlib
import math
import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, models, register_model

from balance._native.lowering.internals import (
    AbstractTemplate,
    AttributeTemplate,
    cgutils,
    emit_bounds_check,
    emit_switch,
    infer_getattr,
    infer_global,
    signature,
)
from balance._native.lowering.operators import INT64, call_llvm, generic
from balance._native.lowering.squares import SQUARES
from balance._native.squares import Squares
from balance._native.struct import (
    Counters,
    Field,
    Struct,
    are_equal,
    as_table,
    copy_bytes,
    copy_entries,
    dtype_of,
    is_struct,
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


def is_int16_row(table: TableType, length: int) -> bool:
    return table.shape == (length,) and table.element is np.int16


def _value_type(place: "Field | TableType", depth: int = 0) -> Any:
    """Of a field or table, after `depth` indices."""
    element, shape = place.element, place.shape[depth:]
    if shape:
        return TableType(element, shape, place.label)
    if is_struct(element):
        return StructType(element)
    return SQUARES if element is Squares else types.int64


def _typed_pointer(builder: Any, pointer: Any, element: Any) -> Any:
    return builder.bitcast(pointer, ir.IntType(8 * dtype_of(element).itemsize).as_pointer())


def mark_access(builder: Any, instruction: Any, label: str) -> Any:
    """Say which field a load or store touches. Without a label it may touch any."""
    if label:
        add, start = builder.module.add_metadata, INT64(0)
        node = add([label, add(["struct fields"]), start])
        instruction.set_metadata("tbaa", add([node, node, start]))
    return instruction


def emit_store(builder: Any, value: Any, pointer: Any, label: str) -> None:
    with builder.if_then(emit_switch(builder, "counting")) if label in Counters.labels else contextlib.nullcontext():
        mark_access(builder, builder.store(value, pointer, align=1), label)


def _read(builder: Any, pointer: Any, place: "Field | TableType", depth: int = 0) -> Any:
    element = place.element
    if place.shape[depth:] or is_struct(element):
        return pointer
    value = mark_access(builder, builder.load(_typed_pointer(builder, pointer, element), align=1), place.label)
    if element is Squares:
        return value
    return builder.sext(value, INT64) if np.dtype(element).kind == "i" else builder.zext(value, INT64)


def _write(builder: Any, pointer: Any, place: "Field | TableType", value: Any) -> None:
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
    value = _read(builder, builder.gep(pointer, [INT64(member.offset)], inbounds=True), member)
    return builder.select(emit_switch(builder, "plain"), value.type(0), value) if member.is_rare else value


@lower_setattr_generic(StructType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    member = sig.args[0].struct.fields[name]
    value = context.cast(builder, args[1], sig.args[1], _value_type(member))
    _write(builder, builder.gep(args[0], [INT64(member.offset)], inbounds=True), member, value)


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
        stride = dtype_of(table.element).itemsize * math.prod(table.shape[axis + 1 :])
        pointer = builder.gep(pointer, [builder.mul(index, INT64(stride), flags=["nsw"])], inbounds=True)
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


@generic(copy_bytes)
def _copy_bytes(target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], 1)

    alike = target == source or (target.element, target.shape) == (source.element, source.shape)
    return (types.none(target, source, types.int64), generate) if alike else None


@generic(copy_entries)
def _copy_entries(target: Any, source: Any, entries: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], dtype_of(target.element).itemsize)

    alike = (target.element, target.shape) == (source.element, source.shape)
    return (types.none(target, source, types.int64), generate) if alike else None


@generic(as_table)
def _as_table(struct: Any) -> Any:
    (element,) = {member.element for member in struct.struct.fields.values()}
    return TableType(element, (len(struct.struct.fields),), "")(struct), lambda context, builder, sig, args: args[0]


@generic(are_equal)
def _are_equal(one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        size = INT64(dtype_of(one.element).itemsize * math.prod(one.shape))
        order = call_llvm(builder, "memcmp", ir.IntType(32), *args, size)
        return builder.icmp_signed("==", order, order.type(0))

    return (types.boolean(one, other), generate) if one == other else None
