"""Where chance enters a script. The two generators differ, so real Paddle's draws are used on both sides."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Iterator
from typing import Any

from . import wrapping

_RANDOM = """
    bernoulli bernoulli_ binomial cauchy_ empty empty_like exponential_ gaussian gaussian_ geometric_ log_normal
    log_normal_ multinomial new_empty normal normal_ poisson rand rand_like randint randint_like randn randn_like
    random_ randperm standard_gamma standard_normal top_p_sampling uniform uniform_
"""
# Their results are taken from Paddle. Data from NumPy is among them, for it may come from an unseeded generator.
SOURCES = " ".join(
    f"{owner}{name}" for owner in ("", "tensor.", "tensor.random.", "Tensor.") for name in _RANDOM.split()
) + """
    to_tensor as_tensor from_numpy create_parameter nn.Layer.create_parameter nn.utils.spectral_norm
    nn.functional.gumbel_softmax nn.functional.class_center_sample linalg.svd_lowrank linalg.pca_lowrank
"""  # fmt: skip
# Their masks cannot be handed over, so both sides run them as in evaluation.
_DROPPING = """
    dropout dropout1d dropout2d dropout3d alpha_dropout feature_alpha_dropout rrelu scaled_dot_product_attention
"""
_DROPPING_LAYERS = ("Dropout", "Dropout2D", "Dropout3D", "AlphaDropout", "FeatureAlphaDropout", "RReLU")
_LAYERS_WITH_A_RATE = ("MultiHeadAttention", "SimpleRNN", "LSTM", "GRU")


class Dropout:
    """Turns dropout off, and calls `notice` where that changes something."""

    def __init__(self, paddle: Any, notice: Any) -> None:
        self._notice = notice
        self._switched = tuple(getattr(paddle.nn, name) for name in _DROPPING_LAYERS if hasattr(paddle.nn, name))
        self._rated = tuple(getattr(paddle.nn, name) for name in _LAYERS_WITH_A_RATE)
        for name in _DROPPING.split():
            wrapping.wrap(paddle.nn.functional, name, self._in_function)

    def _in_function(self, call: Any, *args: Any, **kwargs: Any) -> Any:
        names = list(_parameters(call))
        given = dict(zip(names, args), **kwargs)
        if "training" not in names or not given.get("training", True):
            return call(*args, **kwargs)
        if given.get("p", 1) != 0 and given.get("dropout_p", "dropout_p" not in names):
            self._notice()
        position = names.index("training")
        if position < len(args):
            return call(*args[:position], False, *args[position + 1 :], **kwargs)
        return call(*args, **{**kwargs, "training": False})

    @contextlib.contextmanager
    def off_in(self, layer: Any) -> Iterator[None]:
        name = "training" if isinstance(layer, self._switched) else "dropout"
        if not (isinstance(layer, self._switched + self._rated) and layer.training and getattr(layer, name)):
            yield
            return
        if getattr(layer, "p", 1) != 0:
            self._notice()
        before = getattr(layer, name)
        setattr(layer, name, type(before)(0))
        try:
            yield
        finally:
            setattr(layer, name, before)


@functools.cache
def _parameters(function: Any) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)
