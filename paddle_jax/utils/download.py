"""Downloads into Paddle's cache folders; see docs/data.md."""

import os
from collections.abc import Iterable

from . import _archives, _transfer
from ._archives import logger as logger
from ._transfer import is_url as is_url

__all__ = ["get_path_from_url", "get_weights_path_from_url", "is_url"]

WEIGHTS_HOME = os.path.expanduser("~/.cache/paddle/hapi/weights")
DOWNLOAD_RETRY_LIMIT = _transfer.ATTEMPTS


def get_weights_path_from_url(url: str, md5sum: str | None = None) -> str:
    """The path of `url`'s file in `WEIGHTS_HOME`, downloaded if need be."""
    return get_path_from_url(url, WEIGHTS_HOME, md5sum)


def get_path_from_url(
    url: str,
    root_dir: str,
    md5sum: str | None = None,
    check_exist: bool = True,
    decompress: bool = True,
    method: str = "get",
) -> str:
    """The path of `url`'s file in `root_dir`, or of what it unpacks to.

    With `check_exist=False`, a file that no checksum vouches for is fetched again.
    """
    if not is_url(url):
        raise AssertionError(f"{url!r} is not an http:// or https:// URL.")
    path = _download(url, root_dir, md5sum, method, again=not check_exist and md5sum is None)
    return _archives.unpack_beside(path) if decompress and _archives.is_archive(path) else path


def check_and_create_dir(path: str | None) -> None:
    if path is not None:
        if os.path.exists(path) and not os.path.isdir(path):
            raise NotADirectoryError(f"{path!r} is not a folder.")
        os.makedirs(path, exist_ok=True)


# Published libraries import the following private names.
def _map_path(url: str, root_dir: str) -> str:
    return os.path.join(root_dir, _transfer.file_name(url))


def _download(url: str, path: str, md5sum: str | None = None, method: str = "get", again: bool = False) -> str:
    if method != "get":
        raise AssertionError(f"The only download method is 'get', got {method!r}.")
    return _transfer.fetch(url, _map_path(url, path), md5sum, again)


def _md5check(fullname: str, md5sum: str | None = None) -> bool:
    return md5sum is None or _transfer.is_intact(fullname, md5sum)


def _decompress(fname: str) -> str:
    if not _archives.is_archive(fname):
        raise TypeError(f"{fname} is neither a tar nor a zip archive.")
    return _archives.unpack_beside(fname)


def _get_unique_endpoints(trainer_endpoints: Iterable[str]) -> set[str]:
    """The first "host:port" of each host."""
    return set({each.partition(":")[0]: each for each in sorted(trainer_endpoints, reverse=True)}.values())
