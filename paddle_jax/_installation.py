"""Looks at what is installed before JAX does, which would fail somewhere deep or take long over it."""

import importlib.metadata
import os
import sys
from collections.abc import Iterable
from typing import Any

import numpy as np

if np.__version__.startswith("1."):
    raise ImportError(
        f"paddle_jax needs NumPy 2, but this is NumPy {np.__version__}; a library has probably pinned it. "
        'Run `pip install "numpy>=2"`, and then `paddle-jax install LIBRARY`, which overrides such pins.'
    )

_ROCM_SEARCH = "jax._src.numpy.array_constructors"


def _may_hold_rocm(entry: str) -> bool:
    try:
        return any("rocm" in name for name in os.listdir(entry or "."))
    except OSError:
        return os.path.isfile(entry)  # an archive


def _import_jax() -> None:
    """JAX parses the metadata of every installed package to find its ROCm plugin. The folders' names tell."""
    every = importlib.metadata.distributions

    def distributions(**kwargs: Any) -> Iterable[importlib.metadata.Distribution]:
        is_in_vain = sys._getframe(1).f_globals.get("__name__") == _ROCM_SEARCH and not any(
            _may_hold_rocm(entry) for entry in sys.path if isinstance(entry, str)
        )
        return () if is_in_vain else every(**kwargs)

    importlib.metadata.distributions = distributions  # type: ignore[assignment]
    try:
        import jax  # noqa: F401
    finally:
        importlib.metadata.distributions = every


_import_jax()
