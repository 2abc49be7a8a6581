"""Public modules that load on first use: their subpackages, and the names that they have in Paddle."""

import importlib
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from ._core.base import tracebacks
from ._core.base.interrupts import HeldSignals
from ._reference import point_to_reference

_written: dict[str, dict[str, Any]] = {}


def exports(namespace: Mapping[str, Any]) -> list[str]:
    """The public names that a package gathered from its files, without the files themselves."""
    return [name for name, each in namespace.items() if name[0] != "_" and not isinstance(each, ModuleType)]


def entries(module: ModuleType) -> dict[str, Any]:
    """`vars(module)`, without loading what it does not hold yet."""
    return vars(ModuleType)["__dict__"].__get__(module)  # type: ignore[no-any-return]


def as_written(module: ModuleType) -> Mapping[str, Any]:
    """What a module's own source put in it, whatever has been patched or loaded since."""
    return _written.get(module.__name__) or entries(module)


def _compat() -> Any:
    return importlib.import_module("_paddle_compat")


def fetch(package: str, path: str, name: str = "") -> Any:
    """The module at `path` from `package`, or what its source defined as `name`."""
    with HeldSignals():  # a handler that saves would find the package half imported
        home = importlib.import_module(f".{path}", package)
    if not name:
        return home
    return as_written(home)[name] if name in as_written(home) else getattr(home, name)


class loader:
    """A module `__getattr__` for `package`. `homes` says which submodule each lazily exported name is from."""

    def __init__(self, package: str, homes: Mapping[str, str] | None = None) -> None:
        self.package, self.homes = package, homes or {}

    @tracebacks.hiding
    def __call__(self, name: str) -> Any:
        module = sys.modules[self.package]
        if name in self.homes:
            found = fetch(self.package, self.homes[name], name)
        elif name.startswith("__") and name != "__all__":
            raise AttributeError(f"module {self.package!r} has no attribute {name!r}")
        else:
            found = _compat().attribute(module, name)
        return entries(module).setdefault(name, found)


class Namespace(ModuleType):
    """A module that completes itself when it is listed, by `vars`, `inspect.getmembers` or `import *`."""

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        _compat().complete(self)
        return entries(self)

    def __dir__(self) -> list[str]:
        return sorted({*entries(self), *_compat().listing(self)})

    def __setattr__(self, name: str, value: Any) -> None:
        if _is_child(self, name, value):  # the import system says that it has run
            adopt(value)
            if not isinstance(entries(self).get(name, value), ModuleType):
                return  # `import paddle.tensor.einsum` must not replace the function
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        """cloudpickle and dill know only the exact type of a module."""
        return importlib.import_module, (self.__name__,)


def _is_child(parent: ModuleType, name: str, child: Any) -> bool:
    """Whether it is that submodule, under either name of the top package."""
    path = f"{parent.__name__}.{name}".partition(".")[2]
    return isinstance(child, ModuleType) and child.__name__.partition(".")[2] == path


def adopt(module: ModuleType) -> None:
    """Make a Namespace of a public module that has run, and of those below it, now and when they load."""
    if isinstance(module, Namespace) or "._" in module.__name__:
        return
    own, kind = entries(module), type(module)
    own.setdefault("__getattr__", loader(module.__name__))
    _written[module.__name__] = dict(own)
    point_to_reference(module.__name__, own)
    module.__class__ = Namespace if kind is ModuleType else type(kind.__name__, (Namespace, kind), {})
    for name in tuple(own) if "__path__" in own else ():
        if child := sys.modules.get(f"{module.__name__}.{name}"):
            adopt(child)
