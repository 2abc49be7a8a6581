# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from paddle_jax.inference._config import Config as Config
from paddle_jax.inference._enums import DataType as DataType
from paddle_jax.inference._enums import PlaceType as PlaceType
from paddle_jax.inference._enums import PrecisionType as PrecisionType
from paddle_jax.inference._predictor import Predictor as Predictor
from paddle_jax.inference._predictor import PredictorPool as PredictorPool
from paddle_jax.inference._handle import Tensor as Tensor
from paddle_jax.inference._tuning import XpuConfig as XpuConfig
from paddle_jax.inference._model import convert_to_mixed_precision as convert_to_mixed_precision
from paddle_jax.inference._predictor import create_predictor as create_predictor
from paddle_jax.inference._versions import get_num_bytes_of_data_type as get_num_bytes_of_data_type
from paddle_jax.inference._versions import get_trt_compile_version as get_trt_compile_version
from paddle_jax.inference._versions import get_trt_runtime_version as get_trt_runtime_version
from paddle_jax.inference._versions import get_version as get_version
def __getattr__(name: str) -> Any: ...
