"""The entries of a Variable's `shape` that only a run will tell, and what Python may do with them."""

from __future__ import annotations

import ast
import linecache
import operator
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

import numpy as np

from .._core import dtypes
from .._core.base.callers import is_users
from .._core.base.recorder import current
from .._core.dispatch import staging
from .._core.ir import dim

ARITHMETIC = ("add", "sub", "mul", "floordiv", "mod", "truediv", "pow")
COMPARISONS = ("eq", "ne", "lt", "le", "gt", "ge")
_LARGE = 840 << 10


class NoValueError(TypeError, AssertionError):
    """Python asked for the value of a Variable."""


class UnknownSize:
    """The size of `variable` along `axis`; or with no axis, the number that it holds. Ops get the real one."""

    def __init__(self, variable: Any, axis: int | None = None) -> None:
        self.variable, self.axis = variable, axis
        known = variable._known if axis is None else variable._dims[axis]
        self.size: dim.Size | None = known.item() if isinstance(known, np.ndarray) else known

    def present_axis(self) -> int:
        """The variable may have been reshaped in place since."""
        for axis, size in enumerate(self.variable._dims):
            if size is self.size:
                return axis
        raise NoValueError(f"`{self.variable.name}` was reshaped in place after this size was read; use a copy.")

    def __neg__(self) -> Any:
        return 0 - self  # type: ignore[operator]

    def __copy__(self, memo: Any = None) -> UnknownSize:
        return self

    __deepcopy__ = __copy__


class MinusOne(UnknownSize, int):
    """In static mode Python sees -1, as in Paddle."""

    def __new__(cls, variable: Any, axis: int | None = None) -> MinusOne:
        return super().__new__(cls, -1)

    def __reduce__(self) -> tuple[Any, ...]:
        return int, (-1,)


def _is_message(frame: FrameType) -> bool:
    """Whether text made at this line is only shown: raised, asserted, printed or logged, now or by its name."""
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
    except SyntaxError:
        return False
    around = [n for n in ast.walk(tree) if isinstance(n, ast.stmt) and n.lineno <= frame.f_lineno <= n.end_lineno]  # type: ignore[operator]
    scope = next((each for each in reversed(around) if isinstance(each, ast.FunctionDef)), tree)
    kinds = ast.Raise | ast.Assert | ast.Expr
    messages = [n for n in ast.walk(scope) if isinstance(n, kinds) and ".append(" not in ast.unparse(n)]
    shown = {node for each in messages for node in ast.walk(each)}
    if not around or around[-1] in shown:
        return bool(around)
    targets = getattr(around[-1], "targets", None) or [getattr(around[-1], "target", None)]
    name = getattr(targets[0], "id", None) if isinstance(around[-1], ast.Assign | ast.AugAssign) else None
    reads = [n for n in ast.walk(scope) if isinstance(n, ast.Name) and n.id == name and type(n.ctx) is ast.Load]
    return bool(reads) and shown.issuperset(reads)


class FreeSize(UnknownSize):
    """In an export, what Python does with it is recorded or raises. An int could be read without asking."""

    __array_ufunc__ = None

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """For `isinstance`, which must answer as in eager mode."""
        return float if self.axis is None and self.variable._kind.kind == "f" else int

    def _refuse(self, *args: Any) -> NoReturn:
        raise NoValueError(
            "Python needs the value of a size that is free in `input_spec`, and that has no value yet. Compute "
            "with Paddle's ops, use `if` or a `for` statement, or give that axis a fixed size."
        )

    __index__ = __int__ = __float__ = __hash__ = __array__ = __reduce__ = _refuse

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __pos__(self) -> FreeSize:
        return self

    def __abs__(self) -> Any:
        return staging.stager().compute("max", self, -self)

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other  # type: ignore[operator]

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self

    def __repr__(self, spec: str = "") -> str:
        frame: Any = sys._getframe(1)
        frame = frame.f_back if frame.f_code.co_name == "__repr__" else frame  # that of a shape
        module = frame.f_globals.get("__name__", "").partition(".")[0]
        is_recorded = current.top.exports and is_users(frame)
        if is_recorded and module not in sys.stdlib_module_names and not _is_message(frame):
            self._refuse()
        return "?"

    __str__ = __format__ = __repr__


def worked_out(name: str, operands: list[Any]) -> tuple[Any, np.dtype]:
    """What is known of the result of an operator, and its dtype. For a comparison, a bool or a `_likely`."""
    if not any(isinstance(each, UnknownSize) for each in operands):
        return {"max": max, "min": min}[name](operands), dtypes.INT64
    function = {"max": dim.maximum, "min": dim.minimum}.get(name) or getattr(operator, name)
    first, second = (n.size if isinstance(n, UnknownSize) else n for n in operands)
    is_real = any(isinstance(each, float) for each in operands) or name == "truediv"
    is_real |= name == "pow" and type(second) is int and second < 0
    dtype = dtypes.BOOL if name in COMPARISONS else dtypes.FLOAT64 if is_real else dtypes.INT64
    if first is None or second is None or is_real or (name == "pow" and type(second) is not int):
        return None, dtype
    try:
        return function(first, second), dtype
    except dim.Undecided:
        large = dict.fromkeys(dim.symbols(first) | dim.symbols(second), _LARGE)
        return (name in ("eq", "ne"), function(dim.evaluate(first, large), dim.evaluate(second, large))), dtype


def _operator(name: str, reflected: bool) -> Callable[[UnknownSize, Any], Any]:
    def apply(size: UnknownSize, other: Any) -> Any:
        if not isinstance(other, int | float | np.number):
            return NotImplemented
        pair = (other, size) if reflected else (size, other)
        if getattr(stager := staging.stager(), "exports", False):
            return stager.compute(name, *pair)
        return getattr(operator, name)(*(-1 if isinstance(each, UnknownSize) else each for each in pair))

    return apply


for _name in (*ARITHMETIC, *COMPARISONS):
    setattr(UnknownSize, f"__{_name}__", _operator(_name, False))
for _name in ARITHMETIC:
    setattr(UnknownSize, f"__r{_name}__", _operator(_name, True))
