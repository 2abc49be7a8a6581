"""An import hook that answers `paddle.x.y` with the module `paddle_jax.x.y` itself, or with a facade."""

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from .facades import facade, keep_public_name, top_level
from .paths import SOURCES


def _own_spec(path: str) -> ModuleSpec | None:
    try:
        return importlib.util.find_spec(f"paddle_jax.{path}")
    except ModuleNotFoundError:
        return None


def module_at(path: str) -> ModuleType | None:
    """What `paddle.<path>` is, if it is a module."""
    own = importlib.import_module(f"paddle_jax.{path}") if _own_spec(path) else None
    return facade(path, own, module_at) if path in SOURCES else own


class _Finder:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        top, _, rest = name.partition(".")
        if top != "paddle" or not rest:
            return None
        own = _own_spec(rest)
        if own is None and rest not in SOURCES:
            return None
        is_package = own is None or own.submodule_search_locations is not None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        parent, _, child = module.__name__.rpartition(".")
        keep_public_name(sys.modules[parent], child)
        # The import system returns whatever it finds here afterwards, so no source file runs twice.
        sys.modules[module.__name__] = module_at(module.__name__.partition(".")[2]) or module

    def get_code(self, name: str) -> CodeType | None:
        """For `python -m paddle.x.y`."""
        own: Any = _own_spec(name.partition(".")[2])
        return own and own.loader.get_code(own.name)


def install() -> None:
    """Make `paddle` mean paddle_jax in this process."""
    if not any(isinstance(each, _Finder) for each in sys.meta_path):
        sys.meta_path.insert(0, _Finder())
    sys.modules["paddle"] = top_level()
