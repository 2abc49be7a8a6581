"""Unpacking tar and zip archives that are not trusted."""

import contextlib
import logging
import lzma
import os
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any, NamedTuple

from ._cache import exclusive_scratch

MAX_MEMBERS = 5_000_000
# An archive may unpack to this many times its own size, and always to `_ALWAYS_ALLOWED_BYTES`.
_MAX_GROWTH = 200
_ALWAYS_ALLOWED_BYTES = 1 << 30
_SIZE_SWITCH = "PADDLE_JAX_MAX_UNPACKED_BYTES"
DAMAGE = (tarfile.TarError, zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError)

logger = logging.getLogger("paddle.utils.download")


class _Member(NamedTuple):
    name: str
    size: int
    mode: int
    open: Callable[[], Any]

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)


def _is_zip(archive: str | Path) -> bool:
    with open(archive, "rb") as stream:
        return stream.read(4) == b"PK\x03\x04"


def is_archive(path: str | Path) -> bool:
    if _is_zip(path):
        return True
    try:
        with tarfile.open(path) as tar:
            return tar.next() is not None  # any file that starts with zeros opens as an empty tar
    except DAMAGE:
        return False


def _tar_members(tar: tarfile.TarFile) -> Iterator[_Member]:
    for each in tar:
        kind = stat.S_IFREG if each.isfile() else stat.S_IFDIR if each.isdir() else stat.S_IFLNK
        yield _Member(each.name, each.size, kind | stat.S_IMODE(each.mode), partial(tar.extractfile, each))


def _zip_members(package: zipfile.ZipFile) -> Iterator[_Member]:
    for each in package.infolist():
        name, mode = each.filename.replace("\\", "/"), each.external_attr >> 16
        kind = stat.S_IFDIR if name.endswith("/") else stat.S_IFLNK if stat.S_ISLNK(mode) else stat.S_IFREG
        yield _Member(name, each.file_size, kind | stat.S_IMODE(mode), partial(package.open, each))


def _size_limit(archive: Path) -> int:
    chosen = os.environ.get(_SIZE_SWITCH)
    if chosen and not chosen.isdecimal():
        raise ValueError(f"{_SIZE_SWITCH} must be a number of bytes, got {chosen!r}.")
    return int(chosen) if chosen else max(_ALWAYS_ALLOWED_BYTES, _MAX_GROWTH * archive.stat().st_size)


def _vetted(archive: Path, members: Iterator[_Member]) -> list[_Member]:
    """The files and folders. Both libraries stop at a member's declared size, so the sum can be trusted."""
    kept, total, limit = [], 0, _size_limit(archive)
    for count, member in enumerate(members, 1):
        total += member.size
        if PureWindowsPath(member.name).anchor or ".." in PureWindowsPath(member.name).parts:
            raise ValueError(f"Cannot unpack {archive}: the path {member.name!r} leads out of the folder.")
        if count > MAX_MEMBERS:
            raise ValueError(f"Cannot unpack {archive}: it has more than {MAX_MEMBERS:,} members.")
        if total > limit:
            raise ValueError(
                f"Cannot unpack {archive}: it holds more than {limit:,} bytes. Set {_SIZE_SWITCH} to allow more."
            )
        if stat.S_ISLNK(member.mode):
            logger.warning("Skipping %r in %s: links and special files are not unpacked.", member.name, archive)
        else:
            kept.append(member)
    return kept


@contextlib.contextmanager
def _opened(archive: Path) -> Iterator[list[_Member]]:
    try:
        if _is_zip(archive):
            with zipfile.ZipFile(archive) as package:
                yield _vetted(archive, _zip_members(package))
        else:
            with tarfile.open(archive) as tar:
                yield _vetted(archive, _tar_members(tar))
    except DAMAGE as error:
        raise ValueError(f"Cannot unpack {archive}: it is damaged, or no tar or zip file ({error}).") from error


def _is_unpacked(archive: Path, members: list[_Member], folder: Path) -> bool:
    arrived = archive.stat().st_ctime_ns
    try:
        found = [(member, (folder / member.path).stat()) for member in members]
    except OSError:
        return False
    return all(stat.S_ISDIR(m.mode) or (s.st_size == m.size and s.st_mtime_ns > arrived) for m, s in found)


def _move_into(source: Path, target: Path) -> None:
    """A new folder appears whole; in one that exists, each file is replaced on its own."""
    if source.is_dir() and target.is_dir():
        for child in source.iterdir():
            _move_into(child, target / child.name)
    else:
        os.replace(source, target)


def _write(archive: Path, members: list[_Member], folder: Path, cache: Path) -> None:
    if _is_unpacked(archive, members, folder):
        return
    with exclusive_scratch(cache) as scratch:
        if _is_unpacked(archive, members, folder):
            return
        for member in members:
            path = scratch / "tree" / member.path
            (path if stat.S_ISDIR(member.mode) else path.parent).mkdir(parents=True, exist_ok=True)
            if stat.S_ISREG(member.mode):
                mode = 0o777 if member.mode & stat.S_IXUSR else 0o666
                with member.open() as source, open(path, "wb", opener=partial(os.open, mode=mode)) as target:
                    shutil.copyfileobj(source, target)
        _move_into(scratch / "tree", folder)


def _root(members: list[_Member], folder: Path) -> str:
    tops = {member.path.parts[0] for member in members if member.path.parts}
    return str(folder / tops.pop() if len(tops) == 1 else folder)


def unpack_into(archive: str | Path, folder: str | Path) -> str:
    """Unpack into `folder`. Returns the archive's one top entry, or `folder` if there are several."""
    archive, folder = Path(archive), Path(folder)
    with _opened(archive) as members:
        _write(archive, members, folder, folder if folder.is_dir() else folder.parent)
    return _root(members, folder)


def own_folder(archive: str | Path) -> Path:
    archive = Path(archive)
    return archive.with_name(archive.stem if archive.suffix else f"{archive.name}_unpacked")


def unpack_beside(archive: str | Path) -> str:
    """Unpack where Paddle does: next to the archive, with several top entries in a folder named after it."""
    archive = Path(archive)
    with _opened(archive) as members:
        scattered = len({member.name.partition("/")[0] for member in members}) > 1
        folder = own_folder(archive) if scattered else archive.parent
        _write(archive, members, folder, archive.parent)
    return str(folder) if scattered else _root(members, folder)
