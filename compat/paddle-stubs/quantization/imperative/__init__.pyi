# Written by `python -m tests.api.stubs`.
from paddle.quantization import PTQConfig as _PTQConfig
from typing import Any
from . import fuse_utils as fuse_utils
from . import ptq as ptq
from . import ptq_config as ptq_config
from . import ptq_quantizer as ptq_quantizer
from . import qat as qat
from paddle.quantization import AbsmaxQuantizer as AbsmaxQuantizer
from paddle.quantization import BaseQuantizer as BaseQuantizer
from paddle.quantization import HistQuantizer as HistQuantizer
from paddle.quantization import ImperativePTQ as ImperativePTQ
from paddle.quantization import ImperativeQuantAware as ImperativeQuantAware
from paddle.quantization import KLQuantizer as KLQuantizer
from paddle.quantization import PTQConfig as PTQConfig
from paddle.quantization import PerChannelAbsmaxQuantizer as PerChannelAbsmaxQuantizer
SUPPORT_ACT_QUANTIZERS: Any
SUPPORT_WT_QUANTIZERS: Any
default_ptq_config: _PTQConfig
