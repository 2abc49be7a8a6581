"""Which names differ from Paddle's, read from the manual's own page.

Each bullet of docs/differences.md is about the names in backquotes before its first colon or full stop. `a*`
stands for every name that starts with "a", and `f(option=...)` for the calls of `f` that give `option`. A short
name is looked up first in the namespaces that the section's heading mentions, and then in the others. The
corner cases are the bullets under third-level headings.
"""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from .names import Known, Names, signature_of

# The wheel has a copy beside this file; a checkout has the page itself.
_PAGES = (Path(__file__).with_suffix(".md"), Path(__file__).parents[3] / "docs" / "differences.md")
_NAMESPACES = """
    nn nn.functional Tensor linalg fft signal autograd optimizer optimizer.lr io metric jit static amp distributed
    distributed.fleet vision vision.models vision.transforms vision.ops vision.datasets audio audio.functional
    audio.datasets text inference inference.Config callbacks distribution sparse geometric quantization profiler
    device utils utils.download incubate incubate.nn incubate.nn.functional nn.Layer nn.quant
""".split()  # noqa: SIM905
_SUBJECT = re.compile(r"(?:`[^`]*`|[^`:.]|[:.](?=\S))*")
_MENTION = re.compile(r"`([A-Za-z_][\w.*]*)(?:\(([^`]*)\))?`")
_SAME_AS_PADDLE = "kept"


class Difference(NamedTuple):
    name: str
    options: frozenset[str]
    heading: str
    text: str


def _parse(page: str, with_corner_cases: bool) -> Iterator[Difference]:
    for section in re.split(r"^#+ ", page if with_corner_cases else page.partition("\n### ")[0], flags=re.M):
        heading = section.partition("\n")[0].lower()
        for bullet in [] if _SAME_AS_PADDLE in heading else re.findall(r"^- (.*(?:\n +\S.*)*)", section, re.M):
            text = " ".join(bullet.split())
            for name, arguments in _MENTION.findall(_SUBJECT.match(text)[0]):  # type: ignore[index]
                options = frozenset(re.findall(r"(\w+)=", arguments))
                yield Difference(name, options, heading, text)


class Page:
    def __init__(self, names: Names, with_corner_cases: bool) -> None:
        page = next(each for each in _PAGES if each.exists()).read_text("utf-8")
        self.entries = list(_parse(page, with_corner_cases))
        self._names = names
        self._by_use: dict[str, list[Difference]] = {}

    def meant(self, name: str, heading: str) -> object:
        """The function or class that `name` stands for under `heading`."""
        mentioned = [each for each in _NAMESPACES if re.search(rf"\b{each.partition('.')[0]}", heading)]
        paths = [".".join(filter(None, ["paddle", space, name])) for space in [*mentioned, "", *_NAMESPACES]]
        found = map(self._names.resolve, [name] if name.startswith("paddle.") else paths)
        return next((each.value for each in found if each and callable(each.value)), None)

    def _is_about(self, entry: Difference, used: Known) -> bool:
        last, (owner, dot, pattern) = used.path.rpartition(".")[2], entry.name.rpartition(".")
        return fnmatch.fnmatchcase(last, pattern) and self.meant(owner + dot + last, entry.heading) is used.value

    def about(self, used: Known, positional: int, keywords: Sequence[str]) -> list[str]:
        """The lines about a call of a function or class with the given arguments."""
        if used.is_instance:
            return []
        if used.path not in self._by_use:
            self._by_use[used.path] = [each for each in self.entries if self._is_about(each, used)]
        entries, given = self._by_use[used.path], set(keywords)
        if any(each.options for each in entries) and (signature := signature_of(used.value)):
            given.update(list(signature.parameters)[: positional + used.is_bound])
        return [each.text for each in entries if not each.options or each.options & given]
