"""Fetching a URL into a file that is either whole and checked, or absent."""

import hashlib
import http.client
import os
import string
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .._version import __version__
from ._cache import exclusive_scratch

ATTEMPTS = 3
SECONDS_BETWEEN_ATTEMPTS = 1.0
SECONDS_OF_SILENCE = 60.0
_CHUNK_BYTES = 1 << 18
_WORTH_RETRYING = (408, 429, *range(500, 600))


class _Failed(Exception):
    def __init__(self, reason: object, may_pass: bool = True) -> None:
        super().__init__(str(reason))
        self.may_pass = may_pass


def is_url(path: str) -> bool:
    return isinstance(path, str) and path.startswith(("http://", "https://"))


def file_name(url: str) -> str:
    """The name under which Paddle caches `url`."""
    name = url.rpartition("/")[2]
    if name in ("", ".", ".."):
        raise ValueError(f"The URL {url!r} does not end in a file name.")
    return name


def md5_of(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as stream:
        return hashlib.file_digest(stream, lambda: hashlib.md5(usedforsecurity=False)).hexdigest()


def is_intact(path: str | os.PathLike[str], md5: str | None) -> bool:
    return os.path.isfile(path) and (md5 is None or md5_of(path) == md5.lower())


class _Progress:
    """On stderr: a line that is drawn again on a terminal, and a few plain lines in a log."""

    def __init__(self, total: int | None) -> None:
        self._total, self._shown_at, self._redraws = total, time.monotonic(), sys.stderr.isatty()

    def show(self, done: int, last: bool = False) -> None:
        if not last and time.monotonic() - self._shown_at < (0.1 if self._redraws else 10):
            return
        self._shown_at = time.monotonic()
        share = f" of {self._total / 1e6:.1f} MB ({done / self._total:.0%})" if self._total else " MB"
        end = "\r" if self._redraws and not last else "\n"
        print(f"  {done / 1e6:.1f}{share}", end=end, file=sys.stderr, flush=True)


def _chunks(response: Any) -> Iterator[bytes]:
    total, done = response.length, 0
    progress = _Progress(total)
    while chunk := response.read(_CHUNK_BYTES):
        done += len(chunk)
        progress.show(done)
        yield chunk
    progress.show(done, last=True)
    if total is not None and done != total:
        raise _Failed(f"the connection closed after {done} of {total} bytes")


def _body(url: str) -> Iterator[bytes]:
    """A generator, so that a full disk in its consumer is not taken for a network error."""
    address = urllib.parse.quote(url, safe=string.punctuation)
    request = urllib.request.Request(address, headers={"User-Agent": f"paddle-jax/{__version__}"})
    try:
        with urllib.request.build_opener().open(request, timeout=SECONDS_OF_SILENCE) as response:
            if response.status != http.client.OK:
                raise _Failed(f"the server answered with status {response.status}", may_pass=False)
            yield from _chunks(response)
    except urllib.error.HTTPError as error:
        error.close()
        raise _Failed(error, may_pass=error.code in _WORTH_RETRYING) from error
    except (OSError, http.client.HTTPException) as error:
        raise _Failed(error) from error


def _attempt(url: str, path: Path, md5: str | None) -> None:
    with path.open("wb") as stream:
        stream.writelines(_body(url))
        stream.flush()
        os.fsync(stream.fileno())
    if md5 is not None and (found := md5_of(path)) != md5.lower():
        raise _Failed(f"its MD5 checksum is {found}, not {md5}")


def transfer(url: str, path: Path, md5: str | None = None, advice: str = "") -> None:
    """Write the body of `url` to the scratch file `path`, trying again after errors that may pass."""
    if not is_url(url):
        raise ValueError(f"Only http:// and https:// URLs are downloaded, got {url!r}.")
    if os.environ.get("PADDLE_JAX_OFFLINE", "0") not in ("", "0"):
        raise RuntimeError(f"{url} is not in the cache, and PADDLE_JAX_OFFLINE forbids downloads.{advice}")
    print(f"Downloading {url}", file=sys.stderr)
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return _attempt(url, path, md5)
        except _Failed as failure:
            if attempt == ATTEMPTS or not failure.may_pass:
                raise RuntimeError(f"Cannot download {url}: {failure}.{advice}") from failure.__cause__
        time.sleep(SECONDS_BETWEEN_ATTEMPTS * attempt)


def fetch(url: str, target: str, md5: str | None = None, again: bool = False) -> str:
    """Make `target` a copy of `url`, unless it is one already. A cache hit writes nothing."""
    if not again and is_intact(target, md5):
        return target
    with exclusive_scratch(Path(target).parent) as scratch:
        if again or not is_intact(target, md5):  # another process may have fetched it while this one waited
            transfer(url, scratch / "file", md5, f" To do without the network, put the file at {target}.")
            os.replace(scratch / "file", target)
    return target
