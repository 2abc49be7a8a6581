# Written by `python -m tests.api.stubs`.
# mypy: ignore-errors
import builtins
from collections.abc import Sequence
from typing import Any
from paddle_jax._core.tensor import Tensor
from . import config as config
from . import observers as observers
from . import quanters as quanters
from paddle_jax.quantization._calibration import AbsmaxQuantizer as AbsmaxQuantizer
from paddle_jax.quantization._base import BaseObserver as BaseObserver
from paddle_jax.quantization._base import BaseQuanter as BaseQuanter
from paddle_jax.quantization._calibration import BaseQuantizer as BaseQuantizer
from paddle_jax.quantization._calibration import HistQuantizer as HistQuantizer
from paddle_jax.quantization._imperative import ImperativePTQ as ImperativePTQ
from paddle_jax.quantization._imperative import ImperativeQuantAware as ImperativeQuantAware
from paddle_jax.quantization._calibration import KLQuantizer as KLQuantizer
from paddle_jax.quantization._workflows import PTQ as PTQ
from paddle_jax.quantization._calibration import PTQConfig as PTQConfig
from paddle_jax.quantization._calibration import PerChannelAbsmaxQuantizer as PerChannelAbsmaxQuantizer
from paddle_jax.quantization._workflows import QAT as QAT
from paddle_jax.quantization.config import QuantConfig as QuantConfig
from paddle_jax.quantization._calibration import PTQConfig as _PTQConfig
default_ptq_config: _PTQConfig
from paddle_jax.quantization._base import quanter as quanter
def __getattr__(name: str) -> Any: ...
