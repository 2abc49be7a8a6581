"""Facts about this build."""

import importlib.util

from .. import _version
from .._core import dtypes
from ._enums import DataType


def get_version() -> str:
    """The version of Paddle's API, then this package's, in Paddle's three lines."""
    return f"version: {_version.PADDLE_VERSION}\ncommit: paddle_jax {_version.__version__}\nbranch: HEAD\n"


def get_trt_compile_version() -> tuple[int, int, int]:
    """Zeros, since nothing here is compiled against TensorRT."""
    return 0, 0, 0


def get_trt_runtime_version() -> tuple[int, ...]:
    """The version of the `tensorrt` package, or zeros if there is none."""
    if importlib.util.find_spec("tensorrt") is None:
        return 0, 0, 0
    return tuple(map(int, importlib.import_module("tensorrt").__version__.split(".")[:3]))


def get_num_bytes_of_data_type(dtype: DataType) -> int:
    """The size of one element."""
    return dtypes.as_numpy(DataType(dtype).name.lower()).itemsize
