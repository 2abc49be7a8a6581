"""How a data set's images reach the user."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ..._core.dtypes import get_default_dtype
from ...io import Dataset
from .. import image

Transform: TypeAlias = Callable[[Any], Any] | None


class ImageDataset(Dataset):
    """`transform` is given a PIL image ("pil"), or an array ("cv2") and its result becomes floats."""

    def __init__(self, transform: Transform, backend: str | None) -> None:
        self.transform, self.backend = transform, image._chosen(backend, ("pil", "cv2"))
        self.dtype = get_default_dtype()

    def _prepared(self, picture: Any) -> Any:
        """`picture` is an array or a PIL image."""
        from PIL import Image

        if self.backend == "cv2":
            picture = np.array(picture)
        elif isinstance(picture, np.ndarray):
            picture = Image.fromarray(picture.astype(np.uint8))
        if self.transform is not None:
            picture = self.transform(picture)
        return picture.astype(self.dtype) if self.backend == "cv2" else picture
