"""Paddle's modules and their names: ours where we have one at that path, and otherwise a facade that owns none."""

import contextlib
import difflib
import functools
import importlib
import importlib.util
import pkgutil
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from paddle_jax import _lazy
from paddle_jax._core.base import tracebacks
from paddle_jax._version import PADDLE_VERSION

from . import table
from .paths import SOURCES

_MISSING = object()
_USUAL = ("", "nn", "nn.functional", "optimizer", "optimizer.lr", "io", "linalg", "vision.transforms")
_PYTORCH = {".optim": "paddle.optimizer", "optimizer.lr_scheduler": "paddle.optimizer.lr"}
_completed: set[str] = set()


def _path_of(module: ModuleType) -> str:
    return module.__name__.partition(".")[2]


def _is_facade(module: ModuleType) -> bool:
    return module.__name__.startswith("paddle.")


def own_spec(path: str) -> ModuleSpec | None:
    try:
        return importlib.util.find_spec(f"paddle_jax.{path}")
    except ModuleNotFoundError:
        return None


def is_listed(path: str) -> bool:
    return path in SOURCES or path in table.paragraphs()


def _empty_package(name: str) -> ModuleType:
    module = _lazy.Namespace(name)
    module.__spec__, module.__path__ = ModuleSpec(name, None, is_package=True), []
    return module


@functools.cache
def _facade(path: str) -> ModuleType:
    module = _empty_package(f"paddle.{path}")
    own = _lazy.entries(module)
    own["__getattr__"] = tracebacks.hiding(lambda name: own.setdefault(name, attribute(module, name)))
    return module


def module_at(path: str) -> ModuleType | None:
    """What `paddle.<path>` is, if it is a module."""
    if not path:
        return top_level()
    if own_spec(path):
        return importlib.import_module(f"paddle_jax.{path}")
    return _facade(path) if is_listed(path) else None


def _defined_in(module: ModuleType, name: str) -> Any:
    """What the source of one of our modules offers as `name`. No patch shows, and nothing that it borrows."""
    written = _lazy.as_written(module)
    load = written.get("__getattr__")
    if name in written:
        return written[name]
    if isinstance(load, _lazy.loader):
        return load(name) if name in load.homes else _MISSING
    return getattr(module, name, _MISSING)


def kept_at(path: str, name: str) -> Any:
    """`name` from our module at `path`, or from the sources of that path. Raises AttributeError."""
    own = [f"paddle_jax.{path}".rstrip(".")] if not path or own_spec(path) else []
    for source in (*own, *SOURCES.get(path, ())):
        if (found := _defined_in(importlib.import_module(source), name)) is not _MISSING:
            return found
    raise AttributeError(f"`paddle.{f'{path}.{name}'.lstrip('.')}` is not supported yet by paddle_jax")


def _no_such_name(module: ModuleType, name: str) -> AttributeError:
    """For a name that Paddle lacks too. It may be misspelt, PyTorch's, or in another of the usual modules."""
    path, meant = _path_of(module), None
    if path in _USUAL and name[0] != "_":  # libraries probe the others, which must stay quick
        homes = (each for each in _USUAL if name in table.contents(each).names and each != path)
        meant = _PYTORCH.get(f"{path}.{name}") or next((f"paddle.{each}.{name}" for each in homes), None)
        meant = meant and meant.replace("..", ".")
    if meant is None and name[0] != "_":
        names = {each.lower(): each for each in sorted(table.contents(path).names or dir(module), reverse=True)}
        meant = next((names[each] for each in difflib.get_close_matches(name.lower(), names, 1, 0.75)), None)
    shown = f"paddle.{path}".rstrip(".")
    advice = f". Did you mean: {meant!r}?" if meant else ""
    # With a name but no object, Python adds no guess of its own.
    return AttributeError(f"module {shown!r} has no attribute {name!r}{advice}", name=name)


def attribute(module: ModuleType, name: str) -> Any:
    """A name that a module does not hold yet."""
    path = _path_of(module)
    names, starred = table.contents(path)
    child = f"{path}.{name}".lstrip(".")
    if name == "__all__" and starred is not None:
        return list(starred)
    if name.startswith("__") or not name.isidentifier():
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
    if name in names and (_is_facade(module) or not own_spec(child)):
        home, original = names[name]
        return module_at(home) if original is None else kept_at(home, original)
    try:
        return module_at(child) or kept_at(path, name)
    except AttributeError as error:
        if name in table.lacking(path) or not str(error).startswith("`paddle."):
            raise
    raise _no_such_name(module, name)


def listing(module: ModuleType) -> set[str]:
    """The names that a module has besides those that it holds already."""
    path = _path_of(module)
    names = {*table.contents(path).names, *getattr(_lazy.entries(module).get("__getattr__"), "homes", ())}
    if path not in table.paragraphs():
        for source in map(importlib.import_module, SOURCES.get(path, ())):
            names.update(_lazy.entries(source).get("__all__") or (each for each in dir(source) if each[0] != "_"))
    if not path:
        import paddle_jax

        names.update(each.name for each in pkgutil.iter_modules(paddle_jax.__path__) if each.name[0] != "_")
    return names


def complete(module: ModuleType) -> None:
    """Load everything that `module` lists."""
    if module.__name__ not in _completed:
        for name in sorted(listing(module)):
            with contextlib.suppress(ImportError):  # an optional dependency
                getattr(module, name, None)
        _completed.add(module.__name__)


@functools.cache
def top_level() -> ModuleType:
    """`paddle` itself. It differs from `paddle_jax` only in `__version__`, which libraries check."""
    import paddle_jax

    module = _empty_package("paddle")
    own = _lazy.entries(module)
    own.update({name: each for name, each in _lazy.entries(paddle_jax).items() if not name.startswith("__")})

    @tracebacks.hiding
    def look_up(name: str) -> Any:
        return own.setdefault(name, attribute(module, name) if name == "__all__" else getattr(paddle_jax, name))

    own.update(__version__=PADDLE_VERSION, __getattr__=look_up, paddle=module)
    own.update(__git_commit__=f"paddle_jax-{paddle_jax.__version__}")
    spec: Any = module.__spec__
    spec.origin, spec.has_location = paddle_jax.__file__, True  # how libraries tell that a package is installed
    own.update(__doc__=paddle_jax.__doc__, __file__=paddle_jax.__file__)
    return module
