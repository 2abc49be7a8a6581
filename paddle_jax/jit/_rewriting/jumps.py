"""Replaces `break`, `continue` and early `return` by flags, which a branch on a tensor can set."""

import ast
import itertools
from typing import Any

from .names import PREFIX, in_scope

RUNTIME, RESULT, RETURNED = f"{PREFIX}runtime", f"{PREFIX}result", f"{PREFIX}returned"
_BLOCKS = ("body", "orelse", "finalbody")


def parsed(source: str, at: ast.AST) -> Any:
    """One statement, given the position of `at` so that errors point at the user's line."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
        node.end_lineno, node.end_col_offset = at.lineno, at.col_offset  # type: ignore[attr-defined]
    return statement


def _unless(flags: set[str], body: list[ast.stmt]) -> list[ast.stmt]:
    if not flags or not body:
        return body
    guard = parsed(f"if {RUNTIME}.none_of({', '.join(sorted(flags))}): pass", body[0])
    guard.body = body
    return [guard]


def _always_leaves(body: list[ast.stmt]) -> bool:
    last = body[-1] if body else None
    if isinstance(last, ast.If):
        return _always_leaves(last.body) and _always_leaves(last.orelse)
    if isinstance(last, ast.While) and isinstance(last.test, ast.Constant) and last.test.value:
        return not any(isinstance(node, ast.Break) for node in in_scope(last.body))
    return isinstance(last, ast.Return | ast.Raise)


class _Lowering:
    def __init__(self) -> None:
        self._numbers = itertools.count()
        self._loops: list[tuple[str, str]] = []

    def block(self, body: list[ast.stmt]) -> tuple[list[ast.stmt], set[str]]:
        """The block without jumps, and the flags that it may set."""
        done: list[ast.stmt] = []
        for position, node in enumerate(body):
            rest = body[position + 1 :]
            if isinstance(node, ast.If) and _always_leaves(node.body) != _always_leaves(node.orelse):
                # What follows belongs to the branch that goes on, and then needs no flag.
                (node.orelse if _always_leaves(node.body) else node.body).extend(rest)
                rest = []
            lowered, flags = self._statement(node)
            done += lowered
            if flags or not rest:
                later, more = self.block(rest)
                return done + _unless(flags, later), flags | more
        return done, set()

    def _statement(self, node: Any) -> tuple[list[ast.stmt], set[str]]:
        if isinstance(node, ast.Return):
            keep = parsed(f"{RESULT} = None", node)
            keep.value = node.value or keep.value
            return [keep, parsed(f"{RETURNED} = True", node)], {RETURNED}
        if isinstance(node, ast.Break | ast.Continue):
            flag = self._loops[-1][isinstance(node, ast.Continue)]
            return [parsed(f"{flag} = True", node)], {flag}
        if isinstance(node, ast.While | ast.For):
            return self._loop(node)
        flags: set[str] = set()
        if isinstance(node, ast.If | ast.With | ast.Try | ast.Match):
            for owner in [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]:
                for field in filter(lambda field: getattr(owner, field, None), _BLOCKS):
                    block, more = self.block(getattr(owner, field))
                    setattr(
                        owner,
                        field,
                        _unless(flags, block) if isinstance(node, ast.Try) and field == "orelse" else block,
                    )
                    flags = flags | more
        return [node], flags

    def _loop(self, node: Any) -> tuple[list[ast.stmt], set[str]]:
        number = next(self._numbers)
        broke, continued = f"{PREFIX}broke_{number}", f"{PREFIX}continued_{number}"
        self._loops.append((broke, continued))
        node.body, flags = self.block(node.body)
        self._loops.pop()
        if continued in flags:
            node.body.insert(0, parsed(f"{continued} = False", node))
        stops = flags - {continued}
        if stops:
            going = parsed(f"{RUNTIME}.none_of({', '.join(sorted(stops))})", node).value
            if isinstance(node, ast.While):
                node.test = ast.copy_location(ast.BoolOp(ast.And(), [going, node.test]), node.test)
            else:
                node.stops = [going]
        orelse, more = self.block(node.orelse)
        node.orelse = []
        setup = [parsed(f"{broke} = False", node)] if broke in stops else []
        return [*setup, node, *_unless(stops, orelse)], (stops - {broke}) | more


def without_jumps(function: ast.FunctionDef) -> list[ast.stmt]:
    """The function's body, ending in its only `return`."""
    body = (
        function.body if _always_leaves(function.body) else [*function.body, parsed("return", function.body[-1])]
    )
    return [
        parsed(f"{RETURNED} = False", function.body[0]),
        *_Lowering().block(body)[0],
        parsed(f"return {RESULT}", function.body[-1]),
    ]
