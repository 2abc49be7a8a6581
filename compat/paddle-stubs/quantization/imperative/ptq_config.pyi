# Written by `python -m tests.api.stubs`.
from paddle.quantization import PTQConfig as _PTQConfig
from typing import Any
from paddle.quantization import KLQuantizer as KLQuantizer
from paddle.quantization import PTQConfig as PTQConfig
from paddle.quantization import PerChannelAbsmaxQuantizer as PerChannelAbsmaxQuantizer
SUPPORT_ACT_QUANTIZERS: Any
SUPPORT_WT_QUANTIZERS: Any
default_ptq_config: _PTQConfig
