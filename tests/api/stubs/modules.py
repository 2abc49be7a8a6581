"""The stub of each module that `import paddle.x.y` finds."""

import importlib
import inspect
import keyword
import pkgutil
import types
from collections.abc import Iterator
from typing import Any

from _paddle_compat import facades, table
from _paddle_compat.paths import SOURCES
from paddle_jax._lazy import as_written
from paddle_jax._unsupported import Unsupported
from tests.api.names import MISSING, PADDLE_NAMES, is_private
from tests.api.stubs.classes import PRELUDE, class_lines
from tests.api.stubs.functions import function_lines
from tests.api.stubs.scopes import UNNAMED, Homes, Scope, is_ours

HEADER = "# Written by `python -m tests.api.stubs`."
Members = dict[str, Any]


def _own_paths(package: str) -> Iterator[str]:
    yield package.partition(".")[2]
    for each in pkgutil.iter_modules(as_written(importlib.import_module(package)).get("__path__", ())):
        if not is_private(f"paddle{package.removeprefix('paddle_jax')}.{each.name}"):
            yield from _own_paths(f"{package}.{each.name}")


def _members(path: str) -> Members:
    """What Paddle has there, and what our source offers. Not `dir`, which depends on what has been loaded."""
    module = importlib.import_module(f"paddle.{path}".rstrip("."))
    names = facades.listing(module) - {"annotations", "ops" * (not path)}
    if not path or facades.own_spec(path):
        own = as_written(importlib.import_module(f"paddle_jax.{path}".rstrip(".")))
        names.update(own.get("__all__", ()))
        if "__all__" not in own or "__path__" in own:
            names.update(
                name
                for name, each in own.items()
                if name[0] != "_" and is_ours(each) and not isinstance(each, types.ModuleType)
            )
    found = {name: getattr(module, name, MISSING) for name in sorted(names)}
    return {
        name: each
        for name, each in found.items()
        if each is not MISSING and name.isidentifier() and not keyword.iskeyword(name) and name[:2] != "__"
    }


def _is_definable(name: str, member: Any) -> bool:
    if isinstance(member, type):
        return name[0] != "_" and is_ours(member) and not issubclass(member, Unsupported)
    return name[0] != "_" and (inspect.isfunction(member) or inspect.ismethod(member)) and is_ours(member)


def _homes(modules: dict[str, Members], own: set[str]) -> Homes:
    """Each thing is defined where Paddle documents it, if it does."""
    documented = set(PADDLE_NAMES)

    def rank(entry: tuple[str, str, Any]) -> tuple[Any, ...]:
        path, name, member = entry
        is_documented = f"paddle.{path}.{name}".replace("..", ".") in documented
        return (
            not is_documented,
            path not in own,
            name != member.__name__,
            path.count(".") + bool(path),
            path,
            name,
        )

    entries = [(path, *item) for path in modules for item in modules[path].items() if _is_definable(*item)]
    homes = Homes()
    for path, name, member in sorted(entries, key=rank):
        homes.of.setdefault(id(member), (path, name))
    return homes


def _lines(name: str, member: Any, scope: Scope, paths: dict[int, str]) -> Iterator[str]:
    home = scope.homes.of.get(id(member)) if name[0] != "_" else None
    if isinstance(member, types.ModuleType) and callable(member) and not scope.path:
        yield f"{name}: {scope.name(f'paddle.{UNNAMED}', 'CallableModule')}"
        return
    if isinstance(member, types.ModuleType) and paths.get(id(member)):
        home = tuple(paths[id(member)].rpartition(".")[::2])
    if home == (scope.path, name) and not isinstance(member, types.ModuleType):
        yield from (class_lines if isinstance(member, type) else function_lines)(name, member, scope)
    elif home and home[0] != UNNAMED:
        module = f"paddle.{home[0]}".rstrip(".")
        # Only an import under the same name counts as exported.
        yield (
            f"from {module} import {name} as {name}"
            if home[1] == name
            else f"{name} = {scope.name(module, home[1])}"
        )
    else:
        is_plain = type(member) in (bool, int, float, str) or (is_ours(type(member)) and not callable(member))
        is_plain &= not isinstance(member, types.ModuleType) and name[0] != "_"
        yield f"{name}: {scope.annotation(type(member) if is_plain else Any, is_result=True)}"


def _text(scope: Scope, lines: list[str]) -> str:
    imports = [
        f"from {module} import {name}" + f" as {alias}" * (alias != name)
        for alias, (module, name) in sorted(scope.imports.items(), key=lambda item: item[1])
    ]
    imports += ["import builtins"] * any("builtins." in line for line in lines)
    return "\n".join([HEADER, *imports, *lines, ""])


def all_stubs() -> dict[str, str]:
    """The text of each file, by its path in the package of stubs."""
    own = set(_own_paths("paddle_jax"))
    listed = {*own, *table.paragraphs(), *SOURCES}
    every = sorted({path.rsplit(".", up)[0] for path in listed for up in range(path.count(".") + 1)})
    modules = {path: _members(path) for path in every}
    paths = {id(importlib.import_module(f"paddle.{path}")): path for path in every[:0:-1]}
    homes, stubs = _homes(modules, own), {}
    for path, members in modules.items():
        children = [each.rpartition(".")[2] for each in every if each and each.rpartition(".")[0] == path]
        members = {name: each for name, each in members.items() if name not in children or callable(each)}
        scope = Scope(homes, path, {*members, *children})
        lines = [f"from . import {child} as {child}" for child in children if child not in members]
        groups = [list(_lines(name, member, scope, paths)) for name, member in members.items()]
        # An alias comes after what it stands for.
        lines += [
            line for group in sorted(groups, key=lambda each: each[0].split()[1:2] == ["="]) for line in group
        ]
        lines += ["__version__: str"] * (path == "")
        folder = path.replace(".", "/")
        stubs[f"{folder}/__init__.pyi".lstrip("/") if children else f"{folder}.pyi"] = _text(scope, lines)
    scope, lines, done = Scope(homes, UNNAMED, homes.unnamed), PRELUDE.splitlines(), 0
    while done < len(homes.unnamed):  # writing one may call for more
        lines += class_lines(*list(homes.unnamed.items())[done], scope)
        done += 1
    return stubs | {f"{UNNAMED}.pyi": _text(scope, lines)}
