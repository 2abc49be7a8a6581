"""Quantization during and after training: insert quanters, run the model, convert."""

from __future__ import annotations

import abc
import copy
from typing import Any

from ..nn import Layer
from ..nn.quant.format import ConvertibleQuantedLayer, LinearQuanterDequanter
from ._base import BaseQuanter, ObserveWrapper, replace_layers
from .config import QuantConfig


class Quantization(metaclass=abc.ABCMeta):
    def __init__(self, config: QuantConfig) -> None:
        self._config = copy.deepcopy(config)

    @abc.abstractmethod
    def quantize(self, model: Layer, inplace: bool = False) -> Layer: ...

    def _with_quanters(self, model: Layer, inplace: bool) -> Layer:
        model, config = model if inplace else copy.deepcopy(model), self._config
        config._specify(model)
        stand_ins = set(config.qat_layer_mappings.values())

        def stand_in(name: str, layer: Layer) -> Any:
            own, target = config._get_config_by_layer(layer), config.qat_layer_mappings.get(type(layer))
            return None if own is None or target is None else target(layer, own)

        def observed(name: str, layer: Layer) -> Layer | None:
            own = config._get_config_by_layer(layer)
            if own and own.activation and (not layer._sub_layers or type(layer) in config.customized_leaves):
                return ObserveWrapper(own.activation._instance(layer), layer)
            return layer if type(layer) in stand_ins else None

        replace_layers(model, stand_in)
        replace_layers(model, observed)
        return model

    def convert(self, model: Layer, inplace: bool = False, remain_weight: bool = False) -> Layer:
        """Fix the scales. Unless `remain_weight`, each weight then holds its integers, still as floats."""

        def fixed(name: str, layer: Layer) -> Layer | None:
            if isinstance(layer, BaseQuanter):
                return layer if layer.scales() is None else LinearQuanterDequanter.from_quanter(layer)
            if not isinstance(layer, ConvertibleQuantedLayer):
                return None
            names = [*(quanter for _, quanter in layer.weights_to_quanters()), *layer.activation_quanters()]
            quanters = [each for name in names if (each := getattr(layer, name, None)) is not None]
            if not layer.converted and all(each.scales() is not None for each in quanters):  # else it never ran
                layer._convert(remain_weight)
            return layer

        model = model if inplace else copy.deepcopy(model)
        replace_layers(model, fixed)
        return model

    def __repr__(self) -> str:
        return self._config.details()


class QAT(Quantization):
    """Quantization-aware training."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """The model with quanters on the inputs and weights of its layers."""
        if not model.training:
            raise AssertionError("QAT needs a model in training mode; call model.train() first.")
        return self._with_quanters(model, inplace)


class PTQ(Quantization):
    """Post-training quantization."""

    def quantize(self, model: Layer, inplace: bool = False) -> Layer:
        """The model with observers on the inputs and weights of its layers; run calibration data through it."""
        if model.training:
            raise AssertionError("PTQ needs a model in eval mode; call model.eval() first.")
        return self._with_quanters(model, inplace)
