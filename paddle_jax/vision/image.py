"""Reading image files, and the kind of image that data sets give."""

from typing import Any

import numpy as np

from .. import ops
from ..utils import try_import

__all__ = ["get_image_backend", "image_load", "set_image_backend"]

_backend = "pil"


def _chosen(backend: str | None, allowed: tuple[str, ...] = ("pil", "cv2", "tensor")) -> str:
    backend = _backend if backend is None else backend
    if backend not in allowed:
        raise ValueError(f"The image back end must be one of {list(allowed)}, got {backend!r}.")
    return backend


def set_image_backend(backend: str) -> None:
    global _backend
    _backend = _chosen(backend or repr(backend))


def get_image_backend() -> str:
    return _backend


def image_load(path: Any, backend: str | None = None) -> Any:
    """A PIL image ("pil"), OpenCV's BGR array ("cv2"), or a uint8 RGB tensor, channels first ("tensor")."""
    backend = _chosen(backend)
    if backend == "cv2":
        return try_import("cv2").imread(str(path))
    image = try_import("PIL.Image").open(path)
    return image if backend == "pil" else ops.to_tensor(np.asarray(image.convert("RGB")).transpose(2, 0, 1))
