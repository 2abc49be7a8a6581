"""Image files as tensors."""

import io

import numpy as np

from .. import ops
from .._core.dispatch.registry import api
from .._core.tensor import Tensor

_PIL_MODES = {"unchanged": None, "gray": "L", "rgb": "RGB"}


def read_file(filename: str, name: str | None = None) -> Tensor:
    """The file's bytes, as a 1-D uint8 tensor."""
    return ops.to_tensor(np.fromfile(filename, np.uint8))


@api
def decode_jpeg(x: Tensor, mode: str = "unchanged", name: str | None = None) -> Tensor:
    """The CHW uint8 image in the bytes `x`, "unchanged", "gray" or "rgb". It is decoded on the host."""
    from PIL import Image  # slow to import, and no other detection op needs it

    if mode not in _PIL_MODES:
        raise ValueError(f"decode_jpeg: mode must be one of {tuple(_PIL_MODES)}, got {mode!r}.")
    try:
        with Image.open(io.BytesIO(x.numpy().tobytes()), formats=["JPEG"]) as image:
            pixels = np.atleast_3d(np.asarray(image.convert(_PIL_MODES[mode])))
    except OSError as error:
        raise ValueError(f"decode_jpeg: x does not hold a JPEG image ({error}).") from None
    return ops.to_tensor(pixels.transpose(2, 0, 1))
