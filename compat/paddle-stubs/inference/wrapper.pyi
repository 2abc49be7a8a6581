# Written by `python -m tests.api.stubs`.
from paddle.inference import Config as _Config
from paddle.inference import DataType as _DataType
from paddle.inference import PlaceType as _PlaceType
from paddle.inference import Predictor as _Predictor
from paddle.inference import Tensor as _Tensor
from typing import Any
from paddle.inference import Config as Config
from paddle.inference import DataType as DataType
from paddle.inference import PlaceType as PlaceType
from paddle.inference import PrecisionType as PrecisionType
from paddle.inference import Predictor as Predictor
from paddle.inference import Tensor as Tensor
from paddle.inference import convert_to_mixed_precision as convert_to_mixed_precision
from paddle.base import core as core
paddle: Any
AnalysisConfig = _Config
PaddleDType = _DataType
PaddleInferPredictor = _Predictor
PaddleInferTensor = _Tensor
PaddlePlace = _PlaceType
