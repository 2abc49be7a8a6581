"""Data sets that are a folder of image files."""

import os
from collections.abc import Callable, Sequence
from typing import Any

from ..._core.dtypes import get_default_dtype
from ...io import Dataset
from ..image import get_image_backend, image_load
from ._base import Transform

IMG_EXTENSIONS = (".jpg", ".jpeg", ".png", ".ppm", ".bmp", ".pgm", ".tif", ".tiff", ".webp")


def pil_loader(path: str) -> Any:
    with image_load(path, "pil") as picture:
        return picture.convert("RGB")


def cv2_loader(path: str) -> Any:
    if (pixels := image_load(path, "cv2")) is None:
        raise ValueError(f"OpenCV cannot read {path} as an image.")
    return pixels[..., ::-1].copy()


def default_loader(path: str) -> Any:
    return cv2_loader(path) if get_image_backend() == "cv2" else pil_loader(path)


def has_valid_extension(filename: str, extensions: Sequence[str]) -> bool:
    if not isinstance(extensions, list | tuple):
        raise AssertionError(f"extensions must be a list or a tuple, got {extensions!r}.")
    return filename.lower().endswith(tuple(each.lower() for each in extensions))


def _files_under(folder: str, extensions: Sequence[str] | None, is_valid_file: Any) -> list[str]:
    walk = sorted(os.walk(os.path.expanduser(folder), followlinks=True))
    paths = [os.path.join(parent, name) for parent, _, names in walk for name in sorted(names)]
    if extensions is not None:
        paths = [path for path in paths if has_valid_extension(path, extensions)]
    return paths if is_valid_file is None else [*filter(is_valid_file, paths)]


def make_dataset(
    dir: str, class_to_idx: dict[str, int], extensions: Sequence[str] | None, is_valid_file: Any = None
) -> list[tuple[str, int]]:
    return [
        (path, index)
        for name, index in sorted(class_to_idx.items())
        for path in _files_under(os.path.join(dir, name), extensions, is_valid_file)
    ]


class _Folder(Dataset):
    samples: list[Any]

    def __init__(
        self,
        root: str,
        loader: Callable[[str], Any] | None = None,
        extensions: Sequence[str] | None = None,
        transform: Transform = None,
        is_valid_file: Callable[[str], bool] | None = None,
    ) -> None:
        self.root, self.loader, self.transform = root, loader or default_loader, transform
        self.extensions = IMG_EXTENSIONS if extensions is None and is_valid_file is None else extensions
        self.dtype = get_default_dtype()
        self._find_samples(is_valid_file)
        if not self.samples:
            wanted = f"ends in one of {', '.join(self.extensions)}" if self.extensions else "passes is_valid_file"
            raise RuntimeError(f"{type(self).__name__} found no file in the folders of {root} that {wanted}.")

    def _find_samples(self, is_valid_file: Any) -> None:
        raise NotImplementedError

    def _load(self, path: str) -> Any:
        return self.loader(path) if self.transform is None else self.transform(self.loader(path))

    def __len__(self) -> int:
        return len(self.samples)


class DatasetFolder(_Folder):
    """(image, class index) for each file under `root/<class>/`. Classes are numbered in sorted order."""

    def _find_classes(self, dir: str) -> tuple[list[str], dict[str, int]]:
        names = sorted(entry.name for entry in os.scandir(os.path.expanduser(dir)) if entry.is_dir())
        return names, {name: index for index, name in enumerate(names)}

    def _find_samples(self, is_valid_file: Any) -> None:
        self.classes, self.class_to_idx = self._find_classes(self.root)
        self.samples = make_dataset(self.root, self.class_to_idx, self.extensions, is_valid_file)
        self.targets = [index for _, index in self.samples]

    def __getitem__(self, index: int) -> tuple[Any, int]:
        path, target = self.samples[index]
        return self._load(path), target


class ImageFolder(_Folder):
    """[image] for each file under `root`."""

    def _find_samples(self, is_valid_file: Any) -> None:
        self.samples = _files_under(self.root, self.extensions, is_valid_file)

    def __getitem__(self, index: int) -> list[Any]:
        return [self._load(self.samples[index])]
