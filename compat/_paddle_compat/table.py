"""What each of Paddle's modules holds, from `namespaces.txt`, which `python -m tests.api.namespaces` writes.

A paragraph there is a module's path and then lines of `home: name alias=name`, where the home is the module in
which we keep the thing. `modules:` lines hold `alias=path`, and `__all__:` what a star import takes.
Paths leave out the leading "paddle.", so that of `paddle` itself is empty.
"""

import functools
from pathlib import Path
from typing import NamedTuple


class Contents(NamedTuple):
    # For each name its home and its name there; for a module, its path and None.
    names: dict[str, tuple[str, str | None]]
    starred: list[str] | None


@functools.cache
def paragraphs(file: str = "namespaces.txt") -> dict[str, str]:
    text = Path(__file__).with_name(file).read_text(encoding="utf-8")
    return {path[1:-1]: lines for path, _, lines in (each.partition("\n") for each in text.split("\n\n"))}


@functools.cache
def contents(path: str) -> Contents:
    names: dict[str, tuple[str, str | None]] = {}
    starred = None
    for line in paragraphs().get(path, "").splitlines():
        home, _, words = line.partition(":")
        if home == "__all__":
            starred = [*(starred or ()), *words.split()]
            continue
        for alias, is_renamed, name in (word.partition("=") for word in words.split()):
            if home == "modules":
                names[alias] = (name if is_renamed else f"{path}.{alias}".lstrip("."), None)
            else:
                names[alias] = (home, name or alias)
    return Contents(names, starred)


def lacking(path: str) -> list[str]:
    """The names that Paddle has in a module and we do not, from `lacking.txt`."""
    return paragraphs("lacking.txt").get(path, "").split()
