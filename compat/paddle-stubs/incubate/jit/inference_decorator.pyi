# Written by `python -m tests.api.stubs`.
from typing import Any
from paddle.inference import Config as Config
from paddle.static import InputSpec as InputSpec
from paddle.nn import Layer as Layer
from paddle.inference import PrecisionType as PrecisionType
from paddle.inference import create_predictor as create_predictor
inference: Any
from paddle.incubate.jit import is_inference_mode as is_inference_mode
paddle: Any
from paddle.framework import use_pir_api as use_pir_api
