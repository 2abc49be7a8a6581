"""Ways to choose a threshold from sample data, for `ImperativePTQ`. They work on the host."""

from __future__ import annotations

import abc
import copy
import math
from typing import Any

import numpy as np

from .. import nn
from .._core.tensor import Tensor


def _magnitudes(tensor: Tensor) -> np.ndarray:
    return np.abs(tensor.astype("float32").numpy())  # type: ignore[no-any-return]


class BaseQuantizer(metaclass=abc.ABCMeta):
    """Sees tuples of tensors, and then has one entry of `thresholds` for each place in the tuple."""

    def __init__(self, quant_bits: int = 8) -> None:
        if not isinstance(quant_bits, int) or not 0 < quant_bits <= 16:
            raise AssertionError(f"quant_bits must be an int from 1 to 16, got {quant_bits!r}.")
        self.quant_bits = quant_bits
        self.abs_max_vals: list[Any] = []
        self.thresholds: list[Any] = []

    @abc.abstractmethod
    def sample_data(self, layer: Any, tensors: tuple[Tensor, ...]) -> None: ...

    @abc.abstractmethod
    def cal_thresholds(self) -> None: ...


class _Peaks(BaseQuantizer):
    def _peak(self, layer: Any, magnitudes: np.ndarray) -> Any:
        return magnitudes.max(initial=0)

    def sample_data(self, layer: Any, tensors: tuple[Tensor, ...]) -> None:
        peaks = [self._peak(layer, _magnitudes(each)) for each in tensors]
        self.abs_max_vals = [
            np.maximum(*pair).tolist() for pair in zip(self.abs_max_vals or peaks, peaks, strict=True)
        ]

    def cal_thresholds(self) -> None:
        self.thresholds = self.abs_max_vals


class AbsmaxQuantizer(_Peaks):
    """The largest magnitude."""


class PerChannelAbsmaxQuantizer(_Peaks):
    """The largest magnitude in each output channel of a weight."""

    def _peak(self, layer: Any, magnitudes: np.ndarray) -> Any:
        axis = int(isinstance(layer, nn.Linear | nn.Conv2DTranspose))
        return magnitudes.max(tuple(each for each in range(magnitudes.ndim) if each != axis))


class BaseHistQuantizer(BaseQuantizer):
    """Keeps a histogram of magnitudes. Its range grows in steps of `1 / upsample_bins` of itself."""

    def __init__(self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64) -> None:
        super().__init__(quant_bits)
        self.bins, self.upsample_bins = bins, upsample_bins
        self.hists: list[Any] = []

    def _added(self, top: float, counts: Any, magnitudes: np.ndarray) -> tuple[float, Any]:
        peak = float(magnitudes.max(initial=0))
        if not peak:
            return top, counts
        if counts is None:
            top, counts = peak, 0
        elif peak > top:
            growth, edges = (
                math.ceil(peak / top * self.upsample_bins) / self.upsample_bins,
                np.arange(self.bins + 1),
            )
            top, counts = (
                top * growth,
                np.diff(np.interp(edges * growth, edges, np.append(0, counts.cumsum()))),
            )
        return top, counts + np.histogram(magnitudes, self.bins, (0, top))[0].astype(float)

    def sample_data(self, layer: Any, tensors: tuple[Tensor, ...]) -> None:
        if not self.hists:
            self.abs_max_vals, self.hists = [0.0] * len(tensors), [None] * len(tensors)
        for i, (top, counts, tensor) in enumerate(zip(self.abs_max_vals, self.hists, tensors, strict=True)):
            self.abs_max_vals[i], self.hists[i] = self._added(top, counts, _magnitudes(tensor))

    @abc.abstractmethod
    def _threshold(self, counts: np.ndarray, width: float) -> float: ...

    def cal_thresholds(self) -> None:
        pairs = zip(self.abs_max_vals, self.hists)
        self.thresholds = [
            top if counts is None else self._threshold(counts, top / self.bins) for top, counts in pairs
        ]


class HistQuantizer(BaseHistQuantizer):
    """The magnitude below which `hist_percent` of the values lie."""

    def __init__(
        self, quant_bits: int = 8, bins: int = 1024, upsample_bins: int = 64, hist_percent: float = 0.99999
    ) -> None:
        super().__init__(quant_bits, bins, upsample_bins)
        self.hist_percent = hist_percent

    def _threshold(self, counts: np.ndarray, width: float) -> float:
        return abs(float(np.searchsorted(counts.cumsum() / counts.sum(), self.hist_percent)) - 0.5) * width


def _divergence(counts: np.ndarray, kept: int, levels: int) -> float:
    """Of the first `kept` bins merged into `levels`, from the same bins with the rest clipped into the last."""
    clipped = np.append(counts[: kept - 1], counts[kept - 1 :].sum())
    used = clipped > 0
    level = np.minimum(np.arange(kept) // max(kept // levels, 1), levels - 1)
    merged = np.bincount(level, counts[:kept])[level][used] / np.bincount(level, used)[level][used]
    p, q = clipped[used] / clipped.sum(), merged / merged.sum()
    return float(p @ np.log(p / q))


def cal_kl_threshold(hist: np.ndarray, bin_width: float, bits: int) -> float:
    """The threshold in the upper half of a histogram's range at which rounding loses least information."""
    half, levels = (len(hist) - 1) // 2, 2 ** (bits - 1) - 1
    candidates = [kept for kept in range(max(half, 1), len(hist)) if hist[kept - 1]]
    lower = np.flatnonzero(hist[: half + 1]).max(initial=0)
    return (
        float(min(candidates, key=lambda kept: _divergence(hist, kept, levels), default=lower) + 0.5) * bin_width
    )


class KLQuantizer(BaseHistQuantizer):
    """The threshold with the least KL divergence between the values and their rounded forms."""

    def _threshold(self, counts: np.ndarray, width: float) -> float:
        return cal_kl_threshold(counts, width, self.quant_bits)


SUPPORT_ACT_QUANTIZERS: list[type] = [AbsmaxQuantizer, HistQuantizer, KLQuantizer]
SUPPORT_WT_QUANTIZERS: list[type] = [AbsmaxQuantizer, PerChannelAbsmaxQuantizer]


class PTQConfig:
    """The quantizers of which each layer gets copies."""

    def __init__(self, activation_quantizer: Any, weight_quantizer: Any) -> None:
        for given, kinds in (
            (activation_quantizer, SUPPORT_ACT_QUANTIZERS),
            (weight_quantizer, SUPPORT_WT_QUANTIZERS),
        ):
            if not isinstance(given, tuple(kinds)):
                raise AssertionError(
                    f"Expected one of {', '.join(each.__name__ for each in kinds)}; got {given!r}."
                )
        self.in_act_quantizer: Any = copy.deepcopy(activation_quantizer)
        self.out_act_quantizer: Any = copy.deepcopy(activation_quantizer)
        self.wt_quantizer: Any = copy.deepcopy(weight_quantizer)
        self.quant_hook_handle: Any = None
        self.enable_in_act_quantizer = False


default_ptq_config = PTQConfig(KLQuantizer(), PerChannelAbsmaxQuantizer())
