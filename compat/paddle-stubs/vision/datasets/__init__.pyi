# Written by `python -m tests.api.stubs`.
from collections.abc import Callable
from collections.abc import Sequence
from numpy.typing import NDArray
from paddle.io import Dataset
from typing import Any
from typing import overload
from . import cifar as cifar
from . import flowers as flowers
from . import folder as folder
from . import mnist as mnist
from . import voc2012 as voc2012
class Cifar10(Dataset):
    "32 x 32 colour images as (image, 0-D int64 label). The archive's pickles cannot run code."
    backend: Any
    data: Any
    data_file: Any
    dtype: Any
    mode: Any
    transform: Any
    def __getitem__(self, idx: int) -> tuple[Any, NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
    def __len__(self) -> int: ...
class Cifar100(Cifar10):
    'As `Cifar10`, with the 100 fine labels.'
    def __init__(self, data_file: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
class DatasetFolder(Dataset):
    '(image, class index) for each file under `root/<class>/`. Classes are numbered in sorted order.'
    class_to_idx: Any
    classes: Any
    dtype: Any
    extensions: Any
    loader: Any
    root: Any
    samples: Any
    targets: Any
    transform: Any
    def __getitem__(self, index: int) -> tuple[Any, int]: ...
    def __init__(self, root: Any, loader: Callable[..., Any] | None = None, extensions: Sequence[str] | None = None, transform: Callable[..., Any] | None = None, is_valid_file: Any = None) -> None: ...
    def __len__(self) -> int: ...
    _find_classes: Any
class FashionMNIST(MNIST):
    "Clothes in ten classes, in MNIST's form."
    NAME: Any
    def __init__(self, image_path: Any = None, label_path: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
class Flowers(Dataset):
    'Oxford\'s 102 flowers as (image, int64 label of shape [1]). The archive is unpacked beside itself.\n\nAs in Paddle, labels start at 1, and "train" and "test" are swapped so that "train" is the larger.'
    backend: Any
    data_path: Any
    dtype: Any
    indexes: Any
    labels: Any
    transform: Any
    def __getitem__(self, idx: int) -> tuple[Any, NDArray[Any]]: ...
    def __init__(self, data_file: Any = None, label_file: Any = None, setid_file: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
    def __len__(self) -> int: ...
class ImageFolder(Dataset):
    '[image] for each file under `root`.'
    dtype: Any
    extensions: Any
    loader: Any
    root: Any
    samples: Any
    transform: Any
    def __getitem__(self, index: int) -> list[Any]: ...
    def __init__(self, root: Any, loader: Callable[..., Any] | None = None, extensions: Sequence[str] | None = None, transform: Callable[..., Any] | None = None, is_valid_file: Any = None) -> None: ...
    def __len__(self) -> int: ...
class MNIST(Dataset):
    'Handwritten digits as (image, int64 label of shape [1]). Local IDX files may be gzipped or not.'
    _size: Any
    backend: Any
    dtype: Any
    image_path: Any
    images: Any
    label_path: Any
    labels: Any
    mode: Any
    transform: Any
    NAME: Any
    def __getitem__(self, idx: int) -> tuple[Any, NDArray[Any]]: ...
    def __init__(self, image_path: Any = None, label_path: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
    def __len__(self) -> int: ...
class VOC2012(Dataset):
    'Pascal VOC segmentation as (image, mask). As in Paddle, "train" is VOC\'s trainval and "test" its train.'
    backend: Any
    data: Any
    data_file: Any
    dtype: Any
    flag: Any
    labels: Any
    transform: Any
    def __getitem__(self, idx: int) -> tuple[Any, Any]: ...
    def __init__(self, data_file: Any = None, mode: str = 'train', transform: Callable[..., Any] | None = None, download: bool = True, backend: str | None = None) -> None: ...
    def __len__(self) -> int: ...
