"""What the data set classes share: finding their files, and reading from archives."""

import contextlib
import os
import tarfile
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..utils._archives import DAMAGE
from . import common


class Published(NamedTuple):
    """A file that Paddle publishes, and its folder in the cache."""

    url: str
    md5: str
    folder: str

    def fetch(self) -> str:
        return common.download(self.url, self.folder, self.md5)

    def unless(self, download: bool, **given: Any) -> str:
        """The path that the user gave in the one named argument, or else that of the cached download."""
        ((argument, path),) = given.items()
        if path:
            return os.path.expanduser(path)
        if not download:
            raise AssertionError(f"With download=False, {argument} must be the path of a copy of {self.url}.")
        return self.fetch()


def choice(argument: str, value: str, allowed: Iterable[str]) -> str:
    """The allowed spelling of `value`, whatever its case."""
    for each in allowed:
        if each.lower() == str(value).lower():
            return each
    raise AssertionError(f"{argument} must be one of {list(allowed)}, got {value!r}.")


def lines(content: bytes, encoding: str = "utf-8-sig") -> list[str]:
    """Stripped lines. Unlike `str.splitlines`, this leaves Unicode's separators inside a sentence alone."""
    return [line.strip().decode(encoding) for line in content.splitlines()]


@contextlib.contextmanager
def reading(path: str, what: str) -> Iterator[None]:
    """Whatever a parser stumbles over becomes an error that names the file."""
    try:
        yield
    except (*DAMAGE, ValueError, KeyError, IndexError, OSError) as error:
        if getattr(error, "errno", None):
            raise
        raise ValueError(f"Cannot read {path} as {what}: {error}") from error


def tar_files(path: str, *endings: str) -> Iterator[tuple[str, bytes]]:
    """The files whose names have one of the `endings`, in one pass: going back means inflating again."""
    with tarfile.open(path) as tar:
        for member in tar:
            # macOS adds a "._" twin of each file to the archives that it makes.
            if member.isfile() and member.name.endswith(endings) and "/._" not in f"/{member.name}":
                yield member.name, tar.extractfile(member).read()  # type: ignore[union-attr]


def tar_contents(path: str, *endings: str) -> list[bytes]:
    """The content of the one file with each ending."""
    found = dict(tar_files(path, *endings))
    matches = [[content for name, content in found.items() if name.endswith(ending)] for ending in endings]
    for ending, contents in zip(endings, matches):
        if len(contents) != 1:
            raise ValueError(f"it must hold one file named {ending}, and holds {len(contents)}")
    return [content for (content,) in matches]
