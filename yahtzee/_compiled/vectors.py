"""The rows of lanes.py, in LLVM's vectors, which it maps to whatever the processor has."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import lower_builtin, lower_cast, models, register_model, type_callable

from yahtzee._compiled.lanes import broadcast, in_lane, lanes_of, larger, load, rounded_down, store, where


class _RowType(types.Type):
    def __init__(self, dtype: types.Type, lanes: int) -> None:
        self.dtype = dtype
        self.lanes = lanes
        super().__init__(f"row({lanes} x {dtype})")

    def can_convert_from(self, _: Any, other: types.Type) -> Conversion | None:
        return Conversion.safe if isinstance(other, types.Number) else None


def _row_of(array: types.Array) -> _RowType:
    return _RowType(array.dtype, lanes_of(array.dtype.name) if array.is_contig else 1)


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, row: _RowType) -> None:
        super().__init__(manager, row, ir.VectorType(manager.lookup(row.dtype).get_value_type(), row.lanes))


@lower_cast(types.Number, _RowType)
def _in_every_lane(context: Any, builder: Any, number: types.Number, row: _RowType, value: Any) -> Any:
    empty = ir.Constant(context.get_value_type(row), None)
    first = builder.insert_element(empty, context.cast(builder, value, number, row.dtype), cgutils.int32_t(0))
    return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(cgutils.int32_t, row.lanes), None))


def _address(context: Any, builder: Any, array: types.Array, value: Any, index: Any) -> Any:
    """A pointer to a row of an array."""
    data = context.make_array(array)(context, builder, value).data
    stride = _row_of(array).lanes if array.is_contig else 2
    if array.ndim == 1:
        stride = 1
    start = builder.gep(data, [builder.mul(index, index.type(stride))])
    return builder.bitcast(start, context.get_value_type(_row_of(array)).as_pointer())


def _compiles(function: Callable[..., Any], signature: Callable[..., Any]) -> Callable[..., Any]:
    """Decorates what emits a function's instructions. `signature` gives its types, from those of its arguments."""
    type_callable(function)(lambda _: signature)
    return lower_builtin(function, types.VarArg(types.Any))


@_compiles(load, lambda array, index: _row_of(array)(array, types.intp))
def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature.args[0], *arguments), align=4)


@_compiles(store, lambda array, index, row: types.none(array, types.intp, _row_of(array)))
def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array, index, row = arguments
    builder.store(row, _address(context, builder, signature.args[0], array, index), align=4)


@_compiles(broadcast, lambda number, like: _row_of(like)(_row_of(like), like))
def _broadcast(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return arguments[0]  # the signature has cast it


@_compiles(where, lambda condition, then, otherwise: otherwise(condition, otherwise, otherwise))
def _where(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(*arguments)


@_compiles(larger, lambda left, right: left(left, left))
def _larger(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.select(_is_above(builder, *arguments), *arguments)


@_compiles(rounded_down, lambda row: row(row))
def _rounded_down(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (row,) = signature.args
    vector = context.get_value_type(row)
    name = f"llvm.floor.v{row.lanes}f{row.dtype.bitwidth}"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, ir.FunctionType(vector, [vector]), name), arguments
    )


@_compiles(in_lane, lambda row, lane: row.dtype(row, types.intp))
def _in_lane(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.extract_element(*arguments)


def _is_above(builder: Any, left: Any, right: Any) -> Any:
    return builder.fcmp_ordered(">", left, right)


def _define(symbol: Callable[..., Any], instruction: Callable[..., Any], gives: types.Type | None = None) -> None:
    """Give rows an operator."""

    def signature(left: Any, right: Any) -> Any:
        if isinstance(left, _RowType):
            return _RowType(gives or left.dtype, left.lanes)(left, left)
        return None

    type_callable(symbol)(lambda _: signature)
    lower_builtin(symbol, _RowType, _RowType)(lambda _, builder, __, arguments: instruction(builder, *arguments))


_define(operator.add, ir.IRBuilder.fadd)
_define(operator.iadd, ir.IRBuilder.fadd)
_define(operator.mul, ir.IRBuilder.fmul)
_define(operator.gt, _is_above, gives=types.boolean)
