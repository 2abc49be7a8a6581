"""The older interfaces, which PaddleSlim builds on."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import jit, nn
from .._core.runtime.grad_mode import no_grad
from ..nn.quant import _fake, functional_layers, quant_layers
from ._base import replace_layers
from ._calibration import AbsmaxQuantizer, PTQConfig, default_ptq_config

_QUANTIZABLE = ("Conv2D", "Linear", "Conv2DTranspose", "ColumnParallelLinear", "RowParallelLinear")
_WEIGHT_TYPES = ("abs_max", "channel_wise_abs_max", "lsq_weight", "channel_wise_lsq_weight")
_ARITHMETIC = tuple(
    getattr(functional_layers, name) for name in ("add", "subtract", "multiply", "divide", "matmul")
)
_CALIBRATED = (
    nn.Conv2D, nn.Linear, nn.BatchNorm2D, nn.AdaptiveMaxPool2D, nn.AdaptiveAvgPool2D, nn.AvgPool2D, nn.MaxPool2D,
    nn.ReLU, nn.ReLU6, nn.Hardswish, nn.Swish, nn.Sigmoid, nn.Softmax, nn.Tanh, functional_layers.add,
)  # fmt: skip


def _check_model(model: Any) -> None:
    if not isinstance(model, nn.Layer):
        raise AssertionError(f"The model must be a Layer, got {type(model).__name__}.")


def _quantized_class(layer: nn.Layer, names: Sequence[str]) -> Any:
    """The class that stands in for `layer`, if that is of one of the named classes and has no `skip_quant`."""
    name = next((kind.__name__ for kind in type(layer).__mro__ if kind.__name__ in names), None)
    return (
        None if name is None or getattr(layer, "skip_quant", False) else getattr(quant_layers, f"Quantized{name}")
    )


@no_grad()
def _fold(layer: Any, norm: Any) -> None:
    gain = (norm._variance + norm._epsilon).rsqrt() * (1 if norm.weight is None else norm.weight)
    layer.weight.set_value(layer.weight * (gain if isinstance(layer, nn.Linear) else gain.reshape([-1, 1, 1, 1])))
    if layer.bias is None:
        layer.bias = layer.create_parameter(gain.shape, None, gain.dtype, is_bias=True)
    layer.bias.set_value((layer.bias - norm._mean) * gain + (0 if norm.bias is None else norm.bias))


def fuse_layers(model: nn.Layer, layers_to_fuse: Sequence[Sequence[str]], inplace: bool = False) -> nn.Layer:
    """Fold batch norms, with their running statistics, into the layers before them. Each pair is two names."""
    model = model if inplace else copy.deepcopy(model)
    layers, folded = dict(model.named_sublayers()), set()
    for first, second in layers_to_fuse:
        layer, norm = layers[first], layers[second]
        if not isinstance(layer, nn.Conv2D | nn.Linear) or not isinstance(norm, nn.BatchNorm1D | nn.BatchNorm2D):
            raise TypeError(f"{first} and {second} are not a Conv2D or Linear and its batch norm.")
        _fold(layer, norm)
        folded.add(norm)
    replace_layers(model, lambda name, layer: nn.Identity() if layer in folded else None)
    return model


def _conv_norm_pairs(model: nn.Layer) -> list[tuple[str, str]]:
    return [
        (first, second)
        for (first, layer), (second, norm) in itertools.pairwise(model.named_sublayers())
        if isinstance(layer, nn.Conv2D)
        and isinstance(norm, nn.BatchNorm2D)
        and layer._out_channels == len(norm._mean)
    ]


class ImperativeQuantAware:
    """Quantization-aware training. A layer with `skip_quant = True` keeps its inputs and weights as they are."""

    def __init__(
        self,
        quantizable_layer_type: Sequence[str | type] = _QUANTIZABLE,
        weight_quantize_type: str = "abs_max",
        activation_quantize_type: str = "moving_average_abs_max",
        weight_bits: int = 8,
        activation_bits: int = 8,
        moving_rate: float = 0.9,
        fuse_conv_bn: bool = False,
        weight_preprocess_layer: type | None = None,
        act_preprocess_layer: type | None = None,
        weight_quantize_layer: type | None = None,
        act_quantize_layer: type | None = None,
        onnx_format: bool = False,
    ) -> None:
        self._names = [each if isinstance(each, str) else each.__name__ for each in quantizable_layer_type]
        choices: list[tuple[Any, Any]] = [
            *((name, _QUANTIZABLE) for name in self._names),
            (weight_quantize_type, _WEIGHT_TYPES),
            (activation_quantize_type, ("moving_average_abs_max", "lsq_act")),
            *((bits, range(1, 17)) for bits in (weight_bits, activation_bits)),
        ]
        for given, allowed in choices:
            if given not in allowed:
                raise AssertionError(f"ImperativeQuantAware: {given!r} is not in {allowed}.")
        makers = (weight_preprocess_layer, act_preprocess_layer, weight_quantize_layer, act_quantize_layer)
        if not all(each is None or issubclass(each, nn.Layer) for each in makers):
            raise AssertionError("A preprocess or quantize layer must be a subclass of Layer.")
        self._rounding = (weight_bits, activation_bits, moving_rate)
        self._options = (weight_quantize_type, activation_quantize_type, *makers)
        self.fuse_conv_bn, self._onnx_format = fuse_conv_bn, onnx_format

    def _with_inputs_rounded(self, name: str, layer: nn.Layer) -> Any:
        kind = _quantized_class(layer, self._names)
        return kind and kind(layer, *self._rounding, *self._options)

    def _with_output_followed(self, name: str, layer: nn.Layer) -> nn.Layer | None:
        if name == "_act_preprocess" or isinstance(layer, _fake.FakeQuantAbsMax | _fake.MovingScale):
            return layer
        if isinstance(layer, quant_layers._Quantized):
            replace_layers(layer, self._with_output_followed)
        elif self._onnx_format or layer.sublayers():
            return None
        if isinstance(layer, _ARITHMETIC):
            return quant_layers.FakeQuantMAOutputScaleLayer(layer, *self._rounding)
        return quant_layers.MAOutputScaleLayer(layer, self._rounding[-1])

    def quantize(self, model: nn.Layer) -> nn.Layer:
        """Change `model` in place, so that it rounds inputs and weights and follows the scales of outputs."""
        _check_model(model)
        if self.fuse_conv_bn:
            fuse_layers(model, _conv_norm_pairs(model), inplace=True)
        replace_layers(model, self._with_inputs_rounded)
        replace_layers(model, self._with_output_followed)
        return model

    def save_quantized_model(self, layer: nn.Layer, path: str, input_spec: Any = None, **config: Any) -> None:
        """`jit.save`. The saved model simulates the rounding in floats."""
        _check_model(layer)
        jit.save(layer, path, input_spec, **config)


def _sample(layer: Any, inputs: tuple[Any, ...], outputs: Any) -> None:
    config = layer._quant_config
    if config.enable_in_act_quantizer:
        config.in_act_quantizer.sample_data(layer, inputs)
    config.out_act_quantizer.sample_data(layer, (outputs,))


def _calibrated(name: str, layer: Any) -> Any:
    config = getattr(layer, "_quant_config", None)
    if config is None:
        return None
    config.quant_hook_handle.remove()
    inputs, weights = config.in_act_quantizer, config.wt_quantizer
    for each in (inputs, config.out_act_quantizer):
        each.cal_thresholds()
    if not inputs.thresholds:  # it has no weight, or never ran
        return layer
    weights.sample_data(layer, (layer.weight,))
    weights.cal_thresholds()
    kind = "abs_max" if isinstance(weights, AbsmaxQuantizer) else "channel_wise_abs_max"
    make = _quantized_class(layer, ("Conv2D", "Linear"))
    quantized = make(layer, weights.quant_bits, inputs.quant_bits, 0.9, kind, "moving_average_abs_max")
    for rounding, quantizer in ((quantized._fake_quant_input, inputs), (quantized._fake_quant_weight, weights)):
        rounding._scale.set_value(np.array(quantizer.thresholds[0], "float32", ndmin=1))
    quantized.eval()
    return quantized


class ImperativePTQ:
    """Post-training quantization: `quantize`, run calibration data, `save_quantized_model`."""

    def __init__(self, quant_config: PTQConfig = default_ptq_config) -> None:
        if not isinstance(quant_config, PTQConfig):
            raise AssertionError(f"quant_config must be a PTQConfig, got {type(quant_config).__name__}.")
        self._quant_config = quant_config

    def quantize(
        self, model: nn.Layer, inplace: bool = False, fuse: bool = False, fuse_list: Any = None
    ) -> nn.Layer:
        """The model with hooks that sample its activations. With `fuse`, the pairs in `fuse_list` are folded."""
        _check_model(model)
        model = model if inplace else copy.deepcopy(model)
        if fuse:
            model.eval()
            fuse_layers(model, _conv_norm_pairs(model) if fuse_list is None else fuse_list, inplace=True)
        for layer in model.sublayers():
            if (
                isinstance(layer, _CALIBRATED)
                and not layer.sublayers()
                and not getattr(layer, "skip_quant", False)
            ):
                config = layer._quant_config = copy.deepcopy(self._quant_config)
                config.enable_in_act_quantizer = isinstance(layer, nn.Conv2D | nn.Linear)
                config.quant_hook_handle = layer.register_forward_post_hook(_sample)
        return model

    def _convert(self, model: nn.Layer) -> None:
        replace_layers(model, _calibrated)

    def save_quantized_model(self, model: nn.Layer, path: str, input_spec: Any = None, **config: Any) -> None:
        """Put rounding at the chosen thresholds into `model`, and `jit.save` it."""
        _check_model(model)
        self._convert(model)
        jit.save(model, path, input_spec, **config)
