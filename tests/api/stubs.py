"""`python -m tests.api.stubs` writes the stubs from which editors complete `paddle.*` and Tensor's methods.

Editors cannot follow the import hook, nor the decorators that make ops and methods. Whatever they can read in
the source is imported from there, and the rest is spelled out.
"""

import argparse
import ast
import collections.abc
import functools
import importlib
import inspect
import keyword
import pkgutil
import sys
import types
import typing
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import paddle

import paddle_jax
from paddle_jax._core.dispatch import op
from paddle_jax._lazy import as_written
from paddle_jax._reference import POINTER
from paddle_jax._unsupported import Unsupported
from tests.api.names import ROOT, is_private

PACKAGE, METHODS = Path("compat/paddle-stubs"), Path("paddle_jax/_core/bound_methods.pyi")
HEADER = """\
# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
"""
_BUILTINS = (bool, int, float, complex, str, list, tuple)
_ALIASES = {
    op.Array: paddle.Tensor,
    op.Scalar: float | paddle.Tensor,
    op.Ints: int | typing.Sequence[int] | paddle.Tensor,
}


def _annotation(kind: Any, shadowed: Collection[str]) -> str:
    if isinstance(kind, type):
        kind = _ALIASES.get(kind, kind)
    origin = typing.get_origin(kind)
    members = [_annotation(each, shadowed) for each in typing.get_args(kind)]
    if origin in (typing.Union, types.UnionType):
        return "Any" if "Any" in members else " | ".join(dict.fromkeys(members))
    if origin in (list, tuple, collections.abc.Sequence):
        name = "Sequence" if origin is collections.abc.Sequence else _annotation(origin, shadowed)
        return f"{name}[{', '.join(members)}]" if members else name
    if any(kind is each for each in _BUILTINS):
        return f"builtins.{kind.__name__}" if kind.__name__ in shadowed else kind.__name__
    fixed = ((paddle.Tensor, "Tensor"), (None, "None"), (type(None), "None"), (..., "..."))
    return next((name for each, name in fixed if kind is each), "Any")


class _Text(str):
    def __repr__(self) -> str:
        return str(self)


def _signature(function: Any, shadowed: Collection[str], is_method: bool) -> str:
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError:  # an annotation that is imported only for type checkers
        signature = inspect.signature(function)
    parameters = []
    for each in signature.parameters.values():
        if each.default is not each.empty and not (each.default is None or type(each.default) in (bool, int, str)):
            is_finite = type(each.default) is float and abs(each.default) < float("inf")
            each = each if is_finite else each.replace(default=_Text("..."))
        parameters.append(each.replace(annotation=_Text(_annotation(each.annotation, shadowed))))
    if is_method:
        takes_rest = not parameters or parameters[0].kind is inspect.Parameter.VAR_POSITIONAL
        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD if takes_rest else parameters[0].kind
        parameters[: 0 if takes_rest else 1] = [inspect.Parameter("self", kind)]
    result = _Text(_annotation(signature.return_annotation, shadowed))
    return str(signature.replace(parameters=parameters, return_annotation=result))


def _definition(name: str, function: Any, shadowed: Collection[str], is_method: bool = False) -> str:
    # Without the pointer, which would repeat on every line.
    text = (inspect.getdoc(function) or "").replace(POINTER, "")
    return f"def {name}{_signature(function, shadowed, is_method)}: {repr(text) if text else '...'}"


@functools.cache
def _written_in(module: str) -> set[str]:
    """The functions and classes that a module's source defines by name."""
    body = ast.parse(Path(sys.modules[module].__file__).read_text(encoding="utf-8")).body
    return {node.name for node in body if isinstance(node, ast.FunctionDef | ast.ClassDef)}


def _home(member: Any) -> str | None:
    """The module from which an editor can read a function or class as it is."""
    module, name = getattr(member, "__module__", None) or "", getattr(member, "__name__", None)
    if module.startswith("paddle_jax.") and not hasattr(member, "__wrapped__"):
        source = sys.modules.get(module)
        if source is not None and as_written(source).get(name) is member and name in _written_in(module):
            return module
    return None


