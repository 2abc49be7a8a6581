"""Serving exported models: describe one in a Config, and run it with a Predictor."""

from .. import _lazy
from ._config import Config
from ._enums import DataType, PlaceType, PrecisionType
from ._handle import Tensor
from ._model import convert_to_mixed_precision
from ._predictor import Predictor, PredictorPool, create_predictor
from ._tuning import XpuConfig
from ._versions import get_num_bytes_of_data_type, get_trt_compile_version, get_trt_runtime_version, get_version

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
