"""Quantization during and after training. See docs/quantization.md."""

from .. import _lazy
from ._base import BaseObserver, BaseQuanter, quanter
from ._calibration import (
    SUPPORT_ACT_QUANTIZERS,
    SUPPORT_WT_QUANTIZERS,
    AbsmaxQuantizer,
    BaseQuantizer,
    HistQuantizer,
    KLQuantizer,
    PerChannelAbsmaxQuantizer,
    PTQConfig,
    default_ptq_config,
)
from ._imperative import ImperativePTQ, ImperativeQuantAware
from ._workflows import PTQ, QAT
from .config import QuantConfig

__all__ = _lazy.exports(globals())
__getattr__ = _lazy.loader(__name__)
