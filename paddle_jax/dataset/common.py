"""Where data sets are cached, and how they get there."""

import os
from pathlib import PurePath

from ..utils import _transfer

__all__ = ["DATA_HOME", "download", "md5file", "must_mkdirs"]

DATA_HOME = os.path.expanduser("~/.cache/paddle/dataset")


def md5file(fname: str) -> str:
    return _transfer.md5_of(fname)


def must_mkdirs(path: str) -> None:
    os.makedirs(path, exist_ok=True)


def download(url: str, module_name: str, md5sum: str | None, save_name: str | None = None) -> str:
    """The path of `url`'s file in `DATA_HOME/module_name`, downloaded if it is missing or fails its checksum."""
    relative = PurePath(module_name, save_name or _transfer.file_name(url))
    if relative.is_absolute() or ".." in relative.parts:
        raise ValueError(f"module_name and save_name must stay inside DATA_HOME, got {str(relative)!r}.")
    return _transfer.fetch(url, os.path.join(DATA_HOME, relative), md5sum)


def _check_exists_and_download(
    path: str | None, url: str, md5: str | None, module_name: str, download: bool = True
) -> str:
    """Published libraries import this."""
    if path and os.path.exists(path):
        return path
    if not download:
        raise ValueError(f"There is no file {path!r}, and download=False.")
    return _download(url, module_name, md5)


_download = download
