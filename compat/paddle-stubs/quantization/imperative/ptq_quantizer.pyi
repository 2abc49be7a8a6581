# Written by `python -m tests.api.stubs`.
from collections.abc import Sequence
from paddle import Tensor
from paddle.quantization import BaseQuantizer as _BaseQuantizer
from typing import Any
from typing import overload
from paddle.quantization import AbsmaxQuantizer as AbsmaxQuantizer
class BaseHistQuantizer(_BaseQuantizer):
    'Keeps a histogram of magnitudes. Its range grows in steps of `1 / upsample_bins` of itself.'
    abs_max_vals: Any
    bins: Any
    hists: Any
    thresholds: Any
    upsample_bins: Any
    def __init__(self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64) -> None: ...
    _threshold: Any
    def cal_thresholds(self) -> None: ...
    def sample_data(self, layer: Any, tensors: Sequence[Tensor]) -> None: ...
from paddle.quantization import BaseQuantizer as BaseQuantizer
from paddle.quantization import HistQuantizer as HistQuantizer
from paddle.quantization import KLQuantizer as KLQuantizer
from paddle.quantization import PerChannelAbsmaxQuantizer as PerChannelAbsmaxQuantizer
SUPPORT_ACT_QUANTIZERS: Any
SUPPORT_WT_QUANTIZERS: Any
def cal_kl_threshold(hist: Any, bin_width: float, bits: int) -> float: "The threshold in the upper half of a histogram's range at which rounding loses least information."
paddle: Any
