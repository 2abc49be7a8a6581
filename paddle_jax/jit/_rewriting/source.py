"""Finds a function's source, in a file or a notebook cell, and builds its rewritten twin."""

import ast
import copy
import dis
import functools
import linecache
import threading
from types import CellType, CodeType, FunctionType
from typing import Any

from ..._core.base import forks
from .jumps import RUNTIME, parsed
from .names import PREFIX, contained
from .statements import Rewriter, can_rewrite

_TOP_LEVEL_AWAIT = ast.PyCF_ONLY_AST | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
# CPython counts the depth of a syntax tree in one place for all threads, and raises if two of them build one.
_parsing = threading.RLock()
forks.in_child(lambda: globals().update(_parsing=threading.RLock()))


@functools.lru_cache(maxsize=16)
def _definitions(source: str) -> list[tuple[Any, str | None]]:
    """Each function in a file, with the name of the innermost class around it."""
    found: list[tuple[Any, str | None]] = []
    stack: list[tuple[Any, str | None]] = [(compile(source, "", "exec", _TOP_LEVEL_AWAIT, True), None)]
    while stack:
        node, owner = stack.pop()
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            found.append((node, owner))
        stack += [
            (child, node.name if isinstance(node, ast.ClassDef) else owner) for child in ast.iter_child_nodes(node)
        ]
    return found


def _first_line(node: Any) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])  # type: ignore[no-any-return]


def _definition(code: CodeType) -> tuple[ast.FunctionDef, str | None] | None:
    try:
        candidates = _definitions("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return None
    matches = [
        (node, owner)
        for node, owner in candidates
        if getattr(node, "name", "<lambda>") == code.co_name and _first_line(node) == code.co_firstlineno
    ]
    if len(matches) != 1 or not can_rewrite(matches[0][0]):
        return None
    original, owner = copy.deepcopy(matches[0])
    function = parsed(f"def {PREFIX}function(): pass", original)
    function.args = original.args
    function.body = original.body
    if isinstance(original, ast.Lambda):
        function.body = [ast.copy_location(ast.Return(original.body), original.body)]
    return function, owner


def _compiled(function: ast.FunctionDef, owner: str | None, code: CodeType) -> CodeType:
    """Compile it in a scope with the original's free variables, and in its class, for private names."""
    free = [name for name in code.co_freevars if name != "__class__" or not owner]
    scope = parsed(f"def {PREFIX}scope({', '.join([RUNTIME, *free])}): pass", function)
    scope.body = [function]
    if owner:
        # A name that differs in its leading underscores mangles alike, and hides no variable.
        scope.body = [parsed(f"class ___{owner.lstrip('_')}: pass", function)]
        scope.body[0].body = [function]
    found = compile(
        ast.fix_missing_locations(ast.Module([scope], [])), code.co_filename, "exec", dont_inherit=True
    )
    while found.co_name != function.name:
        found = next(each for each in reversed(found.co_consts) if isinstance(each, CodeType))
    return found


def _fingerprint(code: CodeType) -> tuple[Any, ...]:
    # From Python 3.14 on, small ints are not among the constants.
    small = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_SMALL_INT"]
    constants = {repr(each) for each in (*code.co_consts, *small) if isinstance(each, int | float)}
    return set(code.co_varnames + code.co_cellvars), constants


@functools.lru_cache(maxsize=1024)
def _rewritten_code(code: CodeType, filename: str) -> tuple[CodeType, frozenset[str]] | None:
    """Code objects compare equal across files, hence the `filename`."""
    found = _definition(code)
    # A file that was edited after its import no longer describes the function.
    if found is None or _fingerprint(_compiled(*found, code)) != _fingerprint(code):
        return None
    function, owner = found
    names = contained(function)
    Rewriter(function, code.co_varnames[0] if code.co_argcount and "__class__" in code.co_freevars else None)
    return _compiled(function, owner, code).replace(co_name=code.co_name, co_qualname=code.co_qualname), names


def rewritten(function: FunctionType, runtime: Any) -> tuple[FunctionType, frozenset[str]]:
    """A twin of `function` that shares its globals and closure, or else itself; and its `contained` names."""
    original = function.__code__
    linecache.lazycache(original.co_filename, function.__globals__)
    with _parsing:
        found = None if RUNTIME in original.co_freevars else _rewritten_code(original, original.co_filename)
    if found is None:
        return function, frozenset()
    code, names = found
    cells = {RUNTIME: CellType(runtime), **dict(zip(original.co_freevars, function.__closure__ or ()))}
    closure = tuple(cells[name] for name in code.co_freevars)
    twin = FunctionType(code, function.__globals__, function.__name__, function.__defaults__, closure)
    twin.__kwdefaults__ = function.__kwdefaults__
    return twin, names
