"""Recognising code that is ready for a Paddle name to fail, or that cannot be reached here."""

import ast
import builtins
import re
from collections.abc import Iterable

_OTHER_HARDWARE = re.compile(r"is_compiled_with_(xpu|npu|mlu|ipu|custom_device|cinn)")


def last_name(node: ast.AST | None) -> str:
    return getattr(node, "attr", None) or getattr(node, "id", "")


def exceptions(nodes: Iterable[ast.expr | None]) -> tuple[type, ...]:
    """The built-in exceptions among those that `except` clauses or `suppress` name; None is a bare clause."""
    flat = [each for node in nodes for each in (node.elts if isinstance(node, ast.Tuple) else [node])]
    kinds = (BaseException if each is None else getattr(builtins, last_name(each), None) for each in flat)
    return tuple(each for each in kinds if isinstance(each, type))


def caught_by(handlers: Iterable[ast.ExceptHandler]) -> tuple[type, ...]:
    return exceptions(each.type for each in handlers if not isinstance(each.body[-1], ast.Raise))


def suppressed_by(items: Iterable[ast.withitem]) -> tuple[type, ...]:
    calls = [each.context_expr for each in items if isinstance(each.context_expr, ast.Call)]
    return exceptions(each for call in calls if last_name(call.func) == "suppress" for each in call.args)


def is_for_other_hardware(call: ast.Call) -> bool:
    return bool(_OTHER_HARDWARE.fullmatch(last_name(call.func)))


def text_argument(call: ast.Call, position: int) -> str | None:
    value = getattr(call.args[position], "value", None) if position < len(call.args) else None
    return value if isinstance(value, str) else None


def leaves(block: list[ast.stmt]) -> bool:
    return bool(block) and isinstance(block[-1], ast.Return | ast.Raise | ast.Continue | ast.Break)