def _line(name: str, member: Any, shadowed: Collection[str]) -> str:
    if home := _home(member):
        # Only an import under the same name counts as exported.
        own = member.__name__
        return (
            f"from {home} import {own} as {own}"
            if own == name
            else f"from {home} import {own} as _{name}\n{name} = _{name}"
        )
    if inspect.isfunction(member) or inspect.ismethod(member):
        return _definition(name, member, shadowed)
    if not isinstance(member, type) and (home := _home(type(member))):
        kind = type(member).__name__
        return f"from {home} import {kind} as _{kind}\n{name}: _{kind}"
    return f"{name}: Any"


def _is_offered(name: str, member: Any) -> bool:
    """Neither private, nor unsupported, nor something that a module merely imported."""
    if name.startswith("_") or keyword.iskeyword(name) or isinstance(member, types.ModuleType):
        return False
    if isinstance(member, type) and issubclass(member, Unsupported):
        return False
    return (getattr(member, "__module__", None) or "").startswith(("paddle", "_paddle"))


def _members(module: types.ModuleType) -> dict[str, Any]:
    # A package's own `__all__` and `_LAZY`, since what `dir` sees depends on what has been loaded.
    own = as_written(module)
    names = {*own.get("__all__", ()), *own.get("_LAZY", ())}
    if "__all__" not in own or hasattr(module, "__path__"):
        names.update(own)
    members = {name: getattr(module, name) for name in sorted(names) if not name.startswith("_")}
    return {name: each for name, each in members.items() if _is_offered(name, each)}


def _module_stubs(name: str) -> Iterator[tuple[Path, str]]:
    module, path = importlib.import_module(name), PACKAGE.joinpath(*name.split(".")[1:])
    found = pkgutil.iter_modules(as_written(module).get("__path__", ()))
    children = [
        each.name for each in found if not is_private(f"paddle{name.removeprefix('paddle_jax')}.{each.name}")
    ]
    stubs = {child: list(_module_stubs(f"{name}.{child}")) for child in children}
    members = _members(module)
    lines = [f"from . import {child} as {child}" for child in children if child not in members]
    lines += [_line(each, member, members) for each, member in members.items()]
    lines += ["__version__: str"] * (module is paddle_jax) + ["def __getattr__(name: str) -> Any: ..."]
    text = HEADER + "".join(f"{line}\n" for line in dict.fromkeys("\n".join(lines).splitlines()))
    yield path / "__init__.pyi" if children else path.with_suffix(".pyi"), text
    for each in stubs.values():
        yield from each


def _methods_stub() -> str:
    source = ast.parse(inspect.getsource(paddle.Tensor)).body[0].body
    written = {node.name for node in source if isinstance(node, ast.FunctionDef)}
    members = {name: each for name, each in sorted(vars(paddle.Tensor).items()) if name[0] != "_"}
    lines = []
    for name, member in members.items():
        if name not in written and isinstance(member, property):
            lines += ["@property", _definition(name, member.fget, members, True)]
        elif name not in written and inspect.isfunction(member):
            lines.append(_definition(name, member, members, True))
    return HEADER + "class BoundMethods:\n" + "".join(f"    {line}\n" for line in lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a stub is out of date")
    check = parser.parse_args().check
    wanted = dict(_module_stubs("paddle_jax")) | {METHODS: _methods_stub()}
    present = [
        path.relative_to(ROOT) for path in (*(ROOT / PACKAGE).rglob("*.pyi"), ROOT / METHODS) if path.exists()
    ]
    texts = {path: (ROOT / path).read_text(encoding="utf-8") for path in present}
    stale = sorted(path for path in {*wanted, *texts} if wanted.get(path) != texts.get(path))
    if check and stale:
        print("Run `python -m tests.api.stubs`. Out of date:", *stale, sep="\n  ", file=sys.stderr)
        return 1
    for path in stale:
        if path in wanted:
            (ROOT / path).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / path).write_text(wanted[path], encoding="utf-8")
        else:
            (ROOT / path).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
