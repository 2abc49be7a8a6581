"""Models from a repository's `hubconf.py`, and weights from a URL. Loading a repository runs its code."""

from __future__ import annotations

import builtins
import contextlib
import importlib.util
import os
import re
import sys
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

from . import checkpoint, device
from .utils import _archives, _transfer
from .utils._cache import exclusive_scratch

__all__ = ["help", "list", "load", "load_state_dict_from_url"]

# Each host's default branch, and the address of a branch's archive.
_HOSTS = {
    "github": ("main", "https://github.com/{owner}/{name}/archive/{branch}.zip"),
    "gitee": ("master", "https://gitee.com/{owner}/{name}/repository/archive/{branch}.zip"),
}


def _folder() -> Path:
    cache = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.environ.get("PADDLE_HOME") or f"{cache}/paddle", "hub").expanduser()


def _checkout(repo: str, source: str, force_reload: bool) -> Path:
    if source == "local":
        return Path(repo).expanduser().absolute()
    if source not in _HOSTS:
        raise ValueError(f"source must be 'github', 'gitee' or 'local', got {source!r}.")
    parts = re.fullmatch(r"([\w.-]+)/([\w.-]+)(?::([^\s:?#]+))?", str(repo))
    if parts is None:
        raise ValueError(
            f"Expected 'owner/name' or 'owner/name:branch', got {repo!r}; a folder needs source='local'."
        )
    default_branch, address = _HOSTS[source]
    owner, name, branch = parts.groups(default_branch)
    target = _folder() / f"{owner}_{name}_{branch.replace('/', '_')}"
    if target.is_dir() and not force_reload:
        print(f"Using the copy in {target}", file=sys.stderr)
        return target
    with exclusive_scratch(target.parent) as scratch:
        if force_reload or not target.is_dir():
            _transfer.transfer(address.format(owner=owner, name=name, branch=branch), scratch / "archive")
            unpacked = _archives.unpack_into(scratch / "archive", scratch / "new")
            if target.exists():
                target.rename(scratch / "old")
            os.rename(unpacked, target)
    return target


@contextlib.contextmanager
def _hubconf(repo: str, source: str, force_reload: bool) -> Iterator[ModuleType]:
    """The repository's `hubconf`, with its neighbours importable for as long as it is in use."""
    folder = _checkout(repo, source, force_reload)
    if not (folder / "hubconf.py").is_file():
        raise RuntimeError(f"There is no hubconf.py in {folder}.")
    spec: Any = importlib.util.spec_from_file_location("hubconf", folder / "hubconf.py")
    module = sys.modules["hubconf"] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(folder))
    importlib.invalidate_caches()
    try:
        try:
            spec.loader.exec_module(module)
        except ImportError as error:
            raise RuntimeError(f"{folder / 'hubconf.py'} cannot be imported: {error}") from error
        yield module
    finally:
        sys.modules.pop("hubconf", None)
        with contextlib.suppress(ValueError):
            sys.path.remove(str(folder))


def _entry_points(hubconf: ModuleType) -> builtins.list[str]:
    return sorted(name for name, each in vars(hubconf).items() if callable(each) and not name.startswith("_"))


def _entry_point(hubconf: ModuleType, model: str) -> Callable[..., Any]:
    if not isinstance(model, str):
        raise ValueError(f"model must be the name of a function in hubconf.py, got {model!r}.")
    if not callable(found := getattr(hubconf, model, None)):
        raise RuntimeError(f"hubconf.py has no function {model!r}, only {_entry_points(hubconf)}.")
    return found


def _is_installed(module: str) -> bool:
    try:
        importlib.import_module(module)
    except ImportError:
        return False
    return True


def list(repo_dir: str, source: str = "github", force_reload: bool = False) -> builtins.list[str]:
    """The entry points of "owner/name[:branch]", or of a folder with `source="local"`."""
    with _hubconf(repo_dir, source, force_reload) as hubconf:
        return _entry_points(hubconf)


def help(repo_dir: str, model: str, source: str = "github", force_reload: bool = False) -> str | None:
    """An entry point's docstring."""
    with _hubconf(repo_dir, source, force_reload) as hubconf:
        return _entry_point(hubconf, model).__doc__


def load(repo_dir: str, model: str, source: str = "github", force_reload: bool = False, **kwargs: Any) -> Any:
    """Call an entry point with `kwargs`."""
    with _hubconf(repo_dir, source, force_reload) as hubconf:
        if missing := [each for each in getattr(hubconf, "dependencies", None) or () if not _is_installed(each)]:
            raise RuntimeError(f"Missing dependencies: {', '.join(missing)}")
        return _entry_point(hubconf, model)(**kwargs)


def load_state_dict_from_url(
    url: str,
    model_dir: str | None = None,
    check_hash: bool | str = False,
    file_name: str | None = None,
    map_location: str | None = None,
) -> Any:
    """`paddle.load` of a downloaded file, which may be alone in a zip archive.

    `check_hash` is the file's MD5 checksum. `map_location` is a device, or "numpy" for arrays.
    """
    if check_hash is True:
        raise ValueError("check_hash must be the file's MD5 checksum, or False.")
    if map_location not in (None, "cpu", "gpu", "xpu", "npu", "numpy", "np"):
        raise AssertionError(f"map_location must be 'cpu', 'gpu' or 'numpy', got {map_location!r}.")
    name = file_name or _transfer.file_name(urllib.parse.urlsplit(url).path)
    path = _transfer.fetch(url, os.path.join(model_dir or _folder() / "checkpoints", name), check_hash or None)
    if _archives.is_archive(path):
        files = [root] if (root := Path(_archives.unpack_beside(path))).is_file() else [*root.rglob("*")]
        if len(files) != 1:
            raise RuntimeError(f"The archive {path} must hold exactly one file.")
        path = str(files[0])
    if map_location in (None, "numpy", "np"):
        return checkpoint.load(path, return_numpy=map_location is not None)
    with device.device_guard(map_location):
        return checkpoint.load(path)
